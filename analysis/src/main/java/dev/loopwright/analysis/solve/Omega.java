package dev.loopwright.analysis.solve;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Decides whether linear constraints have an integer solution, after Pugh, "The Omega test" (1991). Past its step
 * budget, or on overflow, the answer is "may".
 */
final class Omega {
    private static final int STEP_BUDGET = 20_000;

    private final int variables;
    private long steps;

    private Omega(int variables) {
        this.variables = variables;
    }

    /** False only if no integers make all {@code zero} rows zero and all {@code nonNegative} rows at least zero. */
    static boolean maySolve(int variables, List<Row> zero, List<Row> nonNegative) {
        try {
            return new Omega(variables).solvable(zero, nonNegative);
        } catch (ArithmeticException outOfBudgetOrRange) {
            return true;
        }
    }

    private boolean solvable(List<Row> zero, Collection<Row> nonNegative) {
        List<Row> equalities = new ArrayList<>(zero);
        List<Row> inequalities = new ArrayList<>(nonNegative);
        while (!equalities.isEmpty()) {
            if (!eliminate(equalities.remove(equalities.size() - 1), equalities, inequalities)) {
                return false;
            }
        }
        return solvableWith(inequalities, new Inequalities());
    }

    /** Uses up {@code system}. */
    private boolean solvableWith(List<Row> added, Inequalities system) {
        spend(added.size());
        if (!system.addAll(added)) {
            return false;
        }
        Collection<Row> rows = system.rows();
        Optional<Row> forced = system.nextEquality();
        if (forced.isPresent()) {
            return solvable(List.of(forced.get()), rows);
        }
        // A variable that is bounded on one side only can satisfy all of its rows.
        Census census = new Census(rows, variables);
        while (census.hasFreeVariable() && rows.removeIf(census::hasFreeVariable)) {
            census = new Census(rows, variables);
        }
        int variable = census.cheapestVariable();
        return rows.isEmpty() || project(system.remove(variable), system, census.isExact(variable));
    }

    /** Solves an equality for one variable, by Euclid's algorithm on the columns, and substitutes it away. */
    private boolean eliminate(Row given, List<Row> equalities, List<Row> inequalities) {
        long divisor = given.slope().divisor();
        if (divisor == 0 || given.constant() % divisor != 0) {
            return divisor == 0 && given.constant() == 0;
        }
        Row equality = given.tightened();
        while (true) {
            int pivot = equality.slope().flattest();
            long coefficient = equality.coefficientOf(pivot);
            boolean solved = Math.abs(coefficient) == 1;
            Row change = solved ? equality : new Row(0, equality.slope().dividedWithout(pivot, coefficient));
            UnaryOperator<Row> substitute = row -> row.plusPer(pivot, solved ? -coefficient : -1, change);
            equalities.replaceAll(substitute);
            inequalities.replaceAll(substitute);
            if (solved) {
                return true;
            }
            spend(1);
            equality = substitute.apply(equality);
        }
    }

    /** Fourier-Motzkin elimination, made exact by the dark shadow and, between the shadows, by trying each plane. */
    private boolean project(Bounds bounds, Inequalities others, boolean exact) {
        spend(bounds.pairs());
        if (exact) {
            return solvableWith(bounds.shadow(false), others);
        }
        if (!solvableWith(bounds.shadow(false), new Inequalities(others))) {
            return false;
        }
        if (solvableWith(bounds.shadow(true), new Inequalities(others))) {
            return true;
        }
        List<Row> rows = new ArrayList<>(others.rows());
        rows.addAll(bounds.rows());
        long steepest = bounds.uppers().stream()
                .mapToLong(row -> -row.coefficientOf(bounds.variable()))
                .max()
                .orElseThrow();
        for (Row lower : bounds.lowers()) {
            long slope = lower.coefficientOf(bounds.variable());
            long planes = Math.floorDiv(Math.multiplyExact(steepest, slope) - slope - steepest, steepest);
            for (long offset = 0; offset <= planes; offset++) {
                spend(1);
                if (solvable(List.of(lower.minus(offset)), rows)) {
                    return true;
                }
            }
        }
        return false;
    }

    private void spend(long more) {
        steps += more;
        if (steps > STEP_BUDGET) {
            throw new ArithmeticException("step budget");
        }
    }
}
