package dev.loopwright.analysis.lift;

import dev.loopwright.analysis.flow.Speculation;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Joins the two loads that LLVM makes of one when it keeps a cell in a register across a loop that may be empty: one
 * before the loop if it runs, and one after it if it does not.
 */
final class SplitLoads {
    private SplitLoads() {}

    static List<Node> join(List<Node> nodes, Facts facts) {
        List<Node> result = new ArrayList<>();
        for (Node node : nodes) {
            Node inner = facts.mapBodies(node, SplitLoads::join);
            if (inner instanceof Node.If late
                    && late.condition() instanceof Condition.Sign guard
                    && late.otherwise().size() == 1
                    && late.otherwise().get(0) instanceof Node.Load load
                    && moveToItsTwin(load, guard, result, facts.and(guard.negated()))) {
                result.addAll(
                        late.then().isEmpty() ? List.of() : List.of(late.withBodies(List.of(late.then(), List.of()))));
            } else {
                result.add(inner);
            }
        }
        return result;
    }

    /** Makes an earlier load under the guard unconditional, if it then does what the late one did. */
    private static boolean moveToItsTwin(Node.Load late, Condition.Sign guard, List<Node> earlier, Facts skipping) {
        Set<Scalar> relied =
                Trees.scalarsIn(List.of(late.access().pointer(), new Operand.Index(guard.value(), Type.I64)));
        for (int i = earlier.size() - 1;
                i >= 0 && Collections.disjoint(relied, Trees.assigned(earlier.subList(i, i + 1)));
                i--) {
            Node node = earlier.get(i);
            if (node instanceof Node.If branch
                    && branch.condition().equals(guard)
                    && branch.otherwise().isEmpty()) {
                if (branch.then().size() == 1
                        && branch.then().get(0) instanceof Node.Load early
                        && isSameWhenSkipping(early, late, skipping)) {
                    earlier.set(
                            i,
                            new Node.Load(
                                    early.target(),
                                    early.access(),
                                    early.origin().anewWith("dbg", "tbaa")));
                    return true;
                }
            } else if (!(node instanceof Node.Loop loop
                    ? skipping.provesAtLeast(loop.lower(), loop.upper())
                    : ignores(node, late.target()))) {
                return false;
            }
        }
        return false;
    }

    private static boolean isSameWhenSkipping(Node.Load early, Node.Load late, Facts skipping) {
        return early.target().equals(late.target())
                && early.access().base().equals(late.access().base())
                && early.access().align() <= late.access().align()
                && early.origin()
                        .attachments()
                        .get("tbaa")
                        .equals(late.origin().attachments().get("tbaa"))
                && skipping.proves(
                        Condition.equal(early.access().address(), late.access().address()));
    }

    private static boolean ignores(Node node, Scalar scalar) {
        return Speculation.isHarmless(node)
                && !node.assigned().equals(Optional.of(scalar))
                && !Trees.read(List.of(node)).contains(scalar);
    }
}
