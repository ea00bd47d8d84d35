package dev.loopwright.ir.symbolic;

import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/** The integers from {@code least} to {@code most}, both included. */
public record Interval(BigInteger least, BigInteger most) {
    /** What loop bounds, and so counters, are known to stay within. The slack lets passes add to them freely. */
    public static final Interval BOUNDS = signed(61);

    public static Interval signed(int bits) {
        BigInteger half = BigInteger.ONE.shiftLeft(bits - 1);
        return new Interval(half.negate(), half.subtract(BigInteger.ONE));
    }

    public static Interval unsigned(int bits) {
        return new Interval(BigInteger.ZERO, BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE));
    }

    /** What the types of its symbols say about a polynomial. */
    public static Interval of(Polynomial polynomial) {
        return of(polynomial, Interval::ofType);
    }

    /** The values of a polynomial, given those of each symbol that is not derived. */
    public static Interval of(Polynomial polynomial, Function<Symbol, Interval> leaves) {
        Interval sum = new Interval(BigInteger.ZERO, BigInteger.ZERO);
        for (Polynomial.Summand term : polynomial.terms()) {
            Interval product = new Interval(term.coefficient(), term.coefficient());
            for (Symbol factor : term.monomial().factors()) {
                product = product.times(of(factor, leaves));
            }
            sum = new Interval(sum.least.add(product.least), sum.most.add(product.most));
        }
        return sum;
    }

    private static Interval of(Symbol symbol, Function<Symbol, Interval> leaves) {
        if (symbol.arguments().isEmpty()) {
            return leaves.apply(symbol);
        } else if (symbol instanceof Symbol.Ratio ratio) {
            Interval dividend = of(ratio.dividend(), leaves);
            return new Interval(dividend.least.min(BigInteger.ZERO), dividend.most.max(BigInteger.ZERO));
        }
        // Every other derived symbol grows with each of its arguments.
        List<Interval> arguments = symbol.arguments().stream()
                .map(argument -> of(argument, leaves))
                .toList();
        return new Interval(
                symbol.withArguments(arguments.stream()
                                .map(each -> Polynomial.of(each.least))
                                .toList())
                        .constantTerm(),
                symbol.withArguments(arguments.stream()
                                .map(each -> Polynomial.of(each.most))
                                .toList())
                        .constantTerm());
    }

    public static Interval ofType(Symbol symbol) {
        if (symbol instanceof Symbol.Counter) {
            return signed(63);
        }
        boolean unsigned = symbol.isPointer()
                || (symbol instanceof Symbol.Parameter parameter && parameter.unsigned())
                || (symbol instanceof Symbol.Variable variable && variable.unsigned());
        return unsigned ? unsigned(symbol.type().bits()) : signed(symbol.type().bits());
    }

    public boolean contains(Interval other) {
        return least.compareTo(other.least) <= 0 && most.compareTo(other.most) >= 0;
    }

    /** The width of the narrowest signed type that holds every member. */
    public int signedBits() {
        return Math.max(least.bitLength(), most.bitLength()) + 1;
    }

    private Interval times(Interval other) {
        List<BigInteger> corners = List.of(
                least.multiply(other.least),
                least.multiply(other.most),
                most.multiply(other.least),
                most.multiply(other.most));
        return new Interval(Collections.min(corners), Collections.max(corners));
    }
}
