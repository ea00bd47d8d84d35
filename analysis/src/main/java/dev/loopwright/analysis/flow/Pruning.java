package dev.loopwright.analysis.flow;

import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.ArrayList;
import java.util.List;

/** Removes the conditions, minima and maxima that the facts around them decide, and loops that never run. */
public final class Pruning {
    private Pruning() {}

    public static List<Node> of(List<Node> nodes, Facts facts) {
        List<Node> pruned = new ArrayList<>();
        for (Node node : nodes) {
            if (node instanceof Node.If branch
                    && branch.condition() instanceof Condition.Truth truth
                    && truth.value() instanceof Scalar flag
                    && raises(pruned, flag)) {
                pruned.addAll(of(truth.expected() ? branch.then() : branch.otherwise(), facts));
            } else {
                pruned.addAll(of(node, facts));
            }
        }
        return Trees.same(pruned, nodes) ? nodes : List.copyOf(pruned);
    }

    /** Whether the last statement leaves the flag set, whichever way it goes. */
    private static boolean raises(List<Node> nodes, Scalar flag) {
        if (nodes.isEmpty()) {
            return false;
        }
        Node last = nodes.get(nodes.size() - 1);
        return last instanceof Node.If
                ? last.bodies().stream().allMatch(arm -> raises(arm, flag))
                : last instanceof Node.Copy copy
                        && copy.target().equals(flag)
                        && copy.source().equals(Operand.of(Value.of(true)));
    }

    private static List<Node> of(Node node, Facts facts) {
        Node own = node;
        if (node instanceof Node.If branch && branch.condition() instanceof Condition.Sign sign) {
            boolean holds = facts.proves(sign);
            if (holds || facts.refutes(sign)) {
                return of(holds ? branch.then() : branch.otherwise(), facts);
            }
        } else if (node instanceof Node.Loop loop) {
            Polynomial lower = facts.simplify(loop.lower());
            Polynomial upper = facts.simplify(loop.upper());
            if (facts.provesAtLeast(lower, upper)) {
                return List.of();
            }
            own = lower.equals(loop.lower()) && upper.equals(loop.upper()) ? loop : loop.withBounds(lower, upper);
        }
        List<List<Node>> bodies = new ArrayList<>();
        boolean changed = false;
        for (List<Node> body : own.bodies()) {
            List<Node> pruned = of(body, facts.inside(own, bodies.size()));
            changed |= !Trees.same(pruned, body);
            bodies.add(pruned);
        }
        return List.of(changed ? own.withBodies(bodies) : own);
    }
}
