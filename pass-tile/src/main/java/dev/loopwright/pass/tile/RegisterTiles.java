package dev.loopwright.pass.tile;

import dev.loopwright.analysis.cost.Sizes;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.analysis.verdict.Mentions;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.pass.PassContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Tiles a grid of reductions. The lanes are cut into panels as wide as a register tile. For each panel, the operands
 * that all rows share are packed, and blocks of rows run over them with their accumulators in registers.
 */
final class RegisterTiles {
    private static final int LEAST_DEPTH = 8;
    private static final int LEAST_ROWS = 4;
    private static final int TINY_CHUNK = 2;

    private final Grid grid;
    private final TileShape shape;
    private final Blocks panel;
    private final Origin origin;

    private RegisterTiles(Grid grid, TileShape shape) {
        this.grid = grid;
        this.shape = shape;
        this.panel = Blocks.of("panel", grid.least(), grid.most(), shape.lanes());
        this.origin = grid.rows().origin().placeOnly();
    }

    /** The loads of the reduction that differ from lane to lane, but not from row to row. */
    static List<Node.Load> sharedLoads(Kernel kernel, Node.Loop rows, Node.Loop lanes) {
        Set<Access> seen = new HashSet<>();
        return Trees.all(kernel.reduction().body(), Node.Load.class).stream()
                .filter(load -> Strides.isAffine(load.access())
                        && load.access().offset().mentions(lanes.counter())
                        && !load.access().offset().mentions(rows.counter())
                        && seen.add(load.access()))
                .toList();
    }

    static Verdict<Tiling> of(Grid grid, Kernel kernel, Place place, PassContext context, Settings settings) {
        List<Node.Load> shared = sharedLoads(kernel, grid.rows(), grid.lanes());
        VectorUnit unit = context.target().vectors().orElseThrow();
        TileShape full = TileShape.of(kernel, shared.size(), unit, settings);
        // Rows that need each other's results still gain from running one after the other in a narrow panel.
        return of(grid, kernel, full, place, context, settings)
                .fold(
                        Verdict::of,
                        reason -> of(grid, kernel, full.ofOneRow(), place, context, settings)
                                .map(tiling -> new Tiling(
                                        tiling.nodes(),
                                        tiling.conditions(),
                                        tiling.assumptions(),
                                        tiling.remark()
                                                .text("; more rows are not possible: {Cause}")
                                                .with("Cause", reason.message()))));
    }

    private static Verdict<Tiling> of(
            Grid grid, Kernel kernel, TileShape shape, Place place, PassContext context, Settings settings) {
        List<Node.Load> shared = sharedLoads(kernel, grid.rows(), grid.lanes());
        List<Assumption> assumptions = new ArrayList<>(grid.dependences().assumptions());
        Optional<Reason> objection = Jam.objection(grid, kernel, shape.rows(), place, context.analyses(), assumptions);
        if (objection.isPresent()) {
            return Verdict.refuse(objection.get());
        } else if (kernel.mustRun().stream().anyMatch(loop -> !Extents.isInvariant(loop.trips()))) {
            return Verdict.refuse(Mentions.with(
                    Message.named("MayNotRun")
                            .text(
                                    "{Loop} may not run, and then its sum in memory must not be touched; keep the sum in a local variable"),
                    "Loop",
                    kernel.reduction()));
        }
        List<Condition.Sign> conditions = new ArrayList<>();
        kernel.mustRun().forEach(loop -> conditions.add(Condition.less(loop.lower(), loop.upper())));
        if (!context.ignoreCost()) {
            Place inRows = place.inside(grid.rows(), 0);
            Tiling.atLeast(grid.rows(), place, LEAST_ROWS).forEach(conditions::add);
            Tiling.atLeast(grid.lanes(), inRows, Sizes.WORTHWHILE_TRIPS).forEach(conditions::add);
            Tiling.atLeast(
                            kernel.reduction(),
                            inRows.inside(grid.lanes(), 0),
                            Trees.hasLoop(kernel.reduction().body()) ? 1 : LEAST_DEPTH)
                    .forEach(conditions::add);
        }
        List<Node.Load> copied =
                shared.stream().filter(load -> canPack(load, grid, kernel)).toList();
        RegisterTiles tiles = new RegisterTiles(
                grid,
                copied.isEmpty() && settings.vectors() == 0
                        ? shape.unpacked(context.target().vectors().orElseThrow())
                        : shape);
        Optional<Node> packed =
                copied.isEmpty() ? Optional.empty() : tiles.packed(kernel, copied, context, settings, place.facts());
        Message remark = remark(tiles.shape);
        if (packed.isPresent()) {
            remark = Mentions.with(remark.text(", and packed {Operand}"), "Operand", copied.get(0));
        }
        Node tiled = packed.orElseGet(() -> tiles.panel.all(
                tiles.rows(kernel, grid.rows().lower(), grid.rows().upper()), tiles.origin));
        return Verdict.of(new Tiling(List.of(tiled), conditions, assumptions, remark));
    }

    /** The copy must read only what the loops would read, and the rows must be free to pause between depths. */
    static Message remark(TileShape shape) {
        return Message.named("RegisterTiled")
                .text("tiled for registers, {Rows} " + (shape.rows() == 1 ? "row" : "rows") + " by {Lanes} lanes")
                .with("Rows", shape.rows())
                .with("Lanes", shape.lanes());
    }

