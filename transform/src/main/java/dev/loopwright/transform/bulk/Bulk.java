package dev.loopwright.transform.bulk;

import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.transform.Kernel;
import dev.loopwright.transform.Schedule;
import dev.loopwright.transform.Version;
import dev.loopwright.transform.pieces.Outline;
import dev.loopwright.transform.pieces.Piece;
import dev.loopwright.transform.pieces.Ties;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tiles a triangular nest that works in place. In each tile, the steps of a sum whose operands are final before the tile
 * starts are a plain product, and run in registers. The rest follows result by result, and each sum keeps its order.
 *
 * <pre>
 * for (i) for (j &lt; i) {            for (tile at i0, j0) {
 *   s = a[i][j];                     for (i, j in tile) partial[i][j] = a[i][j];
 *   for (k &lt; j) s -= x(i,j,k);  =&gt;   for (k &lt; j0) for (i, j in tile) partial[i][j] -= x(i,j,k);
 *   a[i][j] = s / a[j][j];           for (i, j in tile) { s = partial[i][j]; for (k = j0; k &lt; j; k++) ... }
 * }                                }
 * </pre>
 *
 * An instance is one way to lay rows and lanes over the nest.
 */
public final class Bulk {
    private static final int MOST_UNITS = 16;
    private static final int MOST_ROWS_AT_ONCE = 192;
    private static final int LEAST_DEPTH = 4;

    /** @param transposed how many steps of a lane are read at once, for the vectorizer to transpose; 1 for never */
    public record Shape(int rows, int vectors, int lanes, int transposed) {}

    private final Schedule schedule;
    private final Arrangement arrangement;

    private Bulk(Schedule schedule, Arrangement arrangement) {
        this.schedule = schedule;
        this.arrangement = arrangement;
    }

    /** For each choice of lanes, the ways to run through the tiles, the most natural first. */
    public static List<Bulk> ways(Schedule schedule) {
        Node.Loop loop = (Node.Loop) asWritten(schedule.body()).get(0);
        if (!isCandidate(loop) || !schedule.place().keepsScalarsInside(loop)) {
            return List.of();
        }
        return schedule.analyses().orderings(loop, schedule.place()).granted().stream()
                .flatMap(found -> Outline.of(loop, found, schedule.place().facts()).stream()
                        .flatMap(piece -> piece instanceof Piece.Loop nest
                                ? ways(schedule.assuming(found.assumptions()), nest).stream()
                                : Stream.empty()))
                .toList();
    }

    /** What an earlier pass made for some sizes gives way to the loops that it started from. */
    private static List<Node> asWritten(List<Node> nodes) {
        return Trees.rewrite(
                nodes,
                node -> node instanceof Node.Version version
                        ? Trees.mapEachLoop(
                                version.slow(),
                                loop -> loop.withHints(loop.hints().without(LoopHints.Role.SMALL)))
                        : List.of(node));
    }

    private static boolean isCandidate(Node.Loop nest) {
        List<Node> all = Trees.all(List.of(nest));
        List<Node.Loop> loops = Trees.all(List.of(nest), Node.Loop.class);
        return all.stream()
                        .noneMatch(node -> node instanceof Node.Repeat
                                || node instanceof Node.VectorLoop
                                || node instanceof Node.Scratch)
                && loops.stream()
                        .allMatch(loop ->
                                loop.invitesRestructuring() && !loop.hints().forbidsVectors())
                && loops.stream()
                        .anyMatch(loop -> loops.stream().anyMatch(outer -> loop.boundsMention(outer.counter())));
    }

    private static List<Bulk> ways(Schedule schedule, Piece.Loop nest) {
        List<Frame> all = nest.units().stream()
                .flatMap(unit -> Accumulation.of(unit).stream())
                .flatMap(sum -> Frame.of(sum).stream())
                .toList();
        int deepest = nest.units().stream()
                .mapToInt(unit -> unit.counters.size() + (Trees.hasLoop(unit.nodes) ? 1 : 0))
                .max()
                .orElse(0);
        List<Frame> frames = all.stream()
                .filter(frame -> frame.sum().counters().size() == deepest)
                .toList();
        if (frames.isEmpty()
                || nest.units().size() > MOST_UNITS
                || !nest.units().stream().allMatch(Bulk::isBounded)) {
            return List.of();
        }
        return Ties.of(nest, schedule.analyses(), schedule.place()).stream()
                .flatMap(ties -> {
                    Schedule proved = schedule.assuming(ties.assumptions());
                    List<Arrangement> found = frames.stream()
                            .flatMap(
                                    frame -> Arrangement.of(
                                            nest,
                                            ties,
                                            frame,
                                            frames,
                                            proved.place().facts())
                                            .stream())
                            .toList();
                    int most = found.stream()
                            .mapToInt(each -> each.frames().size())
                            .max()
                            .orElse(0);
                    return found.stream()
                            .filter(each -> each.frames().size() == most)
                            .map(each -> new Bulk(proved, each));
                })
                .toList();
    }

    private static boolean isBounded(Piece.Unit unit) {
        return IntStream.range(0, unit.counters.size())
                .allMatch(depth -> unit.domain.hasSlopesUpTo(1, unit.counters.get(depth))
                        && unit.shadow(depth + 1).bounds(unit.counters.get(depth)));
    }

    /** One step in a loop, to choose a shape by. */
    public Kernel kernel() {
        return new Kernel(
                List.of(),
                arrangement.nest().header().withBody(arrangement.frame().sum().step()),
                List.of());
    }

    public int sharedOperands() {
        return Product.sharedBy(arrangement.frame()).size();
    }

    /** Whether results form a grid. If not, there is one row, as for a single right-hand side. */
    public boolean hasRows() {
        return arrangement.frame().hasRows();
    }

    /** Equal for the ways that differ only in the direction in which they run. */
    public Object lanes() {
        Polynomial lane = arrangement.frame().at().get(1);
        return Set.of(lane, lane.negated());
    }

    /**
     * Empty if an operand of the common steps is not final, or the scratch memory is too small.
     *
     * @param mostSteps the most steps to pack at once
     */
    public Optional<Schedule> apply(Shape shape, int scratchBytes, int mostSteps) {
        Frame frame = arrangement.frame();
        int perBlock = shape.rows() * Slots.bytesPerLine(Tiling.partialTypes(frame), shape.lanes());
        int blocks = Math.min(
                scratchBytes / 4 / perBlock,
                hasRows() ? Math.max(2, Math.min(MOST_ROWS_AT_ONCE, mostSteps) / shape.rows()) : 1);
        int depth = Math.min(
                mostSteps,
                (scratchBytes - blocks * perBlock) / Slots.bytesPerLine(Tiling.packedTypes(frame), shape.lanes()));
        Facts facts = schedule.place().facts();
        if (blocks == 0
                || depth < Math.min(mostSteps, LEAST_DEPTH)
                || !Finality.holds(arrangement, shape.lanes(), facts)) {
            return Optional.empty();
        }
        List<Assumption> tests = new Product(frame, shape, arrangement.nest().header(), facts)
                .needs().stream().map(need -> Version.atLeast(need, 0)).toList();
        String step = "bulk of rows %s and lanes %s in tiles of %d by %d"
                .formatted(frame.at().get(0), frame.at().get(1), shape.rows(), shape.lanes());
        return Version.onlyIf(schedule, tests).granted().map(sized -> {
            Facts known = sized.place().facts();
            return sized.rewritten(
                    step,
                    new Tiling(arrangement, shape, blocks, depth, known)
                            .code(known, sized.analyses().proofs()),
                    List.of());
        });
    }
}
