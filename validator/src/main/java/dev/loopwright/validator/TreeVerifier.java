package dev.loopwright.validator;

import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Checks the invariants of a tree, on which analyses and lowering rely. */
public final class TreeVerifier {
    private final TypeRules types = new TypeRules();

    /** The counters and buffers of the constructs around the current node. */
    private final Set<Symbol> bound = new HashSet<>();

    /** The scalars that some path to the current node assigns. */
    private Set<Scalar> assigned = new HashSet<>();

    private TreeVerifier() {}

    /** @throws InvalidTreeException at the first node that breaks an invariant */
    public static void verify(Nest nest) {
        for (Condition condition : Unknowns.conditionsOf(nest)) {
            if (!condition.operands().stream().allMatch(TreeVerifier::isInvariant)) {
                throw new InvalidTreeException(
                        nest.location(),
                        "the nest assumes " + new Notation().of(condition) + ", which is not invariant");
            }
        }
        TreeVerifier verifier = new TreeVerifier();
        verifier.check(nest.body());
        for (Scalar result : nest.setting().results()) {
            if (!verifier.assigned.contains(result)) {
                throw new InvalidTreeException(nest.location(), "the result " + result + " is never assigned");
            }
        }
    }

    private static boolean isInvariant(Operand operand) {
        return operand instanceof Operand.Index index
                ? !index.value()
                        .mentionsAny(symbol -> symbol.arguments().isEmpty() && !(symbol instanceof Symbol.Parameter))
                : operand instanceof Operand.Invariant;
    }

    private void check(List<Node> nodes) {
        nodes.forEach(this::check);
    }

    private void check(Node node) {
        Optional<String> problem = node.accept(types);
        if (problem.isPresent()) {
            throw new InvalidTreeException(node.location(), problem.get());
        }
        if (node instanceof Node.Repeat) {
            // Its condition is read after its body, and a later round sees what an earlier one assigned.
            assigned.addAll(Trees.assigned(List.of(node)));
        }
        node.operands().forEach(operand -> checkOperand(node, operand));
        node.assigned().ifPresent(assigned::add);
        if (node instanceof Node.Loop loop) {
            assigned.addAll(Trees.assigned(loop.body()));
            checkWithin(loop.counter(), loop);
        } else if (node instanceof Node.Scratch scratch) {
            checkWithin(scratch.buffer(), scratch);
        } else if (node instanceof Node.VectorLoop vector) {
            checkAlternatives(List.of(List.of(vector.effects()), vector.code()));
        } else if (!node.bodies().isEmpty()) {
            checkAlternatives(node.bodies());
        }
    }

    private void checkWithin(Symbol symbol, Node node) {
        if (!bound.add(symbol)) {
            throw new InvalidTreeException(
                    node.location(), new Notation().of(symbol) + " is bound again inside its own scope");
        }
        check(node.bodies().get(0));
        bound.remove(symbol);
    }

    private void checkAlternatives(List<List<Node>> bodies) {
        Set<Scalar> before = assigned;
        Set<Scalar> after = new HashSet<>();
        for (List<Node> body : bodies) {
            assigned = new HashSet<>(before);
            check(body);
            after.addAll(assigned);
        }
        assigned = after;
    }

    private void checkOperand(Node node, Operand operand) {
        for (Scalar scalar : Trees.scalarsIn(List.of(operand))) {
            if (!assigned.contains(scalar)) {
                throw new InvalidTreeException(node.location(), scalar + " is read, but no path assigns it before");
            }
        }
        if (operand instanceof Operand.Index index) {
            index.value().symbols().forEach(symbol -> checkSymbol(node, symbol));
            if (!isNumber(index.type())
                    || (index.type() instanceof Type.Pointer
                            && index.value().base().isEmpty())) {
                throw new InvalidTreeException(node.location(), index.value() + " cannot have type " + index.type());
            }
        }
    }

    private void checkSymbol(Node node, Symbol symbol) {
        if ((symbol instanceof Symbol.Counter || symbol instanceof Symbol.Buffer) && !bound.contains(symbol)) {
            boolean own = node instanceof Node.Loop loop && loop.counter().equals(symbol);
            throw new InvalidTreeException(
                    node.location(),
                    new Notation().of(symbol)
                            + (own ? " stands in the bounds of its own loop" : " is used outside its scope"));
        } else if (!isNumber(symbol.type())) {
            throw new InvalidTreeException(
                    node.location(),
                    new Notation().of(symbol) + " stands in a polynomial, but has type " + symbol.type());
        }
    }

    private static boolean isNumber(Type type) {
        return type instanceof Type.Int || type instanceof Type.Pointer;
    }
}
