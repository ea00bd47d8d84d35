package dev.loopwright.analysis.flow;

import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Removes the statements of a tree that neither write memory nor lead to a live scalar. */
public final class DeadStatements {
    private DeadStatements() {}

    public static List<Node> remove(List<Node> nodes, Collection<Scalar> liveAfter) {
        return sweep(nodes, new HashSet<>(liveAfter));
    }

    /** Turns {@code live} from what is live after the nodes into what is live before them. */
    private static List<Node> sweep(List<Node> nodes, Set<Scalar> live) {
        Deque<Node> kept = new ArrayDeque<>();
        for (int i = nodes.size() - 1; i >= 0; i--) {
            sweep(nodes.get(i), live).ifPresent(kept::addFirst);
        }
        List<Node> result = List.copyOf(kept);
        return Trees.same(result, nodes) ? nodes : result;
    }

    private static Optional<Node> sweep(Node node, Set<Scalar> live) {
        if (node instanceof Node.VectorLoop vector) {
            live.addAll(Liveness.of(List.of(vector)).exposed());
            return Optional.of(node);
        }
        Node swept = node;
        if (node instanceof Node.Loop || node instanceof Node.Repeat) {
            swept = sweepLoop(node, live);
        } else if (!node.bodies().isEmpty()) {
            Set<Scalar> after = Set.copyOf(live);
            live.clear();
            swept = Trees.mapBodies(node, body -> {
                Set<Scalar> inArm = new HashSet<>(after);
                List<Node> arm = sweep(body, inArm);
                live.addAll(inArm);
                return arm;
            });
        }
        boolean assignsLive = !(node instanceof Node.Copy copy && copy.source().equals(copy.target()))
                && node.assigned().filter(live::remove).isPresent();
        boolean needed = assignsLive
                || node instanceof Node.Store
                || node instanceof Node.Opaque
                || node instanceof Node.Repeat
                || swept.bodies().stream().anyMatch(body -> !body.isEmpty());
        if (needed && !(node instanceof Node.Repeat)) {
            live.addAll(Trees.scalarsIn(node.operands()));
        }
        return needed ? Optional.of(swept) : Optional.empty();
    }

    private static Node sweepLoop(Node loop, Set<Scalar> live) {
        Set<Scalar> atEnd = new HashSet<>(live);
        if (loop instanceof Node.Repeat) {
            atEnd.addAll(Trees.scalarsIn(loop.operands()));
        }
        Set<Scalar> assigned = Trees.assigned(List.of(loop));
        while (true) {
            Set<Scalar> atStart = new HashSet<>(atEnd);
            Node swept = Trees.mapBodies(loop, body -> sweep(body, atStart));
            if (!atEnd.addAll(atStart.stream().filter(assigned::contains).toList())) {
                if (loop instanceof Node.Repeat
                        || ((Node.Loop) loop).trips().asLong().orElse(0) > 0) {
                    live.clear();
                }
                live.addAll(atStart);
                return swept;
            }
        }
    }
}
