package dev.loopwright.pass.vplan;

import dev.loopwright.analysis.cost.Sizes;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.pass.PassContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Serves the sizes that a restructured nest leaves to its original loops on a fixed target. Rows that are too short for
 * a new order or a tile still fill a narrow vector.
 */
final class ShortRows {
    private static final int LANES = Sizes.WORTHWHILE_TRIPS / 2;

    private final PassContext context;
    private final Settings settings;
    private final Place forLargeSizes;
    private final List<Node.Loop> vectorized = new ArrayList<>();

    private ShortRows(PassContext context, Settings settings, Place forLargeSizes) {
        this.context = context;
        this.settings = settings;
        this.forLargeSizes = forLargeSizes;
    }

    static Nest vectorize(Nest nest, PassContext context, Settings settings) {
        List<Node> body = nest.body();
        List<Place> places = Place.top(nest).ofEach(body);
        return nest.withBody(IntStream.range(0, body.size())
                .mapToObj(i -> body.get(i) instanceof Node.Version version && sparesSmallSizes(version)
                        ? new ShortRows(context, settings, places.get(i).inside(version, 0))
                                .extend(version, places.get(i))
                        : body.get(i))
                .toList());
    }

    private static boolean sparesSmallSizes(Node.Version version) {
        return version.assumptions().stream().allMatch(each -> each.kind() == Assumption.Kind.SIZE)
                && Trees.all(version.slow(), Node.VectorLoop.class).isEmpty();
    }

    /** The new test goes first, so that the smallest sizes still leave for the original loop ahead of all checks. */
    private Node extend(Node.Version version, Place place) {
        List<Node> narrow = place.mapLoops(version.slow(), this::narrow);
        if (vectorized.isEmpty()) {
            return version;
        }
        vectorized.forEach(loop -> new Remarks(context, loop).shortRows(LANES));
        List<Assumption> filled = vectorized.stream()
                .map(loop ->
                        new Assumption(Assumption.Kind.SIZE, Condition.atLeast(loop.trips(), Polynomial.of(LANES))))
                .toList();
        return new Node.Version(
                Assumption.merge(filled, List.of()),
                List.of(version.withBodies(List.of(version.fast(), narrow))),
                version.slow(),
                version.origin());
    }

    private List<Node> narrow(Node.Loop loop, Place place) {
        if (!Trees.hasLoop(loop.body())) {
            return List.of(loop);
        }
        Optional<Node> vector = suits(loop) ? inLanes(loop, place) : Optional.empty();
        vector.ifPresent(unused -> vectorized.add(loop));
        return List.of(vector.orElseGet(() -> place.mapInnerLoops(loop, this::narrow)));
    }

    private boolean suits(Node.Loop loop) {
        return Extents.isInvariant(loop.trips())
                && forLargeSizes.facts().provesAtLeast(loop.trips(), Polynomial.of(Sizes.WORTHWHILE_TRIPS))
                && Trees.all(List.of(loop), Node.Loop.class).stream()
                        .map(Node.Loop::hints)
                        .noneMatch(hints -> Vplan.isForbidden(hints) || hints.has(LoopHints.Mark.VECTORIZE_FORCED))
                && Trees.all(loop.body(), Node.If.class).stream().noneMatch(ShortRows::masksStore)
                && Trees.all(loop.body(), Node.Memory.class).stream().allMatch(each -> isPlain(each.access(), loop));
    }

    private static boolean masksStore(Node.If branch) {
        return !Trees.all(List.of(branch), Node.Store.class).isEmpty();
    }

    private static boolean isPlain(Access access, Node.Loop loop) {
        return Trees.scalarsIn(List.of(access.pointer())).isEmpty()
                && (access.isConsecutiveIn(loop) || !access.offset().mentions(loop.counter()));
    }

    private Optional<Node> inLanes(Node.Loop loop, Place place) {
        double toBeat = context.analyses().costs().work(loop, place) * Vplan.WORTH_REPLACING;
        Node.Loop rolled = loop.withBody(Trees.rewrite(loop.body(), ShortRows::keptRolled));
        return Legality.of(rolled, place, context.analyses())
                .granted()
                .filter(legality -> needsNoCheck(legality, place.nest()))
                .flatMap(legality -> new Planner(rolled, place, legality, context.target(), settings)
                        .at(LANES)
                        .granted())
                .filter(candidate -> candidate.cycles() < toBeat)
                .map(VectorCode::withScalarRest);
    }

    private static List<Node> keptRolled(Node node) {
        return List.of(
                node instanceof Node.Loop loop ? loop.withHints(loop.hints().with(LoopHints.Mark.KEEP_ROLLED)) : node);
    }

    /** Small sizes are not worth a check that large ones could fail. */
    private static boolean needsNoCheck(Legality legality, Nest nest) {
        return legality.forLoop().isEmpty()
                && legality.mostLanes().orElse(LANES) >= LANES
                && Set.copyOf(Assumption.merge(nest.assumptions(), legality.forNest()))
                        .equals(Set.copyOf(nest.assumptions()));
    }
}
