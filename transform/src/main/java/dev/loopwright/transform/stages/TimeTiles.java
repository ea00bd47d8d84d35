package dev.loopwright.transform.stages;

import static java.util.Objects.requireNonNull;

import dev.loopwright.analysis.cost.Traffic;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.solve.Polyhedron;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.transform.Advice;
import dev.loopwright.transform.Schedule;
import dev.loopwright.transform.pieces.Outline;
import dev.loopwright.transform.pieces.Piece;
import dev.loopwright.transform.pieces.Scanning;
import dev.loopwright.transform.pieces.Ties;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Runs many time steps on one small part of a grid before it goes on to the next. The part moves back a little in each step, so that
 * all that it needs is done.
 *
 * <pre>
 * for (t) {                       for (block) for (tile) for (t in block) {
 *   for (i) A(i);         =&gt;       for (i + 2*t in tile) A(i);
 *   for (i) B(i);                   for (i + 2*t + 1 in tile) B(i);
 * }                               }
 * </pre>
 */
public final class TimeTiles {
    private final Schedule schedule;
    private final Clock clock;
    private final Piece.Loop step;
    private final Grid grid;
    private final List<Slant> slants;

    /**
     * @param steps of one block
     * @param sides for each dimension that is tiled, from the outermost
     */
    public record Shape(int steps, List<Integer> sides) {}

    private TimeTiles(Schedule schedule, Clock clock, Piece.Loop step, Grid grid, List<Slant> slants) {
        this.schedule = schedule;
        this.clock = clock;
        this.step = step;
        this.grid = grid;
        this.slants = slants;
    }

    /** Whether each iteration passes over the same grid, in loops of its own. */
    public static boolean repeats(Node.Loop time) {
        List<Node.Loop> stages = stagesIn(time.body()).toList();
        return stages.stream().anyMatch(stage -> Traffic.rankOf(stage) > 0)
                && Trees.scalarsIn(time.operands()).isEmpty()
                && Trees.all(time.body(), Node.Loop.class).stream()
                        .noneMatch(loop -> loop.boundsMention(time.counter())
                                || loop.forbidsRestructuring()
                                || !Trees.scalarsIn(loop.operands()).isEmpty())
                && Trees.all(stages, Node.Store.class).stream()
                        .noneMatch(store -> store.access().offset().mentions(time.counter()))
                && Trees.all(stages, Node.Load.class).stream()
                        .noneMatch(load -> load.access().offset().mentions(time.counter())
                                && stages.stream()
                                        .anyMatch(
                                                stage -> load.access().offset().mentions(stage.counter())));
    }

    private static Stream<Node.Loop> stagesIn(List<Node> nodes) {
        return nodes.stream()
                .flatMap(node -> node instanceof Node.Loop loop
                        ? Stream.of(loop)
                        : node.bodies().stream().flatMap(TimeTiles::stagesIn));
    }

    /**
     * For a loop that {@link #repeats}.
     *
     * @param lanes what the edges of tiles across the rows are multiples of
     */
    public static Verdict<TimeTiles> of(Schedule schedule, int lanes) {
        Message carries = Message.named("CarriedValue")
                .text("a value that is computed from the grid passes from one step to the next, or out of the loops");
        return Clock.of(schedule.loop(), schedule.place())
                .map(Verdict::of)
                .orElse(Verdict.refuse(carries))
                .then(clock -> schedule.analyses()
                        .orderings(clock.rest(), schedule.place())
                        .then(found -> {
                            Place place = schedule.place().assuming(found.assumptions());
                            Optional<Piece.Loop> step = Outline.of(clock.rest(), found, place.facts()).stream()
                                    .flatMap(piece -> piece.map(TimeTiles::eachStore).stream())
                                    .findFirst()
                                    .filter(Piece.Loop.class::isInstance)
                                    .map(Piece.Loop.class::cast);
                            return step.flatMap(pieces -> Ties.of(pieces, schedule.analyses(), place))
                                    .map(ties -> {
                                        Grid grid = new Grid(clock.rest(), ties);
                                        Schedule proved = schedule.assuming(found.assumptions())
                                                .assuming(ties.assumptions());
                                        return grid.rank() == 0
                                                ? Verdict.<TimeTiles>refuse(carries)
                                                : slants(ties, grid, lanes)
                                                        .map(slants -> new TimeTiles(
                                                                proved, clock, step.orElseThrow(), grid, slants));
                                    })
                                    .orElse(Verdict.refuse(carries));
                        }));
    }

