package dev.loopwright.ir.symbolic;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A product of symbols, sorted, with repeats. Higher degrees sort first, an order that multiplication keeps. */
public record Monomial(List<Symbol> factors) implements Comparable<Monomial> {
    public static final Monomial ONE = new Monomial(List.of());

    public int degree() {
        return factors.size();
    }

    Monomial times(Monomial other) {
        if (degree() == 0 || other.degree() == 0) {
            return degree() == 0 ? other : this;
        }
        List<Symbol> product = new ArrayList<>(factors);
        product.addAll(other.factors);
        Collections.sort(product);
        return new Monomial(product);
    }

    Optional<Monomial> dividedBy(Monomial divisor) {
        List<Symbol> rest = new ArrayList<>(factors);
        for (Symbol factor : divisor.factors) {
            if (!rest.remove(factor)) {
                return Optional.empty();
            }
        }
        return Optional.of(new Monomial(rest));
    }

    @Override
    public int compareTo(Monomial other) {
        int order = Integer.compare(other.degree(), degree());
        for (int i = 0; order == 0 && i < degree(); i++) {
            order = factors.get(i).compareTo(other.factors.get(i));
        }
        return order;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Monomial monomial && compareTo(monomial) == 0;
    }

    @Override
    public int hashCode() {
        int hash = 1;
        for (Symbol factor : factors) {
            hash = 31 * (31 * hash + factor.rank())
                    + Long.hashCode(factor.serial())
                    + factor.arguments().hashCode();
        }
        return hash;
    }
}
