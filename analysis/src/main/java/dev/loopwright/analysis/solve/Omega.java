package dev.loopwright.analysis.solve;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Decides whether linear constraints have an integer solution, after Pugh, "The Omega test" (1991). Past its step
 * budget, or on overflow, the answer is "may".
 */
final class Omega {
    private static final int STEP_BUDGET = 20_000;

    private final int variables;
    private int steps;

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
        return solvableWith(inequalities, new LinkedHashMap<>(inequalities.size() * 2));
    }

    /** Uses up {@code tightest}, which holds the tightest inequality so far for each slope. */
    private boolean solvableWith(List<Row> added, Map<Slope, Row> tightest) {
        Row forced = null;
        for (Row given : added) {
            spend();
            Row row = given.tightened();
            if (row.slope().size() == 0) {
                if (row.constant() < 0) {
                    return false;
                }
            } else if (tightest.merge(row.slope(), row, Row::tighter).constant() == row.constant()) {
                Row opposite = tightest.get(row.slope().negated());
                long gap = opposite == null ? 1 : Math.addExact(row.constant(), opposite.constant());
                if (gap < 0) {
                    return false;
                }
                forced = gap == 0 ? row : forced;
            }
        }
        Collection<Row> rows = tightest.values();
        if (forced != null) {
            return solvable(List.of(forced), rows);
        }
        // A variable that is bounded on one side only can satisfy all of its rows.
        Census census = new Census(rows, variables);
        while (census.hasFreeVariable() && rows.removeIf(census::hasFreeVariable)) {
            census = new Census(rows, variables);
        }
        int variable = census.cheapestVariable();
        return rows.isEmpty() || project(tightest, variable, census.isExact(variable));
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
            spend();
            equality = substitute.apply(equality);
        }
    }

    /** Fourier-Motzkin elimination, made exact by the dark shadow and, between the shadows, by trying each plane. */
    private boolean project(Map<Slope, Row> tightest, int variable, boolean exact) {
        List<Row> lowers = new ArrayList<>();
        List<Row> uppers = new ArrayList<>();
        for (Iterator<Row> each = tightest.values().iterator(); each.hasNext(); ) {
            Row row = each.next();
            long coefficient = row.slope().coefficientOf(variable);
            if (coefficient != 0) {
                (coefficient > 0 ? lowers : uppers).add(row);
                each.remove();
            }
        }
        if (exact) {
            return solvableWith(shadow(lowers, uppers, variable, false), tightest);
        }
        if (!solvableWith(shadow(lowers, uppers, variable, false), new LinkedHashMap<>(tightest))) {
            return false;
        }
        if (solvableWith(shadow(lowers, uppers, variable, true), new LinkedHashMap<>(tightest))) {
            return true;
        }
        List<Row> rows = Stream.of(tightest.values(), lowers, uppers)
                .flatMap(Collection::stream)
                .toList();
        long steepest = uppers.stream()
                .mapToLong(row -> -row.coefficientOf(variable))
                .max()
                .orElseThrow();
        for (Row lower : lowers) {
            long slope = lower.coefficientOf(variable);
            long planes = Math.floorDiv(Math.multiplyExact(steepest, slope) - slope - steepest, steepest);
            for (long offset = 0; offset <= planes; offset++) {
                spend();
                if (solvable(List.of(lower.minus(offset)), rows)) {
                    return true;
                }
            }
        }
        return false;
    }

    private List<Row> shadow(List<Row> lowers, List<Row> uppers, int variable, boolean dark) {
        List<Row> shadow = new ArrayList<>();
        for (Row lower : lowers) {
            long rise = lower.coefficientOf(variable);
            for (Row upper : uppers) {
                spend();
                long fall = -upper.coefficientOf(variable);
                Row row = lower.combined(fall, rise, upper);
                shadow.add(dark ? row.minus(Math.multiplyExact(rise - 1, fall - 1)) : row);
            }
        }
        return shadow;
    }

    private void spend() {
        if (++steps > STEP_BUDGET) {
            throw new ArithmeticException("step budget");
        }
    }
}
