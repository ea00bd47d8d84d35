package dev.loopwright.ir.lower;

import dev.loopwright.ir.Comparison;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Rows;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Interval;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.math.BigInteger;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Emits polynomials, addresses and conditions. What varies further in is added last, so LLVM can hoist the rest. */
final class Arithmetic {
    private final Builder builder;
    private final Bindings bindings;
    private final Map<Access, Value> rows = new HashMap<>();

    Arithmetic(Builder builder, Bindings bindings) {
        this.builder = builder;
        this.bindings = bindings;
    }

    Value operand(Operand operand) {
        if (operand instanceof Operand.Index index) {
            return index.type() instanceof Type.Int type ? value(index.value(), type) : address(index.value());
        }
        return operand instanceof Scalar scalar ? bindings.of(scalar) : ((Operand.Invariant) operand).value();
    }

    Value address(Polynomial address) {
        Symbol base = address.base().orElseThrow();
        return Rows.split(address)
                .map(row -> advanced(row(row.slot()), row.column()))
                .orElseGet(() -> advanced(bindings.of(base), address.minus(Polynomial.of(base))));
    }

    private Value row(Access slot) {
        Value known = rows.get(slot);
        return known != null
                ? known
                : builder.compute(Type.PTR, new Operation.Load(slot.align()), address(slot.address()));
    }

    /**
     * Loads ahead of a loop the pointers to the rows that it stays in, since LLVM cannot tell that no store changes them. The
     * loop is sure to run, and {@code emission} writes it.
     */
    void withRowsOf(Node loop, Runnable emission) {
        Map<Access, Value> outside = new HashMap<>(rows);
        List<Node> body = loop.bodies().get(0);
        Set<Scalar> assigned = Trees.assigned(body);
        body.stream()
                .flatMap(node -> node.operands().stream())
                .flatMap(operand -> operand instanceof Operand.Index index && index.type() instanceof Type.Pointer
                        ? Rows.split(index.value()).stream()
                        : Stream.empty())
                .map(Rows.Split::slot)
                .filter(slot ->
                        !(loop instanceof Node.Loop counted && slot.offset().mentions(counted.counter()))
                                && Collections.disjoint(Trees.scalarsIn(List.of(slot.pointer())), assigned))
                .forEach(slot -> rows.put(slot, row(slot)));
        emission.run();
        rows.clear();
        rows.putAll(outside);
    }

    private Value advanced(Value start, Polynomial offset) {
        Value pointer = start;
        for (Polynomial part : partsByDepth(offset.withoutConstant())) {
            // LLVM makes a version for a stride of one element only if it sees the stride in elements.
            int element = part.degree() > 1 ? 1 << Math.min(3, part.content().getLowestSetBit()) : 1;
            pointer = builder.advance(pointer, value(part.floorDiv(element), builder.word()), element);
        }
        BigInteger constant = offset.constantTerm();
        return constant.signum() == 0 ? pointer : builder.advance(pointer, constant(constant, builder.word()));
    }

    /** The polynomial modulo the width of the type. */
    Value value(Polynomial polynomial, Type.Int type) {
        if (polynomial.isConstant()) {
            return constant(polynomial.constantTerm(), type);
        }
        Symbol deepest = Collections.max(polynomial.factors(), Comparator.comparingInt(bindings::depthOf));
        Polynomial.Division division = polynomial.dividedBy(Polynomial.of(deepest));
        Value term = symbol(deepest, type);
        if (!division.quotient().is(1)) {
            term = builder.binary(Opcode.MUL, term, value(division.quotient(), type));
        }
        return division.remainder().isZero()
                ? term
                : builder.binary(Opcode.ADD, term, value(division.remainder(), type));
    }

    /** The test of a branch inside the tree, whose polynomial is known to fit 64 bits. */
    Value test(Condition condition) {
        return test(condition, Type.I64);
    }

    /** The test of some assumptions, each in a type so wide that nothing overflows. */
    Value check(List<? extends Condition> conditions) {
        return conditions.stream()
                .map(each -> test(each, each instanceof Condition.Sign sign ? wideEnough(sign.value()) : Type.I64))
                .reduce((left, right) -> builder.binary(Opcode.AND, left, right))
                .orElse(Value.of(true));
    }

    /**
     * LLVM masks a loop that it knows to be short, and a load waits long for a masked store. So a test of sizes is hidden
     * from it if a loop of the other arm stores that is innermost, or may be once LLVM has unrolled those in it. A short sum is better off with the knowledge: it gets unrolled.
     */
    Value holds(List<Assumption> assumptions, List<Node> otherwise) {
        Value all = check(assumptions.stream().map(Assumption::condition).toList());
        boolean hidden = assumptions.stream().anyMatch(each -> each.kind() == Assumption.Kind.SIZE)
                && Trees.all(otherwise, Node.Loop.class).stream()
                        .filter(loop -> Trees.all(loop.body(), Node.Loop.class).stream()
                                .allMatch(inner -> inner.trips().isConstant()))
                        .anyMatch(loop ->
                                !Trees.all(loop.body(), Node.Store.class).isEmpty());
        return hidden ? builder.opaque(all) : all;
    }

