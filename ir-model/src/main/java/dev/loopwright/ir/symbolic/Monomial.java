package dev.loopwright.ir.symbolic;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A product of symbols, sorted, with repeats. Higher degrees sort first, an order that multiplication keeps. */
public final class Monomial implements Comparable<Monomial> {
    public static final Monomial ONE = new Monomial();

    private final Symbol[] factors;
    /** The factors, and the symbols inside them at any depth. */
    private final Symbol[] symbols;

    private final int hash;

    Monomial(Symbol... factors) {
        int sum = 1;
        boolean derived = false;
        for (Symbol factor : factors) {
            List<Polynomial> arguments = factor.arguments();
            derived |= !arguments.isEmpty();
            sum = 31 * (31 * sum + factor.rank()) + Long.hashCode(factor.serial()) + arguments.hashCode();
        }
        this.factors = factors;
        this.symbols = derived ? within(factors) : factors;
        this.hash = sum;
    }

    private static Symbol[] within(Symbol[] factors) {
        Set<Symbol> all = new TreeSet<>();
        for (Symbol factor : factors) {
            all.add(factor);
            factor.arguments().forEach(argument -> all.addAll(argument.symbols()));
        }
        return all.toArray(new Symbol[0]);
    }

    public List<Symbol> factors() {
        return List.of(factors);
    }

    public int degree() {
        return factors.length;
    }

    void addSymbolsTo(Collection<Symbol> all) {
        Collections.addAll(all, symbols);
    }

    boolean mentionsAny(Predicate<Symbol> wanted) {
        for (Symbol symbol : symbols) {
            if (wanted.test(symbol)) {
                return true;
            }
        }
        return false;
    }

    Monomial times(Monomial other) {
        if (degree() == 0 || other.degree() == 0) {
            return degree() == 0 ? other : this;
        }
        Symbol[] product = Arrays.copyOf(factors, degree() + other.degree());
        System.arraycopy(other.factors, 0, product, degree(), other.degree());
        Arrays.sort(product);
        return new Monomial(product);
    }

    Optional<Monomial> dividedBy(Monomial divisor) {
        if (divisor.degree() == 0) {
            return Optional.of(this);
        }
        Symbol[] rest = new Symbol[degree()];
        int left = 0;
        int taken = 0;
        for (Symbol factor : factors) {
            if (taken < divisor.degree() && factor.compareTo(divisor.factors[taken]) == 0) {
                taken++;
            } else {
                rest[left++] = factor;
            }
        }
        return taken == divisor.degree() ? Optional.of(new Monomial(Arrays.copyOf(rest, left))) : Optional.empty();
    }

    @Override
    public int compareTo(Monomial other) {
        int order = Integer.compare(other.degree(), degree());
        for (int i = 0; order == 0 && i < degree(); i++) {
            order = factors[i].compareTo(other.factors[i]);
        }
        return order;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Monomial monomial && hash == monomial.hash && compareTo(monomial) == 0;
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
