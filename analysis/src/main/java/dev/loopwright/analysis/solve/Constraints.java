package dev.loopwright.analysis.solve;

import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Interval;
import dev.loopwright.ir.symbolic.Monomial;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Asks {@link Omega} about polynomial conditions. Each product of symbols counts as a variable of its own, which can
 * only add solutions, so "none" is always true.
 */
public final class Constraints {
    private static final int WIDEST_COEFFICIENT = 56;
    private static final int MOST_CASE_SPLITS = 4;

    private final Map<Monomial, Integer> columns = new HashMap<>();
    private final List<Polynomial> zero = new ArrayList<>();
    private final List<Polynomial> nonNegative = new ArrayList<>();

    /** Pairs of inequalities of which at least one holds. */
    private final List<List<Polynomial>> choices = new ArrayList<>();

    private Constraints() {}

    public static Constraints of(Collection<Condition.Sign> conditions) {
        return new Constraints().and(conditions);
    }

    public Constraints and(Collection<Condition.Sign> conditions) {
        Constraints more = new Constraints();
        more.columns.putAll(columns);
        more.zero.addAll(zero);
        more.nonNegative.addAll(nonNegative);
        more.choices.addAll(choices);
        conditions.forEach(more::add);
        return more;
    }

    /** False only if no values of the symbols satisfy all conditions. */
    public boolean maySatisfy() {
        return maySatisfy(rows(zero), rows(nonNegative), 0);
    }

    private boolean maySatisfy(List<long[]> equalities, List<long[]> inequalities, int decided) {
        if (!Omega.maySolve(equalities, inequalities)) {
            return false;
        }
        if (decided == Math.min(choices.size(), MOST_CASE_SPLITS)) {
            return true;
        }
        // The question is added last, so its own choices come first.
        for (Polynomial choice : choices.get(choices.size() - 1 - decided)) {
            List<long[]> narrowed = new ArrayList<>(inequalities);
            narrowed.addAll(rows(List.of(choice)));
            if (maySatisfy(equalities, narrowed, decided + 1)) {
                return true;
            }
        }
        return false;
    }

    private void add(Condition.Sign condition) {
        Polynomial value = condition.value();
        register(value);
        switch (condition.relation()) {
            case ZERO -> zero.add(value);
            case NON_NEGATIVE -> nonNegative.add(value);
            case NON_ZERO -> choices.add(List.of(value.plus(-1), value.negated().plus(-1)));
        }
    }

    private void register(Polynomial polynomial) {
        for (Monomial monomial : polynomial.terms().keySet()) {
            if (monomial.degree() > 0
                    && columns.putIfAbsent(monomial, columns.size() + 1) == null
                    && monomial.degree() == 1) {
                define(monomial.factors().get(0));
            }
        }
    }

    /** Adds what the symbol's definition, or its type, says about it. */
    private void define(Symbol symbol) {
        Polynomial self = Polynomial.of(symbol);
        symbol.arguments().forEach(this::register);
        if (symbol instanceof Symbol.Extreme extreme) {
            List<Polynomial> margins = extreme.arguments().stream()
                    .map(argument -> extreme.greatest() ? self.minus(argument) : argument.minus(self))
                    .toList();
            nonNegative.addAll(margins);
            choices.add(margins.stream().map(Polynomial::negated).toList());
        } else if (symbol instanceof Symbol.Quotient quotient) {
            Polynomial remainder = quotient.dividend().minus(self.times(quotient.divisor()));
            nonNegative.add(remainder);
            nonNegative.add(remainder.negated().plus(quotient.divisor() - 1));
        } else if (symbol.type().bits() <= 32) {
            Interval range = Interval.ofType(symbol);
            nonNegative.add(self.minus(Polynomial.of(range.least())));
            nonNegative.add(Polynomial.of(range.most()).minus(self));
        }
    }

    /** A constraint with huge numbers is left out, since it would only overflow the test. */
    private List<long[]> rows(List<Polynomial> polynomials) {
        List<long[]> rows = new ArrayList<>();
        for (Polynomial polynomial : polynomials) {
            long[] row = new long[columns.size() + 1];
            boolean small = true;
            for (Map.Entry<Monomial, BigInteger> term : polynomial.terms().entrySet()) {
                small &= term.getValue().bitLength() <= WIDEST_COEFFICIENT;
                row[columns.getOrDefault(term.getKey(), 0)] = term.getValue().longValue();
            }
            if (small) {
                rows.add(row);
            }
        }
        return rows;
    }
}