    /** Two walls that one loop sets are far apart on the grid. */
    private static List<Piece> eachStore(Piece.Unit unit) {
        List<Piece> parts = new ArrayList<>();
        for (int start = 0, end = 1; end <= unit.nodes.size(); end++) {
            List<Node> part = unit.nodes.subList(start, end);
            if (end == unit.nodes.size()
                    || (unit.nodes.get(end - 1) instanceof Node.Store
                            && Collections.disjoint(
                                    Trees.assigned(part), Trees.read(unit.nodes.subList(end, unit.nodes.size())))
                            && areApart(unit.nodes.subList(start, unit.nodes.size())))) {
                parts.add(new Piece.Unit(part, unit.counters, unit.domain));
                start = end;
            }
        }
        return parts;
    }

    private static boolean areApart(List<Node> nodes) {
        List<Access> cells = Trees.all(nodes, Node.Store.class).stream()
                .map(Node.Store::access)
                .distinct()
                .toList();
        return cells.stream().map(Access::base).distinct().count() < cells.size();
    }

    /** The rows of a box stay whole. */
    private static Verdict<List<Slant>> slants(Ties ties, Grid grid, int lanes) {
        return Slant.of(ties, grid.places(0), grid.rank() == 1 ? lanes : 1)
                .map(first -> Stream.concat(
                                Stream.of(first),
                                grid.rank() == 1
                                        ? Stream.empty()
                                        : Slant.of(ties, grid.places(1), grid.rank() == 2 ? lanes : 1)
                                                .granted()
                                                .stream())
                        .toList());
    }

    /** For each dimension that can be tiled, how far a tile moves in each step. */
    public List<Integer> slopes() {
        return slants.stream().map(Slant::slope).toList();
    }

    public int rank() {
        return grid.rank();
    }

    /** The outermost loop of the heaviest stage. */
    public Node.Loop stage() {
        return grid.loop(0);
    }

    public Schedule apply(Shape shape) {
        Node.Loop time = clock.rest();
        Origin origin = time.origin().placeOnly();
        Node.Loop blocks =
                Node.Loop.of("block", Polynomial.ZERO, time.trips().ceilDiv(shape.steps), time, unused -> List.of());
        Polynomial first = time.lower().plus(Polynomial.of(blocks.counter()).times(shape.steps));
        Polynomial count = Polynomial.of(shape.steps).min(time.upper().minus(first));
        Symbol.Counter since = new Symbol.Counter("since");
        Substitution now = Substitution.of(time.counter(), first.plus(Polynomial.of(since)));
        Facts facts = schedule.place().facts().inside(blocks);

        List<Node.Loop> around = new ArrayList<>();
        // The tiles of the outermost dimension follow each other, so that they find their rows in the cache.
        for (int dimension = slants.size() - 1; dimension >= 0; dimension--) {
            Slant slant = slants.get(dimension);
            int side = shape.sides.get(dimension);
            Facts.Range extent = extentOf(slant);
            Polynomial end =
                    extent.upper().plus(count.plus(-1).times(slant.slope())).ceilDiv(side);
            Polynomial start = extent.lower().floorDiv(side);
            around.add(Node.Loop.of(
                    "tile", start, clock.ticks().isEmpty() ? end : end.max(start.plus(1)), time, unused -> List.of()));
            facts = facts.inside(around.get(around.size() - 1));
        }
        if (around.size() > 1) {
            schedule.analyses()
                    .proofs()
                    .addPipeline(around.get(0).counter(), around.get(1).counter());
        }
        Node.Loop steps = new Node.Loop(since, Polynomial.ZERO, count, List.of(), LoopHints.NONE, time.origin());
        List<Piece> pieces = step.body().stream()
                .flatMap(piece ->
                        piece.map(unit -> List.of(inTile(unit, around, shape, Polynomial.of(since), now))).stream())
                .toList();
        List<Node> nodes = List.of(steps.withBody(Trees.concat(
                Trees.substitute(clock.ticks(), now), inLanes(Scanning.of(pieces, 1, facts.inside(steps))))));
        List<Scalar> saved = clock.carried().stream().map(Scalar::twin).toList();
        nodes = Trees.concat(copies(clock.carried(), saved, origin), nodes);
        for (int depth = around.size() - 1; depth >= 0; depth--) {
            nodes = List.of(around.get(depth).withBody(nodes));
        }
        String text = "skew by %s, and tile %s steps of %s"
                .formatted(slopes(), shape.steps, shape.sides.subList(0, slants.size()));
        return schedule.rewritten(
                text, List.of(blocks.withBody(Trees.concat(copies(saved, clock.carried(), origin), nodes))), List.of());
    }

