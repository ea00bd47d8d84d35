package dev.loopwright.analysis.solve;

import java.util.ArrayList;
import java.util.List;

/** The inequalities that bound one variable from below and from above. */
record Bounds(int variable, List<Row> lowers, List<Row> uppers) {
    List<Row> rows() {
        List<Row> rows = new ArrayList<>(lowers);
        rows.addAll(uppers);
        return rows;
    }

    long pairs() {
        return (long) lowers.size() * uppers.size();
    }

    /** Where the other variables leave room for a real value of this one, or, if {@code dark}, surely for an integer. */
    List<Row> shadow(boolean dark) {
        List<Row> shadow = new ArrayList<>();
        for (Row lower : lowers) {
            long rise = lower.coefficientOf(variable);
            for (Row upper : uppers) {
                long fall = -upper.coefficientOf(variable);
                Row row = lower.combined(fall, rise, upper);
                shadow.add(dark ? row.minus(Math.multiplyExact(rise - 1, fall - 1)) : row);
            }
        }
        return shadow;
    }
}
