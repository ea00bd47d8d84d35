package dev.loopwright.pass.tile;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.analysis.verdict.Mentions;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.transform.Advice;
import dev.loopwright.transform.Expansion;
import dev.loopwright.transform.Jam;
import dev.loopwright.transform.Kernel;
import dev.loopwright.transform.Pack;
import dev.loopwright.transform.Promote;
import dev.loopwright.transform.Schedule;
import dev.loopwright.transform.Split;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Tiles a grid of reductions. The lanes are cut into panels as wide as a register tile. For each panel, the operands
 * that all rows share may be packed, and blocks of rows run over them with their accumulators in registers.
 *
 * <pre>
 * for (i) for (j)                      for (panel) for (chunk) for (depth) {
 *   for (k) s += a[i][k] * b[k][j]; =&gt;   copy b[k in depth][j in panel];
 *                                        for (6 rows i in chunk) for (lanes j in panel) for (k in depth) 6 sums;
 *                                      }
 * </pre>
 */
final class RegisterTiles {
    private static final int LEAST_DEPTH = 8;

    private static final int TINY_CHUNK = 2;
    private static final int PAIR = 2;

    private final Schedule grid;
    private final Settings settings;
    private final Target target;
    private final Node.Loop rows;
    private final Node.Loop lanes;
    private final Kernel kernel;
    private final List<Node.Load> shared;

    private RegisterTiles(Schedule grid, Settings settings) {
        this.settings = settings;
        this.target = grid.analyses().target();
        this.rows = grid.loop();
        this.lanes = (Node.Loop) rows.body().get(0);
        this.kernel = Lanes.kernelOf(lanes);
        this.shared = Strides.shared(kernel, rows, lanes);
        this.grid = grid;
    }

    static List<Verdict<Proposal>> of(Schedule rows, Settings settings) {
        return rows.analyses().target().vectors().isEmpty()
                ? List.of()
                : rows.inBody(Lanes::gather)
                        .fold(
                                grid -> grid.loop().body().get(0) instanceof Node.Loop
                                        ? new RegisterTiles(grid, settings).proposals()
                                        : List.of(Verdict.refuse(Promote.mayNotRun(lastLoopIn(rows)))),
                                reason -> List.of(Verdict.refuse(reason)));
    }

    private static Node.Loop lastLoopIn(Schedule rows) {
        List<Node.Loop> loops = Trees.all(rows.body(), Node.Loop.class);
        return loops.stream()
                .filter(loop -> !Strides.storesSideBySide(loop))
                .reduce(loops.get(0), (outer, inner) -> inner);
    }

    private List<Verdict<Proposal>> proposals() {
        if (shared.isEmpty()) {
            return List.of();
        } else if (kernel.reduction().boundsMention(lanes.counter())) {
            return List.of(Verdict.refuse(Jam.ragged(kernel.reduction())));
        }
        VectorUnit unit = target.vectors().orElseThrow();
        TileShape shape = TileShape.of(kernel, shared.size(), unit, settings);
        TileShape wide = settings.vectors() == 0 ? shape.unpacked(unit) : shape;
        // Rows that need each other's results still gain from running one after the other in a narrow panel.
        Verdict<Proposal> inPlace = inPlace(wide)
                .fold(
                        Verdict::of,
                        reason -> inPlace(wide.ofOneRow())
                                .map(single -> new Proposal(
                                        single.schedule(),
                                        single.remark()
                                                .text("; more rows are not possible: ")
                                                .quoting(reason.message()))));
        return Stream.concat(packed(shape).map(Verdict::of).stream(), Stream.of(inPlace))
                .toList();
    }

    private Verdict<Proposal> inPlace(TileShape shape) {
        return panels(shape)
                .then(panels -> jam(panels, shape))
                .map(tiled -> pairRest(tiled, shape))
                .map(tiled -> new Proposal(tiled, shape.remark()));
    }

    /** A deep sum is worth more code: the rows that are left over would each load the shared operands again. */
    private Schedule pairRest(Schedule tiled, TileShape shape) {
        return shape.rows() > 2 * PAIR
                        && Trees.hasLoop(kernel.reduction().body())
                        && !lanes.boundsMention(rows.counter())
                ? jam(tiled, new TileShape(PAIR, shape.vectors(), shape.lanes()))
                        .granted()
                        .orElse(tiled)
                : tiled;
    }

    private Verdict<Schedule> panels(TileShape shape) {
        return Split.apply(
                Advice.width(grid, lanes.counter(), shape.vectors()),
                lanes.counter(),
                shape.lanes(),
                new Symbol.Counter("panel"));
    }

    private Verdict<Schedule> jam(Schedule panels, TileShape shape) {
        return shape.rows() == 1
                ? Verdict.of(panels)
                : panels.at(rows.counter(), each -> Jam.apply(each, shape.rows()));
    }

    /** Empty if the scratch memory is too small, or the rows are not free to pause between depths. */
    private Optional<Proposal> packed(TileShape shape) {
        List<Node.Load> operands =
                shared.stream().filter(kernel.reduction().body()::contains).toList();
        int budget = settings.cachedScratch(target);
        int perRow = shape.lanes() * Math.max(1, Expansion.bytesOf(kernel.state()));
        int chunk = Math.min(budget / 2 / perRow / shape.rows(), settings.ignoreCost() ? TINY_CHUNK : Integer.MAX_VALUE)
                * shape.rows();
        int fitting = operands.isEmpty() ? 0 : (budget - chunk * perRow) / shape.lanes() / Strides.bytesOf(operands);
        if (chunk == 0 || fitting < LEAST_DEPTH) {
            return Optional.empty();
        }
        int depth = settings.depth() > 0 ? Math.min(settings.depth(), fitting) : fitting;
        Symbol.Counter steps = kernel.reduction().counter();
        Symbol.Counter depths = new Symbol.Counter("depth");
        Pack.Layout layout = new Pack.Layout(
                steps,
                lanes.counter(),
                depth,
                0,
                shape.vectors(),
                Proposal.transposes(target) ? Proposal.TRANSPOSED_STEPS : 1);
        return panels(shape)
                .then(panels -> panels.at(
                        rows.counter(), each -> Split.apply(each, rows.counter(), chunk, new Symbol.Counter("chunk"))))
                .then(chunks -> chunks.at(rows.counter(), each -> Split.apply(each, steps, depth, depths)))
                .then(paused -> Proposal.pack(paused, operands, depths, layout))
                .then(packed -> jam(packed, shape))
                .granted()
                .map(tiled -> new Proposal(
                        tiled,
                        Mentions.with(shape.remark().text(", and packed {Operand}"), "Operand", operands.get(0))));
    }
}
