package dev.loopwright.ir.symbolic;

import static java.util.Objects.requireNonNull;

import dev.loopwright.ir.PublicApi;
import java.math.BigInteger;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A polynomial with integer coefficients, in one normal form. Its arithmetic is exact: nothing wraps. */
@PublicApi
public final class Polynomial implements Comparable<Polynomial> {
    public static final Polynomial ZERO = new Polynomial(new TreeMap<>());
    public static final Polynomial ONE = of(1);

    private final SortedMap<Monomial, BigInteger> terms;
    private int hash;

    private Polynomial(SortedMap<Monomial, BigInteger> terms) {
        terms.values().removeIf(coefficient -> coefficient.signum() == 0);
        this.terms = Collections.unmodifiableSortedMap(terms);
    }

    public static Polynomial of(long constant) {
        return of(BigInteger.valueOf(constant));
    }

    public static Polynomial of(BigInteger constant) {
        return of(Monomial.ONE, constant);
    }

    public static Polynomial of(Symbol symbol) {
        return of(new Monomial(List.of(symbol)), BigInteger.ONE);
    }

    public static Polynomial of(Monomial monomial, BigInteger coefficient) {
        SortedMap<Monomial, BigInteger> terms = new TreeMap<>();
        terms.put(monomial, coefficient);
        return new Polynomial(terms);
    }

    /** Highest degree first; the constant comes last. */
    public SortedMap<Monomial, BigInteger> terms() {
        return terms;
    }

    public boolean isZero() {
        return terms.isEmpty();
    }

    public int degree() {
        return isZero() ? 0 : terms.firstKey().degree();
    }

    public boolean isConstant() {
        return degree() == 0;
    }

    public BigInteger constantTerm() {
        return terms.getOrDefault(Monomial.ONE, BigInteger.ZERO);
    }

    public Polynomial withoutConstant() {
        return minus(of(constantTerm()));
    }

    /** The value, if this is a constant of at most 62 bits. */
    public OptionalLong asLong() {
        return isConstant() && constantTerm().bitLength() <= 62
                ? OptionalLong.of(constantTerm().longValue())
                : OptionalLong.empty();
    }

    public boolean is(long constant) {
        return isConstant() && constantTerm().equals(BigInteger.valueOf(constant));
    }

    /** The symbol, if this is nothing else. */
    public Optional<Symbol> asSymbol() {
        return terms.size() == 1 && degree() == 1 && leadingCoefficient().equals(BigInteger.ONE)
                ? Optional.of(terms.firstKey().factors().get(0))
                : Optional.empty();
    }

    public BigInteger leadingCoefficient() {
        return isZero() ? BigInteger.ZERO : requireNonNull(terms.get(terms.firstKey()));
    }

    /** The greatest common divisor of the coefficients. */
    public BigInteger content() {
        return terms.values().stream().reduce(BigInteger.ZERO, BigInteger::gcd);
    }

    public Polynomial plus(Polynomial other) {
        SortedMap<Monomial, BigInteger> sum = new TreeMap<>(terms);
        other.terms.forEach((monomial, coefficient) -> sum.merge(monomial, coefficient, BigInteger::add));
        return new Polynomial(sum);
    }

    public Polynomial plus(long constant) {
        return plus(of(constant));
    }

    public Polynomial minus(Polynomial other) {
        return plus(other.negated());
    }

    public Polynomial negated() {
        SortedMap<Monomial, BigInteger> negated = new TreeMap<>(terms);
        negated.replaceAll((monomial, coefficient) -> coefficient.negate());
        return new Polynomial(negated);
    }

    public Polynomial times(long factor) {
        return times(of(factor));
    }

    public Polynomial times(Polynomial other) {
        SortedMap<Monomial, BigInteger> product = new TreeMap<>();
        terms.forEach((left, a) ->
                other.terms.forEach((right, b) -> product.merge(left.times(right), a.multiply(b), BigInteger::add)));
        return new Polynomial(product);
    }

    /** {@code quotient * divisor + remainder} is the dividend. */
    public record Division(Polynomial quotient, Polynomial remainder) {}

    /** Moves to the quotient each term that is a whole multiple of the divisor's leading term. */
    public Division dividedBy(Polynomial divisor) {
        Polynomial quotient = ZERO;
        Polynomial remainder = ZERO;
        Polynomial rest = this;
        while (!rest.isZero()) {
            Optional<Monomial> factor = rest.terms.firstKey().dividedBy(divisor.terms.firstKey());
            BigInteger[] times = rest.leadingCoefficient().divideAndRemainder(divisor.leadingCoefficient());
            if (factor.isPresent() && times[1].signum() == 0) {
                Polynomial step = of(factor.get(), times[0]);
                quotient = quotient.plus(step);
                rest = rest.minus(step.times(divisor));
            } else {
                Polynomial leading = of(rest.terms.firstKey(), rest.leadingCoefficient());
                remainder = remainder.plus(leading);
                rest = rest.minus(leading);
            }
        }
        return new Division(quotient, remainder);
    }

