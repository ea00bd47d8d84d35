package dev.loopwright.analysis.solve;

import java.util.Collection;

/** How each variable of some inequalities is bounded from below and from above. */
final class Census {
    /** More than the rows that any exact elimination within the budget makes. */
    private static final int INEXACT_COST = 20_000;

    private final int[] lowers;
    private final int[] uppers;
    private final boolean[] steepLower;
    private final boolean[] steepUpper;

    Census(Collection<Row> rows, int variables) {
        lowers = new int[variables + 1];
        uppers = new int[variables + 1];
        steepLower = new boolean[variables + 1];
        steepUpper = new boolean[variables + 1];
        for (Row row : rows) {
            Slope slope = row.slope();
            for (int i = 0; i < slope.size(); i++) {
                int variable = slope.variableAt(i);
                long coefficient = slope.coefficientAt(i);
                (coefficient > 0 ? lowers : uppers)[variable]++;
                steepLower[variable] |= coefficient > 1;
                steepUpper[variable] |= coefficient < -1;
            }
        }
    }

    boolean hasFreeVariable() {
        for (int variable = 1; variable < lowers.length; variable++) {
            if ((lowers[variable] == 0) != (uppers[variable] == 0)) {
                return true;
            }
        }
        return false;
    }

    boolean hasFreeVariable(Row row) {
        Slope slope = row.slope();
        for (int i = 0; i < slope.size(); i++) {
            if (lowers[slope.variableAt(i)] == 0 || uppers[slope.variableAt(i)] == 0) {
                return true;
            }
        }
        return false;
    }

    /** Whether eliminating the variable over the reals is also right over the integers. */
    boolean isExact(int variable) {
        return !steepLower[variable] || !steepUpper[variable];
    }

    /** Whether the variable occurs, and eliminating it makes no more rows than it takes. */
    boolean goesWithoutGrowth(int variable) {
        int rows = lowers[variable] + uppers[variable];
        return rows > 0 && (long) lowers[variable] * uppers[variable] <= rows;
    }

    /** Prefers a variable whose elimination is exact, then one that makes few new rows. */
    int cheapestVariable() {
        int best = 0;
        long bestCost = Long.MAX_VALUE;
        for (int variable = 1; variable < lowers.length; variable++) {
            long pairs = (long) lowers[variable] * uppers[variable];
            long cost = pairs + (isExact(variable) ? 0 : INEXACT_COST);
            if (pairs > 0 && cost < bestCost) {
                best = variable;
                bestCost = cost;
            }
        }
        return best;
    }
}
