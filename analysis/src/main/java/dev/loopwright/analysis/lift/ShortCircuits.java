package dev.loopwright.analysis.lift;

import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.analysis.flow.Speculation;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Odds;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Makes one branch of two that lead to the same block, where the second test is cheap and cannot trap. LLVM does the
 * same, so the price must see one branch too.
 *
 * <pre>
 * f = false; if (a) f = true; else if (b) f = true; else Y; if (f) Z;   =&gt;   if (a || b) Z; else Y;
 * </pre>
 */
final class ShortCircuits {
    private static final int MOST_SPECULATED = 4;
    private static final Operand TRUE = Operand.of(Value.of(true));
    private static final Operand FALSE = Operand.of(Value.of(false));

    /** A branch that only raises a flag when its test has a certain value. */
    private record Jump(Operand test, boolean when, Node.Copy raise, List<Node> otherwise, Origin origin) {
        static Optional<Jump> of(Node node) {
            if (node instanceof Node.If branch
                    && branch.condition() instanceof Condition.Truth truth
                    && branch.origin().odds().equals(Odds.UNKNOWN)) {
                for (int arm = 0; arm < 2; arm++) {
                    List<Node> nodes = branch.bodies().get(arm);
                    if (nodes.size() == 1
                            && nodes.get(0) instanceof Node.Copy raise
                            && raise.source().equals(TRUE)) {
                        return Optional.of(new Jump(
                                truth.value(),
                                truth.expected() == (arm == 0),
                                raise,
                                branch.bodies().get(1 - arm),
                                branch.origin()));
                    }
                }
            }
            return Optional.empty();
        }

        Node.If leadingTo(List<Node> nodes) {
            return new Node.If(new Condition.Truth(test, when), nodes, otherwise, origin);
        }
    }

    private final List<Node> nest;
    private final List<Scalar> results;

    private ShortCircuits(List<Node> nest, List<Scalar> results) {
        this.nest = nest;
        this.results = results;
    }

    static List<Node> join(List<Node> nodes, List<Scalar> results) {
        List<Node> joined = Trees.rewrite(nodes, new ShortCircuits(nodes, results)::oneTest);
        return Trees.same(joined, nodes) ? nodes : new ShortCircuits(joined, results).withoutFlags(joined);
    }

    private List<Node> oneTest(Node node) {
        return Jump.of(node)
                .filter(first -> !first.otherwise.isEmpty())
                .flatMap(first -> Jump.of(first.otherwise.get(first.otherwise.size() - 1))
                        .filter(second -> second.raise.target().equals(first.raise.target()))
                        .flatMap(second -> oneTest(first, second)))
                .orElse(List.of(node));
    }

    private Optional<List<Node>> oneTest(Jump first, Jump second) {
        List<Node> between = first.otherwise.subList(0, first.otherwise.size() - 1);
        if (between.size() > MOST_SPECULATED
                || !between.stream().allMatch(Speculation::isHarmless)
                || !Collections.disjoint(
                        Trees.assigned(between), Liveness.of(first.otherwise).exposed())
                || !Trees.assigned(between).stream().allMatch(scalar -> isLocal(scalar, first.otherwise))) {
            return Optional.empty();
        }
        // A select, since the second test may be poison where the first decides.
        Scalar either = new Scalar("either", Type.I1);
        Operand decided = second.when ? TRUE : FALSE;
        List<Node> nodes = new ArrayList<>(between);
        nodes.add(new Node.Compute(
                either,
                Operation.of(Opcode.SELECT),
                first.when ? List.of(first.test, decided, second.test) : List.of(first.test, second.test, decided),
                first.origin.placeOnly()));
        nodes.add(new Jump(either, second.when, first.raise, second.otherwise, first.origin)
                .leadingTo(List.of(first.raise)));
        return Optional.of(nodes);
    }

    /** A scalar that an inner join has added is not in the nest at all. */
    private boolean isLocal(Scalar scalar, List<Node> arm) {
        return !results.contains(scalar) && mentions(nest, scalar) <= mentions(arm, scalar);
    }

    private List<Node> withoutFlags(List<Node> siblings) {
        List<Node> nodes = new ArrayList<>();
        for (Node sibling : siblings) {
            Node node = Trees.mapBodies(sibling, this::withoutFlags);
            Optional<Jump> jump = nodes.isEmpty() ? Optional.empty() : Jump.of(nodes.get(nodes.size() - 1));
            if (jump.isPresent() && node instanceof Node.If guarded && isOnlyWay(jump.get(), guarded, nodes)) {
                nodes.set(nodes.size() - 1, jump.get().leadingTo(guarded.then()));
            } else {
                nodes.add(node);
            }
        }
        return nodes;
    }

    /** Whether the flag is lowered before, raised by the jump, tested by the branch, and named nowhere else. */
    private boolean isOnlyWay(Jump jump, Node.If guarded, List<Node> before) {
        Scalar flag = jump.raise.target();
        return guarded.condition().equals(new Condition.Truth(flag, true))
                && guarded.otherwise().isEmpty()
                && !results.contains(flag)
                && mentions(nest, flag) == 3
                && before.stream()
                        .anyMatch(node -> node instanceof Node.Copy lower
                                && lower.target().equals(flag)
                                && lower.source().equals(FALSE));
    }

    private static long mentions(List<Node> nodes, Scalar scalar) {
        return Trees.all(nodes).stream()
                .filter(node -> node.assigned().equals(Optional.of(scalar))
                        || Trees.scalarsIn(node.operands()).contains(scalar))
                .count();
    }
}