    private static List<Node> copies(List<Scalar> targets, List<Scalar> sources, Origin origin) {
        return IntStream.range(0, targets.size())
                .<Node>mapToObj(at -> new Node.Copy(targets.get(at), sources.get(at), origin))
                .toList();
    }

    private Piece.Unit inTile(Piece.Unit unit, List<Node.Loop> tiles, Shape shape, Polynomial since, Substitution now) {
        Polyhedron domain = unit.domain;
        for (int dimension = 0; dimension < slants.size(); dimension++) {
            Slant slant = slants.get(dimension);
            Polynomial edge = Polynomial.of(
                            tiles.get(slants.size() - 1 - dimension).counter())
                    .times(shape.sides.get(dimension));
            domain = domain.and(
                    requireNonNull(slant.places().get(unit)).plus(since.times(slant.slope())),
                    edge,
                    edge.plus(shape.sides.get(dimension)));
        }
        return new Piece.Unit(Trees.substitute(unit.nodes, now), unit.counters, domain.substitute(now));
    }

    /** All places that any unit takes. */
    private Facts.Range extentOf(Slant slant) {
        Symbol.Counter axis = new Symbol.Counter("place");
        Facts facts = schedule.place().facts();
        List<Facts.Range> ranges = slant.places().entrySet().stream()
                .map(each -> {
                    Piece.Unit unit = each.getKey();
                    return new Piece.Unit(
                                    unit.nodes,
                                    unit.counters,
                                    unit.domain.and(
                                            Polynomial.of(axis),
                                            each.getValue(),
                                            each.getValue().plus(1)))
                            .shadow(0)
                            .range(axis, facts);
                })
                .toList();
        return new Facts.Range(
                axis,
                Polyhedron.least(ranges.stream().map(Facts.Range::lower).toList(), facts),
                Polyhedron.greatest(ranges.stream().map(Facts.Range::upper).toList(), facts));
    }

    /** The rows of a tile are short, and LLVM would leave much of each to scalar code. */
    private List<Node> inLanes(List<Node> nodes) {
        Set<Symbol.Counter> rows = new HashSet<>();
        findRows(clock.rest().body(), schedule.place().inside(clock.rest(), 0), 1, rows);
        return Trees.mapEachLoop(
                nodes,
                loop -> rows.contains(loop.counter()) ? Advice.inLanes(loop, 0).with(LoopHints.Role.ALIGNED) : loop);
    }

    private void findRows(List<Node> nodes, Place place, int depth, Set<Symbol.Counter> rows) {
        place.mapLoops(nodes, (loop, where) -> {
            if (depth < rank()) {
                findRows(loop.body(), where.inside(loop, 0), depth + 1, rows);
            } else if (Traffic.rankOf(loop) == 1 && schedule.analyses().costs().vectorizesFreely(loop, where)) {
                rows.add(loop.counter());
            }
            return List.of(loop);
        });
    }
}