    /** Divides by a positive constant, rounding down. */
    public Polynomial floorDiv(long divisor) {
        BigInteger by = BigInteger.valueOf(divisor);
        Division division = withoutConstant().dividedBy(of(by));
        BigInteger odd = constantTerm().mod(by);
        Polynomial whole =
                division.quotient.plus(of(constantTerm().subtract(odd).divide(by)));
        return division.remainder.isZero()
                ? whole
                : whole.plus(of(new Symbol.Quotient(division.remainder.plus(of(odd)), divisor)));
    }

    public Polynomial ceilDiv(long divisor) {
        return plus(divisor - 1).floorDiv(divisor);
    }

    public Polynomial min(Polynomial other) {
        return extreme(false, other);
    }

    public Polynomial max(Polynomial other) {
        return extreme(true, other);
    }

    private Polynomial extreme(boolean greatest, Polynomial other) {
        Polynomial difference = minus(other);
        if (difference.isConstant()) {
            return (difference.constantTerm().signum() > 0) == greatest ? this : other;
        }
        return of(
                compareTo(other) < 0
                        ? new Symbol.Extreme(greatest, this, other)
                        : new Symbol.Extreme(greatest, other, this));
    }

    /** The factors of all terms, without looking inside derived symbols. */
    public SortedSet<Symbol> factors() {
        SortedSet<Symbol> factors = new TreeSet<>();
        terms.keySet().forEach(monomial -> factors.addAll(monomial.factors()));
        return factors;
    }

    /** Every symbol at any depth, derived ones included. */
    public SortedSet<Symbol> symbols() {
        SortedSet<Symbol> symbols = factors();
        for (Symbol factor : List.copyOf(symbols)) {
            factor.arguments().forEach(argument -> symbols.addAll(argument.symbols()));
        }
        return symbols;
    }

    public boolean mentions(Symbol symbol) {
        return mentionsAny(symbol::equals);
    }

    public boolean mentionsAny(Predicate<Symbol> wanted) {
        for (Monomial monomial : terms.keySet()) {
            for (Symbol factor : monomial.factors()) {
                if (wanted.test(factor)) {
                    return true;
                }
                for (Polynomial argument : factor.arguments()) {
                    if (argument.mentionsAny(wanted)) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    /** How much the value grows when the symbol grows by one; empty unless it is linear in the symbol. */
    public Optional<Polynomial> stride(Symbol symbol) {
        Division division = dividedBy(of(symbol));
        return division.quotient.mentions(symbol) || division.remainder.mentions(symbol)
                ? Optional.empty()
                : Optional.of(division.quotient);
    }

    /** The pointer that this is an offset from, if it holds exactly one, once. */
    public Optional<Symbol> base() {
        List<Symbol> pointers = symbols().stream().filter(Symbol::isPointer).toList();
        return pointers.size() == 1
                        && stride(pointers.get(0)).filter(ONE::equals).isPresent()
                ? Optional.of(pointers.get(0))
                : Optional.empty();
    }

    public Polynomial substitute(Symbol symbol, Polynomial replacement) {
        return mentions(symbol) ? substitute(each -> each.equals(symbol) ? replacement : of(each)) : this;
    }

    /** Replaces all symbols that are not derived, at once. */
    public Polynomial substitute(Function<Symbol, Polynomial> replacement) {
        return mapFactors(factor -> factor.arguments().isEmpty()
                ? replacement.apply(factor)
                : factor.withArguments(factor.arguments().stream()
                        .map(argument -> argument.substitute(replacement))
                        .toList()));
    }

    /** Replaces the factors of each term, derived symbols as wholes. */
    public Polynomial mapFactors(Function<Symbol, Polynomial> replacement) {
        SortedMap<Monomial, BigInteger> sum = new TreeMap<>();
        terms.forEach((monomial, coefficient) -> {
            Polynomial product = of(coefficient);
            for (Symbol factor : monomial.factors()) {
                product = product.times(replacement.apply(factor));
            }
            product.terms.forEach((term, times) -> sum.merge(term, times, BigInteger::add));
        });
        return new Polynomial(sum);
    }

    @Override
    public int compareTo(Polynomial other) {
        int order = Integer.compare(terms.size(), other.terms.size());
        Iterator<Map.Entry<Monomial, BigInteger>> mine = terms.entrySet().iterator();
        Iterator<Map.Entry<Monomial, BigInteger>> theirs =
                other.terms.entrySet().iterator();
        while (order == 0 && mine.hasNext()) {
            Map.Entry<Monomial, BigInteger> left = mine.next();
            Map.Entry<Monomial, BigInteger> right = theirs.next();
            order = left.getKey().compareTo(right.getKey());
            order = order != 0 ? order : left.getValue().compareTo(right.getValue());
        }
        return order;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Polynomial polynomial && compareTo(polynomial) == 0;
    }

    @Override
    public int hashCode() {
        if (hash == 0) {
            hash = terms.hashCode();
        }
        return hash;
    }

    @Override
    public String toString() {
        return new Notation().of(this);
    }
}
