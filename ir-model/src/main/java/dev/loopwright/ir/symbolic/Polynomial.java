package dev.loopwright.ir.symbolic;

import dev.loopwright.ir.PublicApi;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A polynomial with integer coefficients, in one normal form. Its arithmetic is exact: nothing wraps. */
@PublicApi
public final class Polynomial implements Comparable<Polynomial> {
    public static final Polynomial ZERO = new Polynomial(new Summand[0]);
    public static final Polynomial ONE = of(1);

    private static final Summand MINUS_ONE = new Summand(Monomial.ONE, BigInteger.ONE.negate());

    /** One term. Its coefficient is never zero. */
    public record Summand(Monomial monomial, BigInteger coefficient) {}

    // Sorted arrays, since the analyses spend most of their time adding and comparing polynomials.
    private final Summand[] terms;
    private int hash;

    private Polynomial(Summand[] terms) {
        this.terms = terms;
    }

    public static Polynomial of(long constant) {
        return of(BigInteger.valueOf(constant));
    }

    public static Polynomial of(BigInteger constant) {
        return of(Monomial.ONE, constant);
    }

    public static Polynomial of(Symbol symbol) {
        return of(new Monomial(symbol), BigInteger.ONE);
    }

    public static Polynomial of(Monomial monomial, BigInteger coefficient) {
        return coefficient.signum() == 0 ? ZERO : new Polynomial(new Summand[] {new Summand(monomial, coefficient)});
    }

    /** Highest degree first; the constant comes last. */
    public List<Summand> terms() {
        return List.of(terms);
    }

    public boolean isZero() {
        return terms.length == 0;
    }

    public int degree() {
        return isZero() ? 0 : terms[0].monomial.degree();
    }

    public boolean isConstant() {
        return degree() == 0;
    }

    public BigInteger constantTerm() {
        return hasConstant() ? terms[terms.length - 1].coefficient : BigInteger.ZERO;
    }

    private boolean hasConstant() {
        return !isZero() && terms[terms.length - 1].monomial.degree() == 0;
    }

    public Polynomial withoutConstant() {
        return hasConstant() ? new Polynomial(Arrays.copyOf(terms, terms.length - 1)) : this;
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
        return terms.length == 1 && degree() == 1 && leadingCoefficient().equals(BigInteger.ONE)
                ? Optional.of(terms[0].monomial.factors().get(0))
                : Optional.empty();
    }

    public BigInteger leadingCoefficient() {
        return isZero() ? BigInteger.ZERO : terms[0].coefficient;
    }

    /** The greatest common divisor of the coefficients. */
    public BigInteger content() {
        BigInteger content = BigInteger.ZERO;
        for (int i = 0; i < terms.length && !content.equals(BigInteger.ONE); i++) {
            content = content.gcd(terms[i].coefficient);
        }
        return content;
    }

    public Polynomial plus(Polynomial other) {
        if (isZero() || other.isZero()) {
            return isZero() ? other : this;
        }
        Summand[] sum = new Summand[terms.length + other.terms.length];
        int count = 0;
        int mine = 0;
        int theirs = 0;
        while (mine < terms.length || theirs < other.terms.length) {
            int order = mine == terms.length
                    ? 1
                    : theirs == other.terms.length ? -1 : terms[mine].monomial.compareTo(other.terms[theirs].monomial);
            Summand next = order <= 0 ? terms[mine++] : other.terms[theirs++];
            if (order == 0) {
                next = new Summand(next.monomial, next.coefficient.add(other.terms[theirs++].coefficient));
            }
            if (next.coefficient.signum() != 0) {
                sum[count++] = next;
            }
        }
        return new Polynomial(count == sum.length ? sum : Arrays.copyOf(sum, count));
    }

    public Polynomial plus(long constant) {
        return plus(of(constant));
    }

    public Polynomial minus(Polynomial other) {
        return plus(other.negated());
    }

    public Polynomial negated() {
        return times(MINUS_ONE);
    }

    public Polynomial times(long factor) {
        return times(of(factor));
    }

    public Polynomial times(Polynomial other) {
        Polynomial product = ZERO;
        for (Summand factor : other.terms) {
            product = product.plus(times(factor));
        }
        return product;
    }

