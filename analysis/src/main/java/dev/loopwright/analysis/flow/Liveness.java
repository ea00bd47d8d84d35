package dev.loopwright.analysis.flow;

import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What a stretch of a tree does to scalars.
 *
 * @param exposed those that it may read before it assigns them
 * @param killed those that it is sure to assign
 */
public record Liveness(Set<Scalar> exposed, Set<Scalar> killed) {
    public static Liveness of(List<? extends Node> nodes) {
        Liveness sum = new Liveness(new LinkedHashSet<>(), new HashSet<>());
        nodes.forEach(sum::append);
        return sum;
    }

    /** The scalars whose values pass from one iteration of the loop to the next. */
    public static Set<Scalar> carriedBy(Node.Loop loop) {
        Set<Scalar> carried = of(loop.body()).exposed;
        carried.retainAll(Trees.assigned(loop.body()));
        return carried;
    }

    /** The scalars that are live before the stretch. */
    public Set<Scalar> before(Set<Scalar> liveAfter) {
        Set<Scalar> live = new LinkedHashSet<>(liveAfter);
        live.removeAll(killed);
        live.addAll(exposed);
        return live;
    }

    private void append(Node node) {
        if (node instanceof Node.VectorLoop vector) {
            append(vector.effects());
        } else if (node instanceof Node.Repeat repeat) {
            repeat.body().forEach(this::append);
            read(Trees.scalarsIn(node.operands()));
        } else {
            read(Trees.scalarsIn(node.operands()));
            node.assigned().ifPresent(killed::add);
            if (!node.bodies().isEmpty()) {
                appendBodies(node);
            }
        }
    }

    private void appendBodies(Node node) {
        List<Liveness> arms = node.bodies().stream().map(Liveness::of).toList();
        arms.forEach(arm -> read(arm.exposed));
        if (!(node instanceof Node.Loop loop) || loop.trips().asLong().orElse(0) > 0) {
            arms.get(0).killed.retainAll(arms.get(arms.size() - 1).killed);
            killed.addAll(arms.get(0).killed);
        }
    }

    private void read(Set<Scalar> scalars) {
        for (Scalar scalar : scalars) {
            if (!killed.contains(scalar)) {
                exposed.add(scalar);
            }
        }
    }
}
