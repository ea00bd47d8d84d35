package dev.loopwright.pass.vplan.build;

import dev.loopwright.analysis.flow.Shapes;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.Comparison;
import dev.loopwright.ir.Flags;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.lower.Intrinsics;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Rows;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Interval;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.pass.vplan.plan.Action;
import dev.loopwright.pass.vplan.plan.Plan;
import dev.loopwright.pass.vplan.plan.Ramp;
import dev.loopwright.pass.vplan.plan.Recipe;
import dev.loopwright.pass.vplan.plan.Splat;
import dev.loopwright.pass.vplan.plan.Widen;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Appends recipes to a plan, and knows the recipe that holds each varying scalar at that point. */
final class Vectors {
    private final Shapes shapes;
    private final Map<Operand, Recipe> constants = new HashMap<>();
    private final List<Recipe> top;
    private Map<Scalar, Recipe> values = new HashMap<>();
    private List<Recipe> block;
    private Node statement;

    Vectors(Plan plan, Shapes shapes) {
        this.shapes = shapes;
        this.top = plan.body();
        this.block = top;
        this.statement = plan.loop();
    }

    void at(Node node) {
        statement = node;
    }

    Recipe add(Recipe recipe) {
        block.add(recipe);
        return recipe;
    }

    Recipe add(Action action, Type element, Recipe... inputs) {
        return add(new Recipe(action, element, List.of(inputs), statement.origin()));
    }

    Recipe widen(Operation operation, Type element, Recipe... inputs) {
        return add(new Widen(operation), element, inputs);
    }

    Recipe select(Recipe condition, Recipe chosen, Recipe otherwise) {
        if (chosen.equals(otherwise) || isConstant(condition, true)) {
            return chosen;
        }
        return isConstant(chosen, true) && isConstant(otherwise, false)
                ? condition
                : widen(Operation.of(Opcode.SELECT), chosen.element(), condition, chosen, otherwise);
    }

    /** The second mask may be poison where the first decides. */
    Recipe and(Recipe first, Recipe second) {
        return select(first, second, truth(false));
    }

    Recipe or(Recipe first, Recipe second) {
        return negates(first, second) || negates(second, first) ? truth(true) : select(first, truth(true), second);
    }

    Optional<Recipe> asMask(Recipe lanes) {
        return Optional.of(lanes).filter(some -> !isConstant(some, true));
    }

    private static boolean negates(Recipe mask, Recipe other) {
        return mask.is(Opcode.XOR)
                && isConstant(mask.input(1), true)
                && mask.input(0).equals(other);
    }

    private static boolean isConstant(Recipe mask, boolean value) {
        return mask.action().equals(new Splat(Operand.of(Value.of(value))));
    }

    Recipe truth(boolean value) {
        return of(Operand.of(Value.of(value)));
    }

    /** Lets {@code builder} fill a new body of the region. */
    void inBodyOf(Recipe region, Runnable builder) {
        List<Recipe> outer = block;
        block = new ArrayList<>();
        region.bodies().add(block);
        builder.run();
        block = outer;
    }

    void assign(Scalar scalar, Recipe value) {
        values.put(scalar, value);
    }

    Map<Scalar, Recipe> snapshot() {
        return new HashMap<>(values);
    }

    void restore(Map<Scalar, Recipe> snapshot) {
        values = new HashMap<>(snapshot);
    }

    Optional<Recipe> current(Scalar scalar) {
        return Optional.ofNullable(values.get(scalar));
    }

    Recipe of(Operand operand) {
        if (!shapes.varies(operand)) {
            return operand instanceof Operand.Invariant
                    ? constants.computeIfAbsent(operand, this::constant)
                    : add(new Splat(operand), operand.type());
        } else if (operand instanceof Operand.Index index) {
            return index.type() instanceof Type.Int type ? integers(index.value(), type) : addresses(index.value());
        }
        return current((Scalar) operand).orElseGet(() -> of(Operand.of(Value.poison(operand.type()))));
    }

    private Recipe constant(Operand value) {
        Recipe splat = new Recipe(new Splat(value), value.type(), List.of(), statement.origin());
        top.add(0, splat);
        return splat;
    }

    Recipe addresses(Polynomial address) {
        Symbol base = address.base().orElseThrow();
        Polynomial offset = address.minus(Polynomial.of(base));
        Polynomial steady = steadyPart(offset);
        if (offset.minus(steady).mentions(Rows.PITCH)) {
            throw Unsupported.because("UnsupportedAccess", "{Statement} jumps between and within rows", statement);
        }
        boolean movingBase = shapes.varies(Polynomial.of(base));
        Recipe start = of(
                movingBase
                        ? ((Symbol.Variable) base).scalar()
                        : new Operand.Index(Polynomial.of(base).plus(steady), Type.PTR));
        return widen(
                new Operation.Gep(Type.I8, Flags.NONE),
                Type.PTR,
                start,
                integers(movingBase ? offset : offset.minus(steady), Type.I64));
    }

    private Polynomial steadyPart(Polynomial value) {
        return terms(value).filter(term -> !shapes.varies(term)).reduce(Polynomial.ZERO, Polynomial::plus);
    }

