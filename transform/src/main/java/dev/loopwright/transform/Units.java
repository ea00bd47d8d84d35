package dev.loopwright.transform;

import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A loop's body, cut into the units that can go to different loops.
 *
 * @param nodes the units, in the order of the body
 * @param carried the scalars whose value passes from one iteration to another, or out of any but the last
 */
record Units(List<Node> nodes, Set<Scalar> carried) {
    static Units of(Node.Loop loop, Set<Scalar> liveAfter) {
        Set<Scalar> carried = new LinkedHashSet<>(Liveness.carriedBy(loop));
        Set<Scalar> killed = Liveness.of(loop.body()).killed();
        List<Node> nodes = explode(loop.body());
        for (Scalar scalar : Trees.assigned(loop.body())) {
            if (carried.contains(scalar) || (liveAfter.contains(scalar) && !killed.contains(scalar))) {
                carried.add(scalar);
                nodes = withCopyForLaterReaders(nodes, scalar, loop.origin());
            } else if (liveAfter.contains(scalar)) {
                nodes = withOneFinalAssignment(nodes, scalar, loop.origin());
            }
        }
        return new Units(nodes, carried);
    }

    /** Repeats a condition around each statement that it guards, so that a loop among them can leave the others. */
    private static List<Node> explode(List<Node> body) {
        List<Node> units = new ArrayList<>();
        for (Node node : body) {
            if (node instanceof Node.If branch && Trees.hasLoop(List.of(node)) && hasSteadyCondition(branch)) {
                explode(branch.then()).forEach(unit -> units.add(branch.withBodies(List.of(List.of(unit), List.of()))));
                explode(branch.otherwise())
                        .forEach(unit -> units.add(branch.withBodies(List.of(List.of(), List.of(unit)))));
            } else {
                units.add(node);
            }
        }
        return units;
    }

    /** Undoes the repetition among units that stay together. */
    static List<Node> rejoin(List<Node> units) {
        List<Node> joined = new ArrayList<>();
        for (Node unit : units) {
            if (unit instanceof Node.If next
                    && !joined.isEmpty()
                    && joined.get(joined.size() - 1) instanceof Node.If last
                    && last.condition().equals(next.condition())
                    && hasSteadyCondition(last)) {
                joined.set(
                        joined.size() - 1,
                        last.withBodies(List.of(
                                rejoin(Trees.concat(last.then(), next.then())),
                                rejoin(Trees.concat(last.otherwise(), next.otherwise())))));
            } else {
                joined.add(unit);
            }
        }
        return joined;
    }

    private static boolean hasSteadyCondition(Node.If branch) {
        return Collections.disjoint(Trees.scalarsIn(branch.operands()), Trees.assigned(List.of(branch)));
    }

    /** A carried scalar cannot be expanded, but a copy of its final value in each iteration can. */
    private static List<Node> withCopyForLaterReaders(List<Node> nodes, Scalar scalar, Origin origin) {
        int end = nodes.size();
        while (!Trees.assigned(nodes.subList(end - 1, end)).contains(scalar)) {
            end--;
        }
        List<Node> later = nodes.subList(end, nodes.size());
        if (!Trees.read(later).contains(scalar)) {
            return nodes;
        }
        Scalar copy = scalar.twin();
        List<Node> result = new ArrayList<>(nodes.subList(0, end));
        result.add(new Node.Copy(copy, scalar, origin.placeOnly()));
        result.addAll(Trees.substitute(later, Substitution.ofScalars(Map.of(scalar, copy))));
        return result;
    }

    private static List<Node> withOneFinalAssignment(List<Node> nodes, Scalar scalar, Origin origin) {
        Scalar inside = scalar.twin();
        return Trees.concat(
                Trees.substitute(nodes, Substitution.ofScalars(Map.of(scalar, inside))),
                List.of(new Node.Copy(scalar, inside, origin.placeOnly())));
    }
}
