package dev.loopwright.pass.tile;

import dev.loopwright.analysis.cost.LaneRules;
import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.analysis.flow.Shapes;
import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.transform.Advice;
import dev.loopwright.transform.Privatize;
import dev.loopwright.transform.Schedule;
import dev.loopwright.transform.Version;
import dev.loopwright.transform.waves.Chains;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Runs independent lines in lanes, each with recurrences along it. Their work arrays get a copy for each lane, and
 * lines that are rows are unrolled, for the vectorizer to transpose in registers.
 */
record Lines(Settings settings) {
    /** A second vector works while the first waits for its last step. */
    private static final int VECTORS = 2;

    private static final int SCALABLE_LANES = 32;

    private static final int TINY_BYTES = 2048;

    Optional<Verdict<Proposal>> of(Schedule schedule) {
        Node.Loop lines = schedule.loop();
        Target target = schedule.analyses().target();
        VectorUnit unit = target.vectors().orElse(null);
        List<Node.Loop> inner = Trees.all(lines.body(), Node.Loop.class);
        if (unit == null
                || inner.stream().anyMatch(loop -> loop.boundsMention(lines.counter()) || Trees.hasLoop(loop.body()))
                || !LaneRules.allow(lines, new Shapes(lines, Set.of()), unit)
                || !hasRecurrence(schedule)) {
            return Optional.empty();
        }
        int widest = Trees.all(lines.body(), Node.Memory.class).stream()
                .mapToInt(each -> each.access().size())
                .max()
                .orElseThrow();
        int vectors = settings.vectors() > 0 ? settings.vectors() : VECTORS;
        int lanes = unit.scalable() && !settings.ignoreCost()
                ? SCALABLE_LANES
                : vectors * Math.max(1, unit.registerBits() / Byte.SIZE / widest);
        Message remark = Message.named("LinesInLanes")
                .text("runs up to {Lanes} lines side by side")
                .with("Lanes", lanes);
        Optional<Schedule> own = withOwnArrays(schedule, lanes);
        if (own.isEmpty()) {
            return Optional.of(schedule)
                    .filter(rows -> inner.stream().anyMatch(loop -> stepsOf(loop, lines, target) > 1))
                    .flatMap(rows -> inLanes(rows, lines, vectors))
                    .map(done -> Verdict.of(new Proposal(done, remark)));
        }
        // Longer lines still fit the scratch memory if they take one vector.
        return own.flatMap(wide -> inLanes(wide, lines, unit.scalable() ? 0 : vectors))
                .map(wide -> withOwnArrays(schedule, lanes / vectors)
                        .filter(narrow -> vectors > 1)
                        .flatMap(narrow -> inLanes(narrow, lines, unit.scalable() ? 0 : 1))
                        .map(narrow -> Version.either(wide, narrow))
                        .orElse(wide))
                .map(done ->
                        Verdict.of(new Proposal(done, remark.text(", each with its own copy of the work arrays"))));
    }

    private Optional<Schedule> withOwnArrays(Schedule schedule, int lanes) {
        int bytes = Math.min(settings.scratchBytes(), settings.ignoreCost() ? TINY_BYTES : Integer.MAX_VALUE);
        return lanes < 2 ? Optional.empty() : Privatize.apply(schedule, new Privatize.Layout(bytes, lanes, true));
    }

    private static Optional<Schedule> inLanes(Schedule schedule, Node.Loop lines, int vectors) {
        Target target = schedule.analyses().target();
        return schedule.at(
                        lines.counter(),
                        each -> Advice.lanes(each, lines.counter(), vectors)
                                .map(free -> Chains.inScalars(free, loop -> stepsOf(loop, free.loop(), target))))
                .granted();
    }

    /** A sum alone is left to the register tiles. */
    private static boolean hasRecurrence(Schedule lines) {
        List<Node.Loop> waiting = new ArrayList<>();
        lines.place().inside(lines.loop(), 0).mapLoops(lines.loop().body(), (loop, where) -> {
            if (Strides.movesAStore(loop)
                    && !lines.analyses().costs().mayVectorize(loop, where)
                    && (!Liveness.carriedBy(loop).isEmpty()
                            || lines.analyses()
                                    .orderings(loop, where)
                                    .granted()
                                    .filter(found -> !found.carried().isEmpty())
                                    .isPresent())) {
                waiting.add(loop);
            }
            return List.of(loop);
        });
        return !waiting.isEmpty();
    }

    private static int stepsOf(Node.Loop loop, Node.Loop lines, Target target) {
        return Proposal.transposes(target)
                        && !Strides.crosswise(loop.body(), loop, lines, target).isEmpty()
                ? Proposal.TRANSPOSED_STEPS
                : 1;
    }
}