    /** One factor for all terms keeps them in order. */
    private Polynomial times(Summand factor) {
        Summand[] product = new Summand[terms.length];
        for (int i = 0; i < terms.length; i++) {
            product[i] = new Summand(
                    terms[i].monomial.times(factor.monomial), terms[i].coefficient.multiply(factor.coefficient));
        }
        return new Polynomial(product);
    }

    /** {@code quotient * divisor + remainder} is the dividend. */
    public record Division(Polynomial quotient, Polynomial remainder) {}

    /** Moves to the quotient each term that is a whole multiple of the divisor's leading term. */
    public Division dividedBy(Polynomial divisor) {
        // Both come out in order, since what is left of this only ever loses its leading term or gains lesser ones.
        List<Summand> quotient = new ArrayList<>();
        List<Summand> remainder = new ArrayList<>();
        Summand leading = divisor.terms[0];
        Summand[] rest = terms;
        for (int next = 0; next < rest.length; ) {
            Summand term = rest[next++];
            Optional<Monomial> factor = term.monomial.dividedBy(leading.monomial);
            if (factor.isEmpty()
                    || term.coefficient.remainder(leading.coefficient).signum() != 0) {
                remainder.add(term);
                continue;
            }
            Summand step = new Summand(factor.get(), term.coefficient.divide(leading.coefficient));
            quotient.add(step);
            if (divisor.terms.length > 1) {
                rest = new Polynomial(Arrays.copyOfRange(rest, next - 1, rest.length)).minus(divisor.times(step)).terms;
                next = 0;
            }
        }
        return new Division(
                new Polynomial(quotient.toArray(ZERO.terms)), new Polynomial(remainder.toArray(ZERO.terms)));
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

    /** Divides by a value that the caller knows to be positive, rounding down. Any other counts as 1. */
    public Polynomial floorDiv(Polynomial divisor) {
        if (divisor.isConstant()) {
            return floorDiv(divisor.constantTerm()
                    .max(BigInteger.ONE)
                    .min(BigInteger.valueOf(Long.MAX_VALUE))
                    .longValue());
        }
        Division division = dividedBy(divisor);
        return division.remainder.isZero()
                ? division.quotient
                : division.quotient.plus(of(new Symbol.Ratio(division.remainder, divisor)));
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
        for (Summand term : terms) {
            factors.addAll(term.monomial.factors());
        }
        return factors;
    }

    /** Every symbol at any depth, derived ones included. */
    public SortedSet<Symbol> symbols() {
        SortedSet<Symbol> symbols = new TreeSet<>();
        for (Summand term : terms) {
            term.monomial.addSymbolsTo(symbols);
        }
        return symbols;
    }

    public boolean mentions(Symbol symbol) {
        return mentionsAny(symbol::equals);
    }

    public boolean mentionsAny(Predicate<Symbol> wanted) {
        for (Summand term : terms) {
            if (term.monomial.mentionsAny(wanted)) {
                return true;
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
        Polynomial sum = ZERO;
        for (Summand term : terms) {
            Polynomial product = of(term.coefficient);
            for (Symbol factor : term.monomial.factors()) {
                product = product.times(replacement.apply(factor));
            }
            sum = sum.plus(product);
        }
        return sum;
    }

    @Override
    public int compareTo(Polynomial other) {
        int order = Integer.compare(terms.length, other.terms.length);
        for (int i = 0; order == 0 && i < terms.length; i++) {
            order = terms[i].monomial.compareTo(other.terms[i].monomial);
            order = order != 0 ? order : terms[i].coefficient.compareTo(other.terms[i].coefficient);
        }
        return order;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Polynomial polynomial
                && hashCode() == polynomial.hashCode()
                && compareTo(polynomial) == 0;
    }

    @Override
    public int hashCode() {
        if (hash == 0) {
            int sum = 0;
            for (Summand term : terms) {
                sum = 31 * (31 * sum + term.monomial.hashCode()) + term.coefficient.hashCode();
            }
            hash = sum;
        }
        return hash;
    }

    @Override
    public String toString() {
        return new Notation().of(this);
    }
}
