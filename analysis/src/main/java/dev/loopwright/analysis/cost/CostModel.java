package dev.loopwright.analysis.cost;

import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.analysis.dependence.Lockstep;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.target.Work;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.PublicApi;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Rows;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The one price: the cycles of a tree as it will finally run. A loop that is meant for the lanes has them if its
 * statements allow that, and a plain inner loop is taken as LLVM will compile it. The figures rank two trees for the
 * same work; they do not predict a run.
 */
@PublicApi
public final class CostModel {
    private static final double CHECKING_A_ROW = 30;
    /** The cycles for each line that one core streams from main memory. */
    private static final double FAR_LINE = 10;

    private static final int LEAST_TYPICAL = 16;
    private static final Scenario CROWDED = Scenario.LARGE.withSizes(1024);

    private final Target target;
    private final BiFunction<Node.Loop, Place, Verdict<Dependences>> dependences;
    private final Map<Node.Loop, InnerLoop> innerLoops;
    private final Map<Nest.Setting, NestSizes> dimensions;
    private final Predicate<Node.Loop> vectors;

    public CostModel(Target target, BiFunction<Node.Loop, Place, Verdict<Dependences>> dependences) {
        this(target, dependences, new HashMap<>(), new IdentityHashMap<>(), loop -> true);
    }

    private CostModel(
            Target target,
            BiFunction<Node.Loop, Place, Verdict<Dependences>> dependences,
            Map<Node.Loop, InnerLoop> innerLoops,
            Map<Nest.Setting, NestSizes> dimensions,
            Predicate<Node.Loop> vectors) {
        this.target = target;
        this.dependences = dependences;
        this.innerLoops = innerLoops;
        this.dimensions = dimensions;
        this.vectors = vectors;
    }

    /** The model in which no loop gets vectorized later on. */
    public CostModel scalar() {
        return new CostModel(target, dependences, innerLoops, dimensions, loop -> false);
    }

    /** The model for loops that reach LLVM as their author wrote them. */
    public CostModel asWritten() {
        return new CostModel(
                target,
                dependences,
                innerLoops,
                dimensions,
                loop -> !loop.hints().has(LoopHints.Role.OBSCURE)
                        && Trees.all(loop.body(), Node.Opaque.class).isEmpty());
    }

    /** The sizes of a nest. They are those of the first form of it that is asked about, so all its forms agree. */
    public List<Dimension> dimensionsOf(Nest nest) {
        return sizesOf(nest).all();
    }

    private NestSizes sizesOf(Nest nest) {
        return dimensions.computeIfAbsent(nest.setting(), unused -> new NestSizes(nest));
    }

    /** Has all later rankings for the nest go by the trips that a profile has for its loops. */
    public void expect(Nest nest, Function<SourceLocation, Optional<Double>> measured) {
        Set<Dimension> settled = new HashSet<>();
        eachLoop(
                nest.body(),
                Place.top(nest),
                (loop, place) -> measured.apply(loop.location()).ifPresent(trips -> {
                    List<Dimension> open = counting(loop, place).dimensions().stream()
                            .filter(each -> !settled.contains(each))
                            .toList();
                    if (open.size() == 1) {
                        settled.addAll(open);
                        sizesOf(nest)
                                .setTypical(fitted(
                                        counting(loop, place),
                                        open.get(0),
                                        trips,
                                        sizesOf(nest).typical().orElse(Scenario.LARGE)));
                    }
                }));
    }

    private static void eachLoop(List<Node> nodes, Place place, BiConsumer<Node.Loop, Place> visit) {
        place.mapLoops(nodes, (loop, where) -> {
            visit.accept(loop, where);
            eachLoop(loop.body(), where.inside(loop, 0), visit);
            return List.of(loop);
        });
    }

    /** The trips grow in step with the size, though not always one for one. */
    private static Scenario fitted(Price trips, Dimension dimension, double wanted, Scenario others) {
        long size = others.tripsOf(dimension);
        double here = trips.in(others).work();
        double slope = (trips.in(others.with(dimension, 2 * size)).work() - here) / (double) size;
        return slope > 0
                ? others.with(
                        dimension,
                        Math.max(1, Math.min(Integer.MAX_VALUE, Math.round((double) size + (wanted - here) / slope))))
                : others;
    }

    /** The sizes at which a profile has seen the nest run. Tiny ones are left to the tests of sizes, and rank nothing. */
    public Optional<Scenario> typical(Nest nest) {
        return sizesOf(nest)
                .typical()
                .filter(sizes -> dimensionsOf(nest).stream().anyMatch(each -> sizes.tripsOf(each) >= LEAST_TYPICAL));
    }

    private Scenario usual(Nest nest) {
        return typical(nest).orElse(Scenario.LARGE);
    }

    public Price price(List<Node> nodes, Place place) {
        return price(place, parts -> parts.of(nodes, place, Parts.Mode.SCALAR));
    }

