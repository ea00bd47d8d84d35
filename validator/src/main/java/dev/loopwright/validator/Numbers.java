package dev.loopwright.validator;

import dev.loopwright.ir.Value;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.LongBinaryOperator;
import java.util.function.LongSupplier;

/** Evaluates polynomials and conditions at the current values of their symbols. */
final class Numbers {
    private final IdentityHashMap<Polynomial, LongSupplier> compiled = new IdentityHashMap<>();
    private final Map<Symbol, Slot> slots = new HashMap<>();

    private static final class Slot {
        long value;
    }

    void bind(Symbol symbol, long value) {
        slotOf(symbol).value = value;
    }

    void bind(Input input) {
        input.values().forEach(this::bind);
    }

    void bind(Value parameter, long value) {
        bind(new Symbol.Parameter(parameter, false), value);
        bind(new Symbol.Parameter(parameter, true), Integers.unsigned(value, parameter.type()));
    }

    void bind(Scalar scalar, long value) {
        bind(new Symbol.Variable(scalar, false), value);
        bind(new Symbol.Variable(scalar, true), Integers.unsigned(value, scalar.type()));
    }

    /** @throws Stop if the value does not fit 64 bits */
    long of(Polynomial polynomial) {
        try {
            return compile(polynomial).getAsLong();
        } catch (ArithmeticException e) {
            BigInteger value = exactly(polynomial);
            if (value.bitLength() >= Long.SIZE) {
                throw Stop.skip("an index overflows");
            }
            return value.longValue();
        }
    }

    long of(Symbol base) {
        return slotOf(base).value;
    }

    /** For a condition on polynomials. */
    boolean holds(Condition condition) {
        if (condition instanceof Condition.Outside outside) {
            // As lowering tests it.
            long above = of(outside.above());
            return Long.compareUnsigned(of(outside.value()) - above - 1, of(outside.below()) - above - 1) >= 0;
        }
        Condition.Sign sign = (Condition.Sign) condition;
        int signum = signum(sign.value());
        return switch (sign.relation()) {
            case NON_NEGATIVE -> signum >= 0;
            case ZERO -> signum == 0;
            case NON_ZERO -> signum != 0;
        };
    }

    private int signum(Polynomial polynomial) {
        try {
            return Long.signum(compile(polynomial).getAsLong());
        } catch (ArithmeticException e) {
            return exactly(polynomial).signum();
        }
    }

    private BigInteger exactly(Polynomial polynomial) {
        return polynomial.substitute(this::exactly).constantTerm();
    }

    private Polynomial exactly(Symbol symbol) {
        long value = slotOf(symbol).value;
        return isUnsigned(symbol) ? Polynomial.of(new BigInteger(Long.toUnsignedString(value))) : Polynomial.of(value);
    }

    private static boolean isUnsigned(Symbol symbol) {
        return (symbol instanceof Symbol.Parameter parameter && parameter.unsigned())
                || (symbol instanceof Symbol.Variable variable && variable.unsigned());
    }

    private Slot slotOf(Symbol symbol) {
        return slots.computeIfAbsent(symbol, unused -> new Slot());
    }

    /** Closures over slots, since runs spend most of their time here. They throw where a long is too narrow. */
    private LongSupplier compile(Polynomial polynomial) {
        LongSupplier sum = compiled.get(polynomial);
        if (sum == null) {
            sum = () -> 0;
            for (Polynomial.Summand term : polynomial.terms()) {
                LongSupplier earlier = sum;
                LongSupplier product = compile(term);
                sum = () -> Math.addExact(earlier.getAsLong(), product.getAsLong());
            }
            compiled.put(polynomial, sum);
        }
        return sum;
    }

    private LongSupplier compile(Polynomial.Summand term) {
        LongSupplier product = term.coefficient()::longValueExact;
        for (Symbol symbol : term.monomial().factors()) {
            LongSupplier earlier = product;
            LongSupplier factor = compile(symbol);
            product = () -> Math.multiplyExact(earlier.getAsLong(), factor.getAsLong());
        }
        return product;
    }

    private LongSupplier compile(Symbol symbol) {
        if (symbol instanceof Symbol.Extreme extreme) {
            LongSupplier left = compile(extreme.left());
            LongSupplier right = compile(extreme.right());
            LongBinaryOperator choose = extreme.greatest() ? Math::max : Math::min;
            return () -> choose.applyAsLong(left.getAsLong(), right.getAsLong());
        } else if (symbol instanceof Symbol.Quotient quotient) {
            LongSupplier dividend = compile(quotient.dividend());
            return () -> Math.floorDiv(dividend.getAsLong(), quotient.divisor());
        } else if (symbol instanceof Symbol.Ratio ratio) {
            LongSupplier dividend = compile(ratio.dividend());
            LongSupplier divisor = compile(ratio.divisor());
            return () -> Math.floorDiv(dividend.getAsLong(), Math.max(1, divisor.getAsLong()));
        } else if (symbol instanceof Symbol.Parameter parameter && parameter.value() instanceof Value.Int constant) {
            bind(constant, constant.value());
        }
        Slot slot = slotOf(symbol);
        return isUnsigned(symbol) ? () -> belowSignBit(slot.value) : () -> slot.value;
    }

    private static long belowSignBit(long value) {
        if (value < 0) {
            throw new ArithmeticException();
        }
        return value;
    }
}
