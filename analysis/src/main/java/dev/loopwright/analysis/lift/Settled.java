package dev.loopwright.analysis.lift;

import static java.util.Objects.requireNonNull;

import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.Comparison;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Interval;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The scalars whose values are known at one point of a tree, and the statements as they are with those values. */
final class Settled {
    private final Statements statements;
    private final Map<Scalar, Operand> values;

    Settled(Statements statements, Map<Scalar, Operand> values) {
        this.statements = statements;
        this.values = new LinkedHashMap<>(values);
    }

    Map<Scalar, Operand> values() {
        return new LinkedHashMap<>(values);
    }

    /** Goes on to the point after the statements. */
    List<Node> through(List<Node> nodes, Facts facts) {
        List<Node> result = new ArrayList<>();
        for (Node written : nodes) {
            Node node = folded(withValues(written, facts), facts);
            Optional<Boolean> taken = node instanceof Node.If branch ? outcome(branch.condition()) : Optional.empty();
            if (taken.isPresent()) {
                result.addAll(through(node.bodies().get(taken.get() ? 0 : 1), facts));
                continue;
            }
            values.keySet().removeAll(Trees.assigned(List.of(node)));
            if (node instanceof Node.Copy copy && isFixed(copy.source())) {
                values.put(copy.target(), copy.source());
            }
            result.add(facts.mapBodies(node, (body, within) -> new Settled(statements, values).through(body, within)));
        }
        return result;
    }

    /** One value wherever it is read. A counter's is that only within its loop, which no body's scalars outlive here. */
    private static boolean isFixed(Operand operand) {
        return Trees.scalarsIn(List.of(operand)).isEmpty()
                && (operand.type() instanceof Type.Int || operand.type().equals(Type.PTR));
    }

    private Node withValues(Node node, Facts facts) {
        if (node instanceof Node.Repeat) {
            return node;
        }
        Map<Symbol, Polynomial> symbols = new HashMap<>();
        Map<Scalar, Operand> scalars = new HashMap<>(values);
        node.assigned().ifPresent(scalars::remove);
        Trees.symbolsOf(node.operands()).forEach(symbol -> {
            if (symbol instanceof Symbol.Variable variable && values.containsKey(variable.scalar())) {
                exactly(variable, facts)
                        .ifPresentOrElse(value -> symbols.put(symbol, value), () -> scalars.remove(variable.scalar()));
            }
        });
        Substitution substitution = new Substitution(symbols, scalars);
        if (!(node instanceof Node.Memory memory)) {
            return node.substituteOwn(substitution);
        }
        Access old = memory.access();
        Polynomial address = substitution.apply(old.address());
        Symbol base = address.base().orElseThrow();
        return memory.with(new Access(base, address.minus(Polynomial.of(base)), old.type(), old.size(), old.align()))
                .substituteOwn(substitution);
    }

    private Optional<Polynomial> exactly(Symbol.Variable variable, Facts facts) {
        Operand value = requireNonNull(values.get(variable.scalar()));
        if (value instanceof Operand.Invariant invariant) {
            return Optional.of(
                    variable.isPointer()
                            ? statements
                                    .access(invariant.value(), Type.I8, 1, facts)
                                    .address()
                            : statements.exact(invariant.value(), variable.unsigned(), facts));
        }
        return Optional.of(((Operand.Index) value).value())
                .filter(number ->
                        variable.isPointer() || Interval.ofType(variable).contains(facts.interval(number)));
    }

    private static Optional<Boolean> outcome(Condition condition) {
        return condition instanceof Condition.Truth truth
                ? constant(truth.value()).map(bit -> (bit.value() != 0) == truth.expected())
                : condition instanceof Condition.Sign sign && sign.value().isConstant()
                        ? Optional.of(Facts.NONE.proves(sign))
                        : Optional.empty();
    }

    private static Optional<Value.Int> constant(Operand operand) {
        if (operand instanceof Operand.Index index
                && index.type() instanceof Type.Int type
                && type.bits() <= Long.SIZE
                && index.value().isConstant()) {
            return Optional.of(Value.of(type, index.value().constantTerm().longValue()));
        }
        return operand instanceof Operand.Invariant invariant && invariant.value() instanceof Value.Int number
                ? Optional.of(number)
                : Optional.empty();
    }

    private static Node folded(Node node, Facts facts) {
        return node instanceof Node.Compute compute
                ? valueOf(compute, facts)
                        .<Node>map(value -> new Node.Copy(compute.target(), value, node.origin()))
                        .orElse(node)
                : node;
    }

    private static Optional<Operand> valueOf(Node.Compute compute, Facts facts) {
        List<Operand> operands = compute.operands();
        if (compute.operation().is(Opcode.SELECT)) {
            return constant(operands.get(0)).map(bit -> operands.get(bit.value() != 0 ? 1 : 2));
        }
        if (!(compute.target().type() instanceof Type.Int type) || type.bits() > Long.SIZE || operands.isEmpty()) {
            return Optional.empty();
        }
        Optional<Value.Int> second = operands.size() == 2 ? constant(operands.get(1)) : Optional.of(Value.of(type, 0));
        return second.flatMap(right -> constant(operands.get(0))
                        .or(() -> residue(compute, right.value(), facts))
                        .flatMap(left -> result(compute.operation(), left, right)))
                .map(number -> Operand.of(type, number));
    }

    /** A constant in the place of a counter's polynomial, where the operation sees only what those two have in common. */
    private static Optional<Value.Int> residue(Node.Compute compute, long second, Facts facts) {
        if (!(compute.operands().get(0) instanceof Operand.Index index && index.type() instanceof Type.Int type)
                || type.bits() > Long.SIZE) {
            return Optional.empty();
        }
        Operation operation = compute.operation();
        boolean divides = (operation.is(Opcode.SREM) || operation.is(Opcode.UREM))
                && Interval.unsigned(type.bits() - 1).contains(Interval.of(Polynomial.of(second)))
                && facts.provesAtLeast(index.value(), Polynomial.ZERO)
                && facts.provesAtLeast(
                        Polynomial.of(Interval.signed(type.bits()).most()), index.value());
        long modulus = divides
                ? second
                : (operation.is(Opcode.AND) && second == 1)
                                || (operation.is(Opcode.TRUNC)
                                        && compute.target().type().equals(Type.I1))
                        ? 2
                        : 0;
        return Optional.of(index.value())
                .filter(value -> modulus > 0
                        && value.withoutConstant()
                                .dividedBy(Polynomial.of(modulus))
                                .remainder()
                                .isZero())
                .map(value -> Value.of(
                        type,
                        value.constantTerm().mod(BigInteger.valueOf(modulus)).longValue()));
    }

    private static Optional<Long> result(Operation operation, Value.Int first, Value.Int second) {
        long left = first.value();
        long right = second.value();
        if (operation instanceof Operation.Compare compare
                && Set.of(Comparison.EQ, Comparison.NE).contains(compare.comparison())) {
            return Optional.of((left == right) == (compare.comparison() == Comparison.EQ) ? 1L : 0L);
        }
        return !(operation instanceof Operation.Simple simple)
                ? Optional.empty()
                : switch (simple.opcode()) {
                    case ADD -> Optional.of(left + right);
                    case SUB -> Optional.of(left - right);
                    case AND -> Optional.of(left & right);
                    case XOR -> Optional.of(left ^ right);
                    case SREM, UREM -> left >= 0 && right > 0 ? Optional.of(left % right) : Optional.empty();
                    case SEXT, TRUNC -> Optional.of(left);
                    case ZEXT -> Optional.of(first.unsigned().longValue());
                    default -> Optional.empty();
                };
    }
}
