package dev.loopwright.pass.tile;

import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.verdict.Mentions;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.transform.Advice;
import dev.loopwright.transform.Jam;
import dev.loopwright.transform.Pack;
import dev.loopwright.transform.Schedule;
import dev.loopwright.transform.Split;
import java.util.List;
import java.util.Optional;

/**
 * Prepares independent iterations that each read a row of their own, so that they can run in lanes without gathers.
 *
 * <pre>
 * for (i) for (k) s += a[i][k];  =&gt;  for (lanes i) for (k += 8) { s += a[i][k]; ...; s += a[i][k + 7]; }
 * </pre>
 */
record RowsAsLanes(Settings settings) {
    private static final int VECTORS = 4;

    private static final int STEPS = Proposal.TRANSPOSED_STEPS;

    Optional<Proposal> of(Schedule schedule) {
        Node.Loop lanes = schedule.loop();
        Target target = schedule.analyses().target();
        List<Node.Loop> inner = Trees.all(lanes.body(), Node.Loop.class);
        if (!Proposal.transposes(target)
                || inner.stream().anyMatch(loop -> loop.boundsMention(lanes.counter()))
                || inner.stream()
                        .allMatch(loop -> Strides.crosswise(lanes.body(), loop, lanes, target)
                                .isEmpty())) {
            return Optional.empty();
        }
        return Lanes.aroundReduction(schedule)
                .granted()
                .flatMap(free -> inner.size() == 1 ? unrolled(free) : packed(free));
    }

    /** Each element is read once, so the rows are transposed in registers as they come. */
    private Optional<Proposal> unrolled(Schedule lanes) {
        Node.Loop steps = Lanes.kernelOf(lanes.loop()).reduction();
        Place inLanes = lanes.place().inside(lanes.loop(), 0);
        return lanes.analyses().costs().vectorizes(steps, inLanes)
                ? Optional.empty()
                : lanes.at(steps.counter(), each -> Jam.unroll(each, STEPS))
                        .granted()
                        .map(unrolled -> new Proposal(
                                unrolled,
                                Message.named("RowsUnrolled")
                                        .text(
                                                "unrolled the inner loop by {Steps}, so that its rows can be transposed into lanes")
                                        .with("Steps", STEPS)));
    }

    /** A middle loop reads each row again and again, so a transposed copy of a panel of rows pays. */
    private Optional<Proposal> packed(Schedule schedule) {
        Node.Loop lanes = schedule.loop();
        Target target = schedule.analyses().target();
        Node.Loop middle = Lanes.kernelOf(lanes).reduction();
        List<Node.Loop> inner = Trees.all(middle.body(), Node.Loop.class);
        List<Node.Memory> rows =
                inner.size() == 1 ? Strides.crosswise(lanes.body(), inner.get(0), lanes, target) : List.of();
        List<Node.Load> operands = Trees.all(rows, Node.Load.class);
        if (rows.isEmpty() || operands.size() < rows.size()) {
            return Optional.empty();
        }
        int vectors = settings.vectors() > 0 ? settings.vectors() : VECTORS;
        int width = vectors
                * target.vectors().orElseThrow().registerBits()
                / Byte.SIZE
                / rows.get(0).access().size();
        int depth = Math.min(settings.scratchBytes(), target.caches().second() / 4) / width / Strides.bytesOf(rows);
        Symbol.Counter panel = new Symbol.Counter("panel");
        return Split.apply(Advice.width(schedule, lanes.counter(), vectors), lanes.counter(), width, panel)
                .then(panels -> Proposal.pack(
                        panels,
                        operands,
                        panel,
                        new Pack.Layout(inner.get(0).counter(), lanes.counter(), depth, 0, 1, STEPS)))
                .granted()
                .filter(packed -> depth > 0)
                .map(packed -> new Proposal(
                        packed,
                        Mentions.with(
                                Message.named("RowsPacked")
                                        .text("packed {Operand} transposed, so that {Lanes} rows can run in lanes")
                                        .with("Lanes", width),
                                "Operand",
                                rows.get(0))));
    }
}