    private static Stream<Polynomial> terms(Polynomial value) {
        return value.terms().stream().map(term -> Polynomial.of(term.monomial(), term.coefficient()));
    }

    Recipe integers(Polynomial value, Type.Int type) {
        Optional<Polynomial> stride = shapes.stride(value);
        if (!shapes.varies(value)) {
            return of(
                    value.isConstant()
                            ? Operand.of(type, value.constantTerm().longValue())
                            : new Operand.Index(value, type));
        } else if (stride.isPresent()) {
            return add(new Ramp(value, stride.get()), type);
        }
        Symbol factor = value.factors().stream()
                .filter(each -> !(each instanceof Symbol.Counter) && shapes.varies(Polynomial.of(each)))
                .findFirst()
                .or(() -> value.factors().stream()
                        .filter(each -> shapes.varies(Polynomial.of(each)))
                        .findFirst())
                .orElseThrow();
        Polynomial.Division parts = value.dividedBy(Polynomial.of(factor));
        Recipe term = factor(factor, type);
        if (!parts.quotient().is(1)) {
            term = widen(Operation.of(Opcode.MUL), type, term, integers(parts.quotient(), type));
        }
        return parts.remainder().isZero()
                ? term
                : widen(Operation.of(Opcode.ADD), type, term, integers(parts.remainder(), type));
    }

    private Recipe factor(Symbol symbol, Type.Int type) {
        if (symbol instanceof Symbol.Variable variable) {
            Recipe value = of(variable.scalar());
            return resize(
                    variable.isPointer() ? widen(Operation.of(Opcode.PTRTOINT), Type.I64, value) : value,
                    type,
                    variable.unsigned());
        } else if (symbol instanceof Symbol.Extreme extreme) {
            Operation pick = Intrinsics.call(extreme.greatest() ? "smax" : "smin", Type.I64);
            return resize(
                    widen(pick, Type.I64, integers(extreme.left(), Type.I64), integers(extreme.right(), Type.I64)),
                    type,
                    false);
        } else if (symbol instanceof Symbol.Quotient quotient) {
            return resize(floorDiv(integers(quotient.dividend(), Type.I64), quotient.divisor()), type, false);
        } else if (symbol instanceof Symbol.Ratio ratio) {
            return resize(
                    floorDiv(
                            integers(ratio.dividend(), Type.I64),
                            integers(ratio.divisor().max(Polynomial.ONE), Type.I64)),
                    type,
                    false);
        }
        return integers(Polynomial.of(symbol), type);
    }

    private Recipe floorDiv(Recipe dividend, long divisor) {
        if (Long.bitCount(divisor) == 1) {
            return widen(
                    Operation.of(Opcode.ASHR),
                    Type.I64,
                    dividend,
                    of(Operand.of(Type.I64, Long.numberOfTrailingZeros(divisor))));
        }
        return floorDiv(dividend, of(Operand.of(Type.I64, divisor)));
    }

    private Recipe floorDiv(Recipe dividend, Recipe divisor) {
        // Flipping the bits of a negative number, before and after, makes the division round down.
        Recipe sign = widen(Operation.of(Opcode.ASHR), Type.I64, dividend, of(Operand.of(Type.I64, Long.SIZE - 1)));
        Recipe flipped = widen(Operation.of(Opcode.XOR), Type.I64, dividend, sign);
        return widen(
                Operation.of(Opcode.XOR), Type.I64, widen(Operation.of(Opcode.UDIV), Type.I64, flipped, divisor), sign);
    }

    private Recipe resize(Recipe value, Type.Int type, boolean unsigned) {
        int bits = value.element().bits();
        return bits == type.bits()
                ? value
                : widen(
                        Operation.of(bits > type.bits() ? Opcode.TRUNC : unsigned ? Opcode.ZEXT : Opcode.SEXT),
                        type,
                        value);
    }

    /** The lanes in which the condition holds. */
    Recipe lanesWhere(Condition condition, Facts facts) {
        if (condition instanceof Condition.Truth truth) {
            return truth.expected() ? of(truth.value()) : not(of(truth.value()));
        }
        Condition.Sign sign = (Condition.Sign) condition;
        Polynomial steady = steadyPart(sign.value());
        Polynomial moving = sign.value().minus(steady);
        Comparison comparison = switch (sign.relation()) {
            case NON_NEGATIVE -> Comparison.SGE;
            case ZERO -> Comparison.EQ;
            case NON_ZERO -> Comparison.NE;
        };
        for (Type.Int type : List.of(Type.I32, Type.I64)) {
            Interval fitting = Interval.signed(type.bits());
            if (fitting.contains(facts.interval(moving)) && fitting.contains(facts.interval(steady.negated()))) {
                return widen(
                        Operation.of(comparison), Type.I1, integers(moving, type), integers(steady.negated(), type));
            }
        }
        return widen(Operation.of(comparison), Type.I1, integers(sign.value(), Type.I64), of(Operand.of(Type.I64, 0)));
    }

    Recipe not(Recipe mask) {
        return widen(Operation.of(Opcode.XOR), Type.I1, mask, truth(true));
    }
}