    /** The price of statements that run only if the sizes pass some tests, and otherwise cost nothing. */
    public Price price(List<Node> nodes, Place place, List<Assumption> tests) {
        return price(
                place,
                parts -> Sum.either(
                        parts.share(parts.sizeTests(tests)),
                        Parts.symbolsIn(parts.sizeTests(tests)),
                        parts.of(nodes, place.assuming(tests), Parts.Mode.SCALAR),
                        Straight.of(0)));
    }

    /** The cycles of statements that wait for so many bytes from beyond the caches, whatever their accesses look like. */
    public double fromMemory(List<Node> nodes, Place place, Polynomial bytes, Scenario scenario) {
        return new Estimate(
                        price(nodes, place).in(scenario).work(),
                        proportionalTo(bytes, FAR_LINE / target.caches().line(), place)
                                .in(scenario)
                                .work())
                .cycles();
    }

    /** The check that a nest's rows are apart. */
    public Price ofRowCheck(Nest nest) {
        Polynomial rows = nest.setting().rows().tables().stream()
                .map(Rows.Table::count)
                .reduce(Polynomial.ZERO, Polynomial::plus);
        return proportionalTo(rows, CHECKING_A_ROW, Place.top(nest));
    }

    private Price proportionalTo(Polynomial amount, double cycles, Place place) {
        return price(place, parts -> {
            Formula count = parts.unknowns.formula(amount);
            return new Sum(List.of(new Sum.Term(Straight.of(cycles), run -> count.at(run.values))), Set.of());
        });
    }

    private Price price(Place place, Function<Parts, Part> build) {
        NestSizes sizes = sizesOf(place.nest());
        Parts parts = new Parts(this, sizes);
        return new Price(parts, sizes, build.apply(parts), place.facts().ranges());
    }

    /** One figure to rank trees by: at the typical sizes, or else a mean over large ones that do and do not crowd a few sets of the caches. */
    public double cycles(List<Node> nodes, Place place) {
        Price price = price(nodes, place);
        return typical(place.nest())
                .map(sizes -> price.in(sizes).cycles())
                .orElseGet(() -> Math.sqrt(
                        price.in(Scenario.LARGE).cycles() * price.in(CROWDED).cycles()));
    }

    /** The cycles at typical or else large sizes, if all data were in the first cache. */
    public double work(Node.Loop loop, Place place) {
        return price(List.of(loop), place).in(usual(place.nest())).work();
    }

    /** The cycles of one scalar iteration of an innermost loop with these statements, and a branch on data. */
    public double ofIteration(List<Node> statements) {
        return Math.max(
                1,
                Trees.all(statements).stream()
                                .filter(node -> node.bodies().isEmpty())
                                .mapToDouble(node -> Pricing.scalar(node, target))
                                .sum()
                        + 2 * target.scalarCycles(Work.SIMPLE));
    }

    /** The trips that the loop makes at those sizes, on average. */
    public double trips(Node.Loop loop, Place place) {
        return Math.max(1, counting(loop, place).in(usual(place.nest())).work());
    }

    private Price counting(Node.Loop loop, Place place) {
        return price(
                place,
                parts -> new Repetition(
                        Facts.Range.of(loop),
                        Set.of(),
                        List.of(new Repetition.Tier(1, true, Straight.of(1), run -> 0)),
                        0,
                        target,
                        parts.unknowns));
    }

    /** Whether the iterations of an innermost loop are expected to run in vector lanes. */
    public boolean vectorizes(Node.Loop loop, Place place) {
        return inner(loop, place).independent()
                && new LoopParts(new Parts(this, sizesOf(place.nest())), this)
                        .gainsFromLanes(loop, place, target.vectors().orElseThrow());
    }

    /** Whether they could, but would be slower there whatever their strides turn out to be. */
    public boolean isBetterScalar(Node.Loop loop, Place place) {
        return inner(loop, place).independent()
                && !vectorizes(loop, place)
                && price(List.of(loop), place).unitStrides().isEmpty();
    }

    /** Whether they are, at least if its strides turn out to be 1. */
    public boolean mayVectorize(Node.Loop loop, Place place) {
        return inner(loop, place).independent() && !isBetterScalar(loop, place);
    }

    /** Whether they are, and no dependence limits how many. */
    public boolean vectorizesFreely(Node.Loop loop, Place place) {
        return vectorizes(loop, place)
                && dependences
                        .apply(loop, place)
                        .granted()
                        .flatMap(Lockstep::limit)
                        .isEmpty();
    }

    /** Whether the loop holds no loop that is left once the tiny ones are unrolled. */
    public static boolean isInnermost(Node.Loop loop) {
        return Trees.all(loop.body()).stream()
                .noneMatch(node -> node instanceof Node.Repeat
                        || node instanceof Node.VectorLoop
                        || (node instanceof Node.Loop inner && !InnerLoop.isUnrolled(inner)));
    }

    /** The loops around it do not count, so that the many orders of a band share one dependence test. */
    InnerLoop inner(Node.Loop loop, Place place) {
        return innerLoops.computeIfAbsent(
                loop,
                unused ->
                        InnerLoop.of(loop, place, dependences.apply(loop, place).granted(), target));
    }

    Target target() {
        return target;
    }

    boolean expectsVectors(Node.Loop loop) {
        return vectors.test(loop);
    }
}
