package dev.loopwright.transform;

import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Decides something that a loop does not change once, before it. No order changes.
 *
 * <pre>
 * for (i) if (p) A; else B;  =&gt;  if (p) for (i) A; else for (i) B;
 * </pre>
 */
public final class Unswitch {
    private Unswitch() {}

    /** Empty if the loop changes the branch's condition. */
    public static Optional<Schedule> apply(Schedule schedule, Node.If branch) {
        if (!Loops.areSteadyIn(schedule.body(), branch.operands())) {
            return Optional.empty();
        }
        Node both = branch.withBodies(Stream.of(0, 1)
                .map(arm -> Trees.rewrite(
                        schedule.body(),
                        node -> node instanceof Node.If same && same.condition().equals(branch.condition())
                                ? same.bodies().get(arm)
                                : List.of(node)))
                .toList());
        return Optional.of(
                schedule.advanced("unswitch " + new Notation().of(branch.condition()), List.of(both), Knowledge.NONE));
    }

    /** Adds a copy of the statements for the case that some parameters all have one value. */
    public static Schedule forValue(Schedule schedule, List<Symbol.Parameter> parameters, long value) {
        List<Polynomial> gaps = parameters.stream()
                .map(parameter -> Polynomial.of(parameter).plus(-value))
                .toList();
        Polynomial widest = gaps.size() == 1
                ? gaps.get(0)
                : gaps.stream()
                        .map(gap -> gap.max(gap.negated()))
                        .reduce(Polynomial::max)
                        .orElseThrow();
        Condition test = Condition.equal(widest, Polynomial.ZERO);
        Substitution values = new Substitution(
                parameters.stream()
                        .collect(Collectors.toMap(parameter -> parameter, parameter -> Polynomial.of(value))),
                Map.of());
        Node both = new Node.If(
                test,
                Trees.substitute(schedule.body(), values),
                schedule.body(),
                schedule.body().get(0).origin().placeOnly());
        return schedule.advanced("unswitch " + new Notation().of(test), List.of(both), Knowledge.NONE);
    }
}