    private static boolean canPack(Node.Load load, Grid grid, Kernel kernel) {
        return Panel.canStandFor(load, grid.dependences())
                && kernel.reduction().body().contains(load)
                && grid.dependences().carried().isEmpty()
                && !Strides.dependsOn(kernel.reduction(), grid.rows())
                && kernel.state().stream().allMatch(PartialResults::canHold);
    }

    /** Empty if the scratch memory is too small. */
    private Optional<Node> packed(
            Kernel kernel, List<Node.Load> copied, PassContext context, Settings settings, Facts facts) {
        Node.Loop reduction = kernel.reduction();
        int perStep = panel.size()
                * copied.stream().mapToInt(load -> load.access().size()).sum();
        int perRow = panel.size() * PartialResults.bytesOf(kernel.state());
        int budget = Math.min(settings.scratchBytes(), context.target().caches().second() / 2);
        int chunkRows =
                Math.min(budget / 4 / perRow / shape.rows(), context.ignoreCost() ? TINY_CHUNK : Integer.MAX_VALUE)
                        * shape.rows();
        int fitting = (budget - chunkRows * perRow) / perStep;
        int depth = settings.depth() > 0 ? Math.min(settings.depth(), fitting) : fitting;
        if (chunkRows == 0 || fitting < LEAST_DEPTH) {
            return Optional.empty();
        }
        // Even a reduction without steps has one block, in which its rows are started and finished.
        Polynomial end = reduction.upper().max(reduction.lower().plus(1));
        Blocks depths = Blocks.of("depth", reduction.lower(), facts.simplify(end), depth);
        Blocks chunks = Blocks.of("chunk", grid.rows().lower(), grid.rows().upper(), chunkRows);
        Blocks steps = new Blocks(depths.counter(), reduction.lower(), reduction.upper(), depth);
        List<Panel> copies = copied.stream()
                .map(load -> new Panel(
                        load, new Symbol.Buffer("panel"), reduction, steps, grid.lanes(), panel, panel.size()))
                .toList();
        List<Node> body = reduction.body();
        for (Panel copy : copies) {
            body = copy.readBy(body);
        }
        PartialResults partial = new PartialResults(kernel.state(), grid, chunks, panel);
        Kernel resumed = partial.resuming(
                kernel, reduction.withBounds(steps.first(), steps.end()).withBody(body), depths);
        boolean transposes = !context.target().vectors().orElseThrow().scalable();
        List<Node> fill = copies.stream()
                .map(copy -> copy.fill(shape.vectors(), transposes))
                .toList();
        // With a single depth, the copy that the first chunk made serves all others.
        Condition stale = Condition.atLeast(
                reduction
                        .trips()
                        .plus(-depth - 1)
                        .max(Polynomial.of(chunks.counter()).negated()),
                Polynomial.ZERO);
        List<Node> inDepth = Trees.concat(
                List.of(new Node.If(stale, fill, List.of(), origin)), rows(resumed, chunks.first(), chunks.end()));
        Node nest = partial.around(
                List.of(panel.all(List.of(chunks.all(List.of(depths.all(inDepth, origin)), origin)), origin)), depths);
        for (Panel copy : copies) {
            nest = copy.around(List.of(nest));
        }
        return Optional.of(nest);
    }

    /** The rows of one panel: whole blocks, each followed by what a triangle has beyond it, and then single rows. */
    private List<Node> rows(Kernel kernel, Polynomial from, Polynomial to) {
        Node.Loop rows = grid.rows();
        Blocks blocks = Blocks.of("block", from, to, shape.rows());
        Polynomial first = blocks.first();
        Polynomial last = first.plus(shape.rows() - 1);
        Polynomial start = grid.from(panel);
        Polynomial end = grid.to(panel);
        Polynomial sharedStart = Grid.at(start, rows, Grid.rises(grid.lanes().lower(), rows) ? last : first);
        Polynomial sharedEnd = Grid.at(end, rows, Grid.rises(grid.lanes().upper(), rows) ? first : last);
        List<Node> block =
                new ArrayList<>(List.of(lanes(sharedStart, sharedEnd, Jam.of(kernel, rows, first, shape.rows()))));
        if (grid.isTriangular()) {
            Node beyond = start.mentions(rows.counter())
                    ? single(kernel, start, sharedStart.min(end))
                    : single(kernel, sharedEnd.max(start), end);
            block.add(Blocks.part(rows, first, last.plus(1), List.of(beyond)));
        }
        return List.of(
                blocks.whole(block, origin),
                Blocks.part(rows, blocks.endOfWhole(), to, List.of(single(kernel, start, end))));
    }

    private Node single(Kernel kernel, Polynomial from, Polynomial to) {
        return lanes(
                from, to, Jam.of(kernel, grid.rows(), Polynomial.of(grid.rows().counter()), 1));
    }

    private Node.Loop lanes(Polynomial from, Polynomial to, List<Node> body) {
        Node.Loop loop = Blocks.part(grid.lanes(), from, to, body);
        return loop.withHints(loop.hints().withLanes(new LoopHints.Lanes(shape.vectors())));
    }
}
