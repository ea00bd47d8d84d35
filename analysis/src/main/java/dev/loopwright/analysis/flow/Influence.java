package dev.loopwright.analysis.flow;

import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Follows a value through the statements that read it, whatever their order. */
public final class Influence {
    private Influence() {}

    /** The scalar, and every scalar that one of the statements computes from it, directly or not. */
    public static Set<Scalar> of(List<Node> statements, Scalar start) {
        Map<Scalar, List<Scalar>> users = new HashMap<>();
        for (Node node : statements) {
            node.assigned()
                    .ifPresent(target -> Trees.scalarsIn(node.operands())
                            .forEach(read -> users.computeIfAbsent(read, unused -> new ArrayList<>())
                                    .add(target)));
        }
        Set<Scalar> reached = new LinkedHashSet<>();
        Deque<Scalar> waiting = new ArrayDeque<>(List.of(start));
        while (!waiting.isEmpty()) {
            Scalar next = waiting.remove();
            if (reached.add(next)) {
                waiting.addAll(users.getOrDefault(next, List.of()));
            }
        }
        return reached;
    }

    /** Whether the value that the scalar has after an iteration may depend on the value that it had before. */
    public static boolean feedsItself(Node.Loop loop, Scalar scalar) {
        List<Node> statements = Trees.all(loop.body());
        Set<Scalar> reached = of(statements, scalar);
        return !Liveness.of(loop.body()).killed().contains(scalar)
                || statements.stream()
                        .anyMatch(node -> decides(node, scalar)
                                && !Collections.disjoint(Trees.scalarsIn(node.operands()), reached));
    }

    /** A condition or a loop decides whatever is assigned inside it, which is then taken to reach every scalar. */
    private static boolean decides(Node node, Scalar scalar) {
        return node.assigned()
                .map(scalar::equals)
                .orElseGet(() -> !Trees.assigned(List.of(node)).isEmpty());
    }
}
