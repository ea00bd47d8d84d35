package dev.loopwright.pass.skew;

import dev.loopwright.analysis.cost.LaneRules;
import dev.loopwright.analysis.dependence.Dependence;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.flow.Shapes;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.transform.Contest;
import dev.loopwright.transform.Schedule;
import dev.loopwright.transform.waves.Skew;
import java.util.Optional;
import java.util.Set;

/** Finds the tables whose rows wait for themselves and for the rows above, and skews those that gain. */
record Wavefronts(int rows, int scratchBytes, boolean ignoreCost) {
    private static final Skew.Shape TINY = new Skew.Shape(4, 2, 1, 0);

    /** With strided accesses nothing is transposed, so a stretch only has to outweigh its start. */
    private static final int STRIDED_STEPS = 4;

    private static final int STRIDED_ROWS = 16;
    private static final int TRANSPOSED_STEPS = 8;
    private static final int LIGHT_CELL = 40;

    Schedule of(Schedule nest) {
        Schedule done = nest.analyses().savesSpace()
                        || nest.analyses().target().vectors().isEmpty()
                ? nest
                : nest.mapLoops(this::within);
        return done.saysMoreThan(nest)
                ? done
                : done.note(
                        nest.nest().location(),
                        Message.named("NoWavefront")
                                .text(
                                        "there is no table to fill in vector lanes whose cells wait for both their left and their upper neighbours")
                                .minor());
    }

    private Schedule within(Schedule schedule) {
        Node.Loop loop = schedule.loop();
        if (!loop.invitesRestructuring()) {
            return schedule;
        }
        Optional<Node.Loop> columns = Skew.columnsOf(loop).filter(inner -> waitsBothWays(schedule, inner));
        if (columns.isEmpty()) {
            return schedule.mapInnerLoops(this::within);
        }
        Skew.Shape shape =
                shapeOf(columns.get(), schedule.analyses().target().vectors().orElseThrow());
        return Skew.of(schedule)
                .then(skew -> skew.apply(shape)
                        .map(skewed -> skewed.applied(
                                loop.location(),
                                Message.named("Skewed")
                                        .text(
                                                "skewed: {Rows} rows run side by side, each {Lag} behind the one above it")
                                        .with("Rows", shape.rows())
                                        .with("Lag", skew.lag()))))
                .then(skewed -> ignoreCost ? Verdict.of(skewed) : Contest.guard(skewed))
                .fold(
                        done -> done,
                        reason -> schedule.missed(
                                loop.location(), reason.message().after("loops not skewed: ")));
    }

    /** Other passes find better lanes in a table with one free direction, or whose cells stay where they are. */
    private static boolean waitsBothWays(Schedule schedule, Node.Loop columns) {
        Node.Loop rows = schedule.loop();
        VectorUnit unit = schedule.analyses().target().vectors().orElseThrow();
        Place inRow = schedule.place()
                .inside(rows, 0)
                .ofEach(rows.body())
                .get(rows.body().indexOf(columns));
        return columns.invitesRestructuring()
                && !rows.hints().forbidsVectors()
                && !columns.hints().has(LoopHints.Pragma.VECTORIZE_FORCED)
                && Trees.all(columns.body(), Node.Store.class).stream()
                        .anyMatch(store -> store.access().isConsecutiveIn(columns))
                && LaneRules.allow(columns, new Shapes(columns, Set.of()), unit)
                && !schedule.analyses().costs().mayVectorize(columns, inRow)
                && schedule.analyses()
                        .orderings(rows, schedule.place())
                        .granted()
                        .filter(found -> found.carried().stream()
                                .anyMatch(each -> each.cause() == Dependence.Cause.SUBSCRIPTS
                                        && each.loops().size() == 2))
                        .isPresent();
    }

    private Skew.Shape shapeOf(Node.Loop columns, VectorUnit unit) {
        if (ignoreCost) {
            return new Skew.Shape(rows > 0 ? rows : TINY.rows(), TINY.steps(), TINY.vectors(), scratchBytes);
        }
        if (unit.has(VectorUnit.Ability.STRIDED_ACCESS)) {
            return new Skew.Shape(rows > 0 ? rows : STRIDED_ROWS, STRIDED_STEPS, 0, scratchBytes);
        }
        int widest = Trees.all(columns.body(), Node.Memory.class).stream()
                .mapToInt(each -> each.access().size())
                .max()
                .orElseThrow();
        int lanes = unit.registerBits() / Byte.SIZE / widest;
        boolean light = Trees.all(columns.body()).size() <= LIGHT_CELL;
        return new Skew.Shape(
                rows > 0 ? rows : lanes, light ? 2 * TRANSPOSED_STEPS : TRANSPOSED_STEPS, 1, scratchBytes);
    }
}