    private Value test(Condition condition, Type.Int type) {
        if (condition instanceof Condition.Truth truth) {
            Value value = operand(truth.value());
            return truth.expected() ? value : builder.binary(Opcode.XOR, value, Value.of(true));
        } else if (condition instanceof Condition.Outside outside) {
            Polynomial first = outside.above().plus(1);
            return builder.compare(
                    Comparison.UGE,
                    value(outside.value().minus(first), type),
                    value(outside.below().minus(first), type));
        }
        Condition.Sign sign = (Condition.Sign) condition;
        Comparison comparison = switch (sign.relation()) {
            case NON_NEGATIVE -> Comparison.SGE;
            case ZERO -> Comparison.EQ;
            case NON_ZERO -> Comparison.NE;
        };
        // A lone symbol is compared with the constant, which spares the wider type that their sum may need.
        Polynomial variable = sign.value().withoutConstant();
        BigInteger constant = sign.value().constantTerm();
        if (constant.bitLength() < 63
                && variable.asSymbol().filter(Arithmetic::isSignedLeaf).isPresent()) {
            return builder.compare(comparison, value(variable, Type.I64), constant(constant.negate(), Type.I64));
        }
        return builder.compare(comparison, value(sign.value(), type), constant(BigInteger.ZERO, type));
    }

    private static boolean isSignedLeaf(Symbol symbol) {
        return symbol.arguments().isEmpty() && Interval.signed(64).contains(Interval.ofType(symbol));
    }

    private static Type.Int wideEnough(Polynomial polynomial) {
        int bits = Stream.concat(
                        Stream.of(polynomial),
                        polynomial.symbols().stream().flatMap(symbol -> symbol.arguments().stream()))
                .mapToInt(part -> Interval.of(part).signedBits())
                .max()
                .orElseThrow();
        return new Type.Int((bits + 63) / 64 * 64);
    }

    private Collection<Polynomial> partsByDepth(Polynomial polynomial) {
        SortedMap<Integer, Polynomial> parts = new TreeMap<>();
        polynomial
                .terms()
                .forEach(term -> parts.merge(
                        term.monomial().factors().stream()
                                .mapToInt(bindings::depthOf)
                                .max()
                                .orElse(0),
                        Polynomial.of(term.monomial(), term.coefficient()),
                        Polynomial::plus));
        return parts.values();
    }

    private Value symbol(Symbol symbol, Type.Int type) {
        if (symbol.arguments().isEmpty()) {
            return builder.resize(
                    bindings.integer(symbol),
                    type,
                    Interval.ofType(symbol).least().signum() == 0);
        }
        Type.Int exact = type.bits() > 64 ? type : Type.I64;
        Value first = value(symbol.arguments().get(0), exact);
        Value result = symbol instanceof Symbol.Extreme extreme
                ? builder.compute(
                        exact,
                        Intrinsics.call(extreme.greatest() ? "smax" : "smin", exact),
                        first,
                        value(extreme.right(), exact))
                : symbol instanceof Symbol.Ratio ratio
                        ? floorDiv(first, positive(value(ratio.divisor(), exact), exact), exact)
                        : floorDiv(first, ((Symbol.Quotient) symbol).divisor(), exact);
        return builder.resize(result, type, false);
    }

    private Value floorDiv(Value dividend, long divisor, Type.Int type) {
        if (Long.bitCount(divisor) == 1) {
            return builder.binary(
                    Opcode.ASHR, dividend, constant(BigInteger.valueOf(Long.numberOfTrailingZeros(divisor)), type));
        }
        return floorDiv(dividend, constant(BigInteger.valueOf(divisor), type), type);
    }

    /** A check may divide ahead of the one that tests the divisor. */
    private Value positive(Value divisor, Type.Int type) {
        return builder.compute(type, Intrinsics.call("smax", type), divisor, constant(BigInteger.ONE, type));
    }

    private Value floorDiv(Value dividend, Value divisor, Type.Int type) {
        // For a negative x, floor(x / d) is ~(~x / d).
        Value sign = builder.binary(Opcode.ASHR, dividend, constant(BigInteger.valueOf(type.bits() - 1L), type));
        Value magnitude = builder.binary(Opcode.XOR, dividend, sign);
        return builder.binary(Opcode.XOR, builder.binary(Opcode.UDIV, magnitude, divisor), sign);
    }

    private static Value constant(BigInteger value, Type.Int type) {
        return type.bits() > 64 ? new Value.Literal(type, value.toString()) : Value.of(type, value.longValue());
    }
}
