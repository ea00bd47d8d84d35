package dev.loopwright.pass.tile;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.transform.Pack;
import dev.loopwright.transform.Schedule;
import java.util.List;

/** One way to tile a loop, with what to say if it is taken. */
record Proposal(Schedule schedule, Message remark) {
    /** How many steps of a row each lane reads at once, for the vectorizer to transpose in registers. */
    static final int TRANSPOSED_STEPS = 8;

    static Verdict<Schedule> pack(
            Schedule schedule, List<Node.Load> operands, Symbol.Counter where, Pack.Layout layout) {
        Verdict<Schedule> packed = Verdict.of(schedule);
        for (Node.Load operand : operands) {
            packed = packed.then(sofar -> Pack.apply(sofar, operand, where, layout));
        }
        return packed;
    }

    /** Whether rows reach the lanes fastest by being transposed in registers. */
    static boolean transposes(Target target) {
        return target.vectors()
                .filter(unit -> !unit.has(VectorUnit.Ability.STRIDED_ACCESS))
                .isPresent();
    }
}
