package dev.loopwright.pass.tile;

import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.analysis.verdict.Mentions;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.pass.PassContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Prepares independent iterations that each read a row of their own, so that they can run in lanes without gathers. */
final class RowsAsLanes {
    private static final int VECTORS = 4;
    private static final int LEAST_REUSE = 4;

    private final Node.Loop lanes;
    private final Place place;
    private final PassContext context;
    private final Reshaping reshaping;
    private final List<Condition.Sign> conditions = new ArrayList<>();

    private RowsAsLanes(Node.Loop lanes, Place place, PassContext context) {
        this.lanes = lanes;
        this.place = place;
        this.context = context;
        this.reshaping = new Reshaping(context.analyses());
    }

    /** Only for fixed vectors: scalable ones have strided loads. */
    static Optional<Tiling> of(Node.Loop lanes, Place place, PassContext context, Settings settings) {
        RowsAsLanes run = new RowsAsLanes(lanes, place, context);
        boolean readsRows = Trees.all(lanes.body(), Node.Loop.class).stream()
                .anyMatch(inner ->
                        !CacheTiles.crosswise(inner, lanes, context.target()).isEmpty());
        if (!readsRows
                || context.target().vectors().filter(unit -> !unit.scalable()).isEmpty()
                || !run.reshaping.isIndependent(lanes, place)) {
            return Optional.empty();
        }
        return Kernel.of(lanes.body(), place.inside(lanes, 0), context.analyses(), run.reshaping.assumptions())
                .filter(kernel -> Trees.all(List.of(kernel.reduction()), Node.Loop.class).stream()
                        .noneMatch(inner -> Strides.dependsOn(inner, lanes)))
                .filter(kernel -> kernel.mustRun().stream().allMatch(run::requireRun))
                .flatMap(kernel ->
                        Trees.hasLoop(kernel.reduction().body()) ? run.packed(kernel, settings) : run.unrolled(kernel));
    }

    /** Each element is read once, so the rows are transposed in registers as they come. */
    private Optional<Tiling> unrolled(Kernel kernel) {
        if (context.analyses().costs().vectorizes(kernel.reduction(), place.inside(lanes, 0))) {
            return Optional.empty();
        }
        requireSize(kernel.reduction(), place.inside(lanes, 0), 2 * Unrolling.STEPS);
        List<Node> body =
                Trees.concat(kernel.prologue(), Trees.concat(Unrolling.of(kernel.reduction()), kernel.epilogue()));
        return tiling(
                Blocks.part(lanes, lanes.lower(), lanes.upper(), body),
                Message.named("RowsUnrolled")
                        .text("unrolled the inner loop by {Steps}, so that its rows can be transposed into lanes")
                        .with("Steps", Unrolling.STEPS));
    }

    /** A middle loop reads each row again and again, so a transposed copy of a panel of rows pays. */
    private Optional<Tiling> packed(Kernel kernel, Settings settings) {
        Node.Loop middle = kernel.reduction();
        List<Node.Loop> inner = Trees.all(middle.body(), Node.Loop.class);
        Node.Loop steps = inner.get(0);
        List<Node.Memory> rows = CacheTiles.crosswise(steps, lanes, context.target());
        Dependences dependences =
                context.analyses().dependences(lanes, place).granted().orElseThrow();
        boolean copyable = rows.stream()
                .allMatch(row -> row instanceof Node.Load load
                        && steps.body().contains(load)
                        && !load.access().offset().mentions(middle.counter())
                        && Panel.canStandFor(load, dependences));
        if (inner.size() > 1
                || !middle.body().contains(steps)
                || rows.isEmpty()
                || !copyable
                || !requireRun(middle)
                || !Extents.isInvariant(steps.lower())
                || !requireRun(steps)) {
            return Optional.empty();
        }
        int vectors = settings.vectors() > 0 ? settings.vectors() : VECTORS;
        int width = vectors
                * context.target().vectors().orElseThrow().registerBits()
                / Byte.SIZE
                / rows.get(0).access().size();
        int depth = Math.min(settings.scratchBytes(), context.target().caches().second() / 4)
                / width
                / rows.stream().mapToInt(row -> row.access().size()).sum();
        conditions.add(Condition.atLeast(Polynomial.of(depth), steps.trips()));
        requireSize(middle, place.inside(lanes, 0), LEAST_REUSE);
        Blocks panel = Blocks.of("panel", lanes.lower(), lanes.upper(), width);
        Blocks whole = Blocks.of("depth", steps.lower(), steps.upper(), Math.max(1, depth));
        List<Panel> copies = rows.stream()
                .map(row -> new Panel((Node.Load) row, new Symbol.Buffer("panel"), steps, whole, lanes, panel, width))
                .toList();
        List<Node> inSteps = steps.body();
        for (Panel copy : copies) {
            inSteps = copy.readBy(inSteps);
        }
        Node.Loop reading = steps.withBody(inSteps);
        List<Node> body = Trees.rewrite(kernel.statements(), node -> List.of(node.equals(steps) ? reading : node));
        Node.Loop inLanes = Blocks.part(lanes, panel.first(), panel.end(), body);
        List<Node> each = Trees.concat(
                copies.stream().map(copy -> copy.fill(1, true)).toList(),
                List.of(inLanes.withHints(inLanes.hints().withLanes(new LoopHints.Lanes(vectors)))));
        // The condition on the depth leaves just the first block of steps.
        Node nest =
                panel.all(Trees.substitute(each, Substitution.of(whole.counter(), Polynomial.ZERO)), lanes.origin());
        for (Panel copy : copies) {
            nest = copy.around(List.of(nest));
        }
        return tiling(
                nest,
                Mentions.with(
                        Message.named("RowsPacked")
                                .text("packed {Operand} transposed, so that {Lanes} rows can run in lanes")
                                .with("Lanes", width),
                        "Operand",
                        rows.get(0)));
    }

    private boolean requireRun(Node.Loop loop) {
        conditions.add(Condition.less(loop.lower(), loop.upper()));
        return Extents.isInvariant(loop.trips());
    }

    private void requireSize(Node.Loop loop, Place around, int trips) {
        if (!context.ignoreCost()) {
            Tiling.atLeast(loop, around, trips).forEach(conditions::add);
        }
    }

    private Optional<Tiling> tiling(Node nest, Message remark) {
        requireSize(lanes, place, 2 * Unrolling.STEPS);
        return Optional.of(new Tiling(List.of(nest), conditions, reshaping.assumptions(), remark));
    }
}
