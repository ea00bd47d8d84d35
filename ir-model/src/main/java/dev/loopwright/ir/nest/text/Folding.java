package dev.loopwright.ir.nest.text;

import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the statements that can be written inside the expression that uses them, and parse back in the same order. */
final class Folding {
    private final Map<Scalar, Integer> assignments = new HashMap<>();
    private final Map<Scalar, Integer> reads = new HashMap<>();
    private final Map<Scalar, Node> folded = new HashMap<>();

    Folding(Nest nest) {
        nest.setting().results().forEach(result -> reads.put(result, 2));
        for (Node node : Trees.all(nest.body())) {
            node.assigned().ifPresent(scalar -> assignments.merge(scalar, 1, Integer::sum));
            for (Operand operand : node.operands()) {
                Trees.scalarsIn(List.of(operand)).forEach(scalar -> reads.merge(scalar, 1, Integer::sum));
            }
        }
        fold(nest.body(), List.of());
    }

    /** The statement that stands in the place of a scalar, if one does. */
    Optional<Node> definitionOf(Scalar scalar) {
        return Optional.ofNullable(folded.get(scalar));
    }

    boolean isFolded(Node node) {
        return node.assigned().filter(folded::containsKey).isPresent();
    }

    /** @param readAtEnd what the construct around the body reads right after it */
    private void fold(List<Node> body, List<Operand> readAtEnd) {
        Deque<Node> waiting = new ArrayDeque<>();
        for (Node node : body) {
            take(places(node), waiting);
            if (isTemporary(node)) {
                waiting.push(node);
            } else {
                waiting.clear();
            }
            List<List<Node>> bodies =
                    node instanceof Node.VectorLoop vector ? vector.effects().bodies() : node.bodies();
            bodies.forEach(inner -> fold(inner, node instanceof Node.Repeat ? node.operands() : List.of()));
        }
        take(readAtEnd, waiting);
    }

    /** The last operand is computed last, so its statement is on top. */
    private void take(List<Operand> places, Deque<Node> waiting) {
        for (int i = places.size() - 1; i >= 0 && !waiting.isEmpty(); i--) {
            Scalar top = waiting.element().assigned().orElseThrow();
            if (top.equals(places.get(i))) {
                folded.put(top, waiting.pop());
            }
        }
    }

    private boolean isTemporary(Node node) {
        return (node instanceof Node.Load || node instanceof Node.Compute)
                && node.assigned()
                        .filter(scalar ->
                                assignments.getOrDefault(scalar, 0) == 1 && reads.getOrDefault(scalar, 0) == 1)
                        .isPresent();
    }

    /** Where an expression may stand in a node, in the order of the text. */
    private static List<Operand> places(Node node) {
        if (node instanceof Node.Memory memory) {
            List<Operand> places = new ArrayList<>(indirection(memory.access()));
            if (node instanceof Node.Store store) {
                places.add(store.value());
            }
            return places;
        }
        return node instanceof Node.Compute || node instanceof Node.Opaque || node instanceof Node.If
                ? node.operands()
                : List.of();
    }

    /** The scalar that is the whole subscript, as the inner load is in {@code a[b[i]]}. */
    private static List<Operand> indirection(Access access) {
        Polynomial.Division elements = access.offset().dividedBy(Polynomial.of(TypeSyntax.sizeOf(access.type())));
        return elements.remainder().isZero()
                        && elements.quotient().asSymbol().orElse(null) instanceof Symbol.Variable variable
                        && !variable.unsigned()
                ? List.of(variable.scalar())
                : List.of();
    }
}
