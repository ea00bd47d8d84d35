package dev.loopwright.analysis.solve;

import java.util.ArrayList;
import java.util.List;

/**
 * Inequalities of which at least one holds.
 *
 * @param extreme the variable of the minimum or maximum that the cases hold to one of its arguments, or 0
 * @param sign 1 for a maximum, -1 for a minimum
 */
record Choice(List<Row> cases, int extreme, int sign) {
    private static final int MOST_CASE_SPLITS = 4;

    static Choice between(List<Row> cases) {
        return new Choice(cases, 0, 0);
    }

    /** The choices worth a case split. The question is added last, so its own come first. */
    static List<Choice> deciding(List<Choice> choices, List<Row> zero, List<Row> nonNegative) {
        List<Choice> deciding = new ArrayList<>();
        for (int i = choices.size() - 1; i >= 0 && deciding.size() < MOST_CASE_SPLITS; i--) {
            if (choices.get(i).matters(zero, nonNegative, deciding)) {
                deciding.add(choices.get(i));
            }
        }
        return deciding;
    }

    /** A minimum that no row wants smaller, as in a loop's upper bound, reaches one of its arguments unforced. */
    private boolean matters(List<Row> zero, List<Row> nonNegative, List<Choice> later) {
        // Its definition has one such row for each argument.
        if (extreme == 0 || pulling(nonNegative) > cases.size()) {
            return true;
        }
        return zero.stream().anyMatch(row -> row.coefficientOf(extreme) != 0)
                || later.stream().anyMatch(choice -> pulling(choice.cases) > 0);
    }

    /** How many of the inequalities gain if the extreme moves away from its arguments. */
    private int pulling(List<Row> rows) {
        int count = 0;
        for (Row row : rows) {
            count += Long.signum(row.coefficientOf(extreme)) == sign ? 1 : 0;
        }
        return count;
    }
}
