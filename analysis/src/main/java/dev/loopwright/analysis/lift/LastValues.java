package dev.loopwright.analysis.lift;

import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Moves out of a loop the assignments that only tell the code after it a value with a closed form. */
final class LastValues {
    private LastValues() {}

    static List<Node> sink(List<Node> nodes) {
        return Trees.rewrite(nodes, node -> node instanceof Node.Loop loop ? sink(loop) : List.of(node));
    }

    private static List<Node> sink(Node.Loop loop) {
        Set<Scalar> read = Trees.read(List.of(loop));
        List<Scalar> assignments = Trees.all(loop.body()).stream()
                .flatMap(node -> node.assigned().stream())
                .toList();
        Map<Boolean, List<Node>> parts = loop.body().stream()
                .collect(Collectors.partitioningBy(statement -> Trees.all(List.of(statement)).stream()
                        .allMatch(node -> Collections.disjoint(Trees.scalarsIn(node.operands()), assignments)
                                && (node instanceof Node.Copy copy
                                        ? !read.contains(copy.target())
                                                && Collections.frequency(assignments, copy.target()) == 1
                                        : node instanceof Node.If
                                                && node.operands().stream()
                                                        .noneMatch(operand -> mentions(operand, loop))))));
        List<Node> sunk = parts.getOrDefault(true, List.of());
        if (sunk.isEmpty()) {
            return List.of(loop);
        }
        List<Node> last = Trees.substitute(
                sunk, Substitution.of(loop.counter(), loop.upper().plus(-1)));
        return List.of(
                loop.withBodies(List.of(parts.getOrDefault(false, List.of()))),
                new Node.If(
                        Condition.less(loop.lower(), loop.upper()),
                        last,
                        List.of(),
                        loop.origin().placeOnly()));
    }

    private static boolean mentions(Operand operand, Node.Loop loop) {
        return operand instanceof Operand.Index index && index.value().mentions(loop.counter());
    }
}
