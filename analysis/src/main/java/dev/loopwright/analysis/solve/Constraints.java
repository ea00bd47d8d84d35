package dev.loopwright.analysis.solve;

import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Interval;
import dev.loopwright.ir.symbolic.Monomial;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;

/**
 * Asks {@link Omega} about polynomial conditions. Each product of symbols counts as a variable of its own, which can
 * only add solutions, so "none" is always true.
 */
public final class Constraints {
    private static final int WIDEST_COEFFICIENT = 56;

    private final Map<Monomial, Integer> columns;

    private final List<Row> zero;
    private final List<Row> nonNegative;

    private final List<Choice> choices;

    private Constraints(Map<Monomial, Integer> columns, List<Row> zero, List<Row> nonNegative, List<Choice> choices) {
        this.columns = new HashMap<>(columns);
        this.zero = new ArrayList<>(zero);
        this.nonNegative = new ArrayList<>(nonNegative);
        this.choices = new ArrayList<>(choices);
    }

    public static Constraints of(Collection<Condition.Sign> conditions) {
        return new Constraints(Map.of(), List.of(), List.of(), List.of()).and(conditions);
    }

    public Constraints and(Collection<Condition.Sign> conditions) {
        Constraints more = new Constraints(columns, zero, nonNegative, choices);
        conditions.forEach(more::add);
        return more;
    }

    /** A smaller system that answers questions about the terms of {@code subjects} as this one does. */
    public Constraints projectedOn(Collection<Polynomial> subjects) {
        List<Choice> deciding = Choice.deciding(choices, zero, nonNegative);
        BitSet kept = new BitSet();
        for (Polynomial subject : subjects) {
            subject.terms().forEach(term -> kept.set(columns.getOrDefault(term.monomial(), 0)));
        }
        List<Choice> settled = new ArrayList<>();
        for (Choice choice : deciding) {
            choice.cases().forEach(row -> row.slope().markVariables(kept));
            settled.add(0, Choice.between(choice.cases()));
        }
        List<Row> rows = new ArrayList<>(nonNegative);
        for (Row row : zero) {
            rows.add(row);
            rows.add(row.negated());
        }
        return new Constraints(columns, List.of(), Projection.onto(kept, columns.size(), rows), settled);
    }

    /** False only if no values of the symbols satisfy all conditions. */
    public boolean maySatisfy() {
        // Every long analysis comes by here, so one that has run past its time ends.
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
        return maySatisfy(nonNegative, Choice.deciding(choices, zero, nonNegative));
    }

    private boolean maySatisfy(List<Row> inequalities, List<Choice> open) {
        if (!Omega.maySolve(columns.size(), zero, inequalities)) {
            return false;
        }
        if (open.isEmpty()) {
            return true;
        }
        for (Row taken : open.get(0).cases()) {
            List<Row> narrowed = new ArrayList<>(inequalities);
            narrowed.add(taken);
            if (maySatisfy(narrowed, open.subList(1, open.size()))) {
                return true;
            }
        }
        return false;
    }

    private void add(Condition.Sign condition) {
        Polynomial value = condition.value();
        register(value);
        switch (condition.relation()) {
            case ZERO -> zero.add(row(value));
            case NON_NEGATIVE -> nonNegative.add(row(value));
            case NON_ZERO ->
                choices.add(Choice.between(
                        List.of(row(value.plus(-1)), row(value.negated().plus(-1)))));
        }
    }

    private void register(Polynomial polynomial) {
        for (Polynomial.Summand term : polynomial.terms()) {
            Monomial monomial = term.monomial();
            if (monomial.degree() > 0
                    && columns.putIfAbsent(monomial, columns.size() + 1) == null
                    && monomial.degree() == 1) {
                define(monomial.factors().get(0), columns.size());
            }
        }
    }

    /** Adds what the symbol's definition, or its type, says about it. */
    private void define(Symbol symbol, int column) {
        Polynomial self = Polynomial.of(symbol);
        symbol.arguments().forEach(this::register);
        if (symbol instanceof Symbol.Extreme extreme) {
            List<Polynomial> margins = extreme.arguments().stream()
                    .map(argument -> extreme.greatest() ? self.minus(argument) : argument.minus(self))
                    .toList();
            margins.forEach(margin -> nonNegative.add(row(margin)));
            choices.add(new Choice(
                    margins.stream().map(margin -> row(margin.negated())).toList(),
                    column,
                    extreme.greatest() ? 1 : -1));
        } else if (symbol instanceof Symbol.Quotient quotient) {
            Polynomial remainder = quotient.dividend().minus(self.times(quotient.divisor()));
            nonNegative.add(row(remainder));
            nonNegative.add(row(remainder.negated().plus(quotient.divisor() - 1)));
        } else if (symbol instanceof Symbol.Ratio ratio) {
            Polynomial remainder = ratio.dividend().minus(self.times(ratio.divisor()));
            register(remainder);
            nonNegative.add(row(remainder));
            nonNegative.add(row(ratio.divisor().minus(remainder).plus(-1)));
        } else if (symbol.type().bits() <= 32) {
            Interval range = Interval.ofType(symbol);
            nonNegative.add(row(self.minus(Polynomial.of(range.least()))));
            nonNegative.add(row(Polynomial.of(range.most()).minus(self)));
        }
    }

    /** A constraint with huge numbers becomes one that always holds, since it would only overflow the test. */
    private Row row(Polynomial polynomial) {
        long[] row = new long[columns.size() + 1];
        for (Polynomial.Summand term : polynomial.terms()) {
            if (term.coefficient().bitLength() > WIDEST_COEFFICIENT) {
                return Row.of(0);
            }
            row[columns.getOrDefault(term.monomial(), 0)] = term.coefficient().longValue();
        }
        return Row.of(row);
    }
}
