package dev.loopwright.ir.nest;

import dev.loopwright.ir.PublicApi;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Walks and rewrites of whole trees. A walk sees a vector loop's effects, never its code. */
@PublicApi
public final class Trees {
    private Trees() {}

    /** All nodes at any depth, each before those inside it. */
    public static List<Node> all(List<? extends Node> nodes) {
        List<Node> all = new ArrayList<>();
        nodes.forEach(node -> collect(node, all));
        return all;
    }

    public static <T> List<T> all(List<? extends Node> nodes, Class<T> kind) {
        return all(nodes).stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    private static void collect(Node node, List<Node> all) {
        all.add(node);
        if (node instanceof Node.VectorLoop vector) {
            collect(vector.effects(), all);
        }
        for (List<Node> body : node.bodies()) {
            for (Node child : body) {
                collect(child, all);
            }
        }
    }

    public static boolean hasLoop(List<? extends Node> nodes) {
        for (Node node : nodes) {
            if (node instanceof Node.Loop || node instanceof Node.Repeat || node instanceof Node.VectorLoop) {
                return true;
            }
            for (List<Node> body : node.bodies()) {
                if (hasLoop(body)) {
                    return true;
                }
            }
        }
        return false;
    }

    public static Set<Scalar> assigned(List<? extends Node> nodes) {
        Set<Scalar> assigned = new LinkedHashSet<>();
        all(nodes).forEach(node -> node.assigned().ifPresent(assigned::add));
        return assigned;
    }

    public static Set<Scalar> read(List<? extends Node> nodes) {
        Set<Scalar> read = new LinkedHashSet<>();
        all(nodes).forEach(node -> read.addAll(scalarsIn(node.operands())));
        return read;
    }

    /** The scalars among the operands, and in their polynomials. */
    public static Set<Scalar> scalarsIn(List<Operand> operands) {
        Set<Scalar> scalars = new LinkedHashSet<>();
        for (Operand operand : operands) {
            if (operand instanceof Scalar scalar) {
                scalars.add(scalar);
            } else if (operand instanceof Operand.Index index
                    && index.value().mentionsAny(Symbol.Variable.class::isInstance)) {
                for (Symbol symbol : index.value().symbols()) {
                    if (symbol instanceof Symbol.Variable variable) {
                        scalars.add(variable.scalar());
                    }
                }
            }
        }
        return scalars;
    }

    /** The symbols of all polynomials in the statements, also in the code of vector loops. */
    public static Set<Symbol> symbolsIn(List<Node> nodes) {
        Stream<Node> code = all(nodes, Node.VectorLoop.class).stream().flatMap(vector -> all(vector.code()).stream());
        return Stream.concat(all(nodes).stream(), code)
                .flatMap(node -> symbolsOf(node.operands()))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    public static Stream<Symbol> symbolsOf(List<Operand> operands) {
        return operands.stream()
                .flatMap(operand ->
                        operand instanceof Operand.Index index ? index.value().symbols().stream() : Stream.empty());
    }

    /** Whether a polynomial of the node itself, not of its bodies, holds the symbol. */
    public static boolean mentions(Node node, Symbol symbol) {
        return node.operands().stream()
                .anyMatch(operand ->
                        operand instanceof Operand.Index index && index.value().mentions(symbol));
    }

    public static Node substitute(Node node, Substitution substitution) {
        return mapBodies(node.substituteOwn(substitution), body -> substitute(body, substitution));
    }

    public static List<Node> substitute(List<? extends Node> nodes, Substitution substitution) {
        return nodes.stream().map(node -> substitute(node, substitution)).toList();
    }

    /** A copy of the statements with new scalars in place of these, and with some symbols replaced. */
    public static List<Node> withFresh(
            Set<Scalar> scalars, List<Node> nodes, Map<? extends Symbol, Polynomial> symbols) {
        Map<Scalar, Scalar> fresh = new HashMap<>();
        scalars.forEach(scalar -> fresh.put(scalar, scalar.twin()));
        return substitute(nodes, new Substitution(symbols, fresh));
    }

    /** Returns the same node if the function returned each body as it was. */
    public static Node mapBodies(Node node, UnaryOperator<List<Node>> rewrite) {
        List<List<Node>> bodies = node.bodies().stream().map(rewrite).toList();
        return IntStream.range(0, bodies.size())
                        .allMatch(i -> same(bodies.get(i), node.bodies().get(i)))
                ? node
                : node.withBodies(bodies);
    }

    /** Replaces each node, innermost first, by any number of nodes. */
    public static List<Node> rewrite(List<Node> nodes, Function<Node, List<Node>> replacement) {
        List<Node> rewritten = new ArrayList<>();
        for (Node node : nodes) {
            rewritten.addAll(replacement.apply(mapBodies(node, body -> rewrite(body, replacement))));
        }
        return List.copyOf(rewritten);
    }

    /** Whether both lists hold the very same objects. */
    public static boolean same(List<? extends Node> left, List<? extends Node> right) {
        return left.size() == right.size()
                && IntStream.range(0, left.size()).allMatch(i -> same(left.get(i), right.get(i)));
    }

    @SuppressWarnings("ReferenceEquality") // Twin nodes are equal, but are not the same statement.
    public static boolean same(Node left, Node right) {
        return left == right;
    }

    public static List<Node> concat(List<? extends Node> first, List<? extends Node> second) {
        return Stream.<Node>concat(first.stream(), second.stream()).toList();
    }

    /** Changes each counted loop, at any depth. */
    public static List<Node> mapEachLoop(List<Node> nodes, UnaryOperator<Node.Loop> change) {
        return rewrite(nodes, node -> List.of(node instanceof Node.Loop loop ? change.apply(loop) : node));
    }
}
