package dev.loopwright.transform;

import dev.loopwright.analysis.flow.Pruning;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.PublicApi;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Interval;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Substitution;
import java.util.List;

/**
 * Divides a loop's range at a bound, and drops the conditions that this decides. No order changes.
 *
 * <pre>
 * for (i = 0; i &lt; n; i++)              for (i = 0; i &lt; min(k, n); i++) A;
 *   if (i &lt; k) A; else B;       =&gt;     for (i = max(k, 0); i &lt; n; i++) B;
 * </pre>
 */
@PublicApi
public final class Cut {
    private Cut() {}

    /** The second loop starts at the bound. */
    public static Verdict<Schedule> apply(Schedule schedule, Polynomial bound) {
        Node.Loop loop = schedule.loop();
        return cut(schedule, bound, "at", List.of(before(loop, bound), from(loop, bound)));
    }

    /** Takes out the one iteration at the bound, which then stands between the two loops. */
    public static Verdict<Schedule> around(Schedule schedule, Polynomial bound) {
        Node.Loop loop = schedule.loop();
        Condition isInside = Condition.atLeast(
                bound.minus(loop.lower()).min(loop.upper().minus(bound).plus(-1)), Polynomial.ZERO);
        Node once = new Node.If(
                isInside,
                Trees.substitute(loop.body(), Substitution.of(loop.counter(), bound)),
                List.of(),
                loop.origin().placeOnly());
        return cut(schedule, bound, "around", List.of(before(loop, bound), once, from(loop, bound.plus(1))));
    }

    private static Node before(Node.Loop loop, Polynomial bound) {
        return loop.withBounds(loop.lower(), bound.min(loop.upper()));
    }

    private static Node from(Node.Loop loop, Polynomial bound) {
        return loop.withBounds(bound.max(loop.lower()), loop.upper());
    }

    private static Verdict<Schedule> cut(Schedule schedule, Polynomial bound, String how, List<Node> pieces) {
        Facts facts = schedule.place().facts();
        if (!Interval.BOUNDS.contains(facts.interval(bound))
                || !Loops.areSteadyIn(schedule.body(), List.of(new Operand.Index(bound, Type.I64)))) {
            return Verdict.refuse(
                    Message.named("BoundsNotLinear").text("the bound changes within the loop, or might overflow"));
        }
        String step = "cut %s %s %s".formatted(schedule.loop().counter().name(), how, bound);
        return Loops.withSteadyBounds(schedule, schedule.loop())
                .map(steady -> steady.advanced(step, Pruning.of(pieces, facts), Knowledge.NONE));
    }
}
