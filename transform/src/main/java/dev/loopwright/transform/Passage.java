package dev.loopwright.transform;

import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The way from a loop to the only loop in it.
 *
 * @param steps statements without effects, and conditions whose one arm holds all that follows
 * @param obstacle the node that stands in the way, if there is a loop that cannot be reached
 */
record Passage(List<Node> steps, Optional<Node.Loop> next, Optional<Node> obstacle) {
    /** Statements that assign a pinned scalar cannot move. */
    static Passage through(Node.Loop loop, Set<Scalar> pinned) {
        List<Node> steps = new ArrayList<>();
        List<Node> body = loop.body();
        while (Trees.hasLoop(body)) {
            List<Node> level = body;
            int holder = IntStream.range(0, body.size())
                    .filter(i -> Trees.hasLoop(level.subList(i, i + 1)))
                    .findFirst()
                    .orElseThrow();
            Node inner = body.get(holder);
            Set<Scalar> assignedWithin = Trees.assigned(List.of(inner));
            List<Node> blocking = new ArrayList<>(body.subList(holder + 1, body.size()));
            blocking.addAll(
                    0,
                    body.subList(0, holder).stream()
                            .filter(node -> node instanceof Node.Opaque
                                    || node.assigned()
                                            .filter(target ->
                                                    !pinned.contains(target) && !assignedWithin.contains(target))
                                            .isEmpty())
                            .toList());
            if (!blocking.isEmpty()) {
                // A store is what the reader knows as the statement; the rest computes its value.
                return blocked(blocking.stream()
                        .filter(Node.Store.class::isInstance)
                        .findFirst()
                        .orElse(blocking.get(0)));
            }
            steps.addAll(body.subList(0, holder));
            if (inner instanceof Node.Loop next) {
                return new Passage(steps, Optional.of(next), Optional.empty());
            } else if (!(inner instanceof Node.If guard
                            && (guard.then().isEmpty() || guard.otherwise().isEmpty()))
                    || !Collections.disjoint(Trees.scalarsIn(inner.operands()), assignedWithin)) {
                return blocked(inner);
            }
            steps.add(inner);
            body = Trees.concat(inner.bodies().get(0), inner.bodies().get(1));
        }
        return new Passage(List.of(), Optional.empty(), Optional.empty());
    }

    private static Passage blocked(Node obstacle) {
        return new Passage(List.of(), Optional.empty(), Optional.of(obstacle));
    }

    Set<Scalar> assigned() {
        return steps.stream().flatMap(step -> step.assigned().stream()).collect(Collectors.toSet());
    }

    /** The steps, leading to another body. */
    static List<Node> around(List<Node> steps, List<Node> inner) {
        List<Node> body = inner;
        for (int i = steps.size() - 1; i >= 0; i--) {
            Node step = steps.get(i);
            body = step instanceof Node.If guard
                    ? List.of(step.withBodies(
                            guard.then().isEmpty() ? List.of(List.of(), body) : List.of(body, List.of())))
                    : Trees.concat(List.of(step), body);
        }
        return body;
    }
}
