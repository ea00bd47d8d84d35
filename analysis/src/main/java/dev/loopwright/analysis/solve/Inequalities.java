package dev.loopwright.analysis.solve;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Rows that are at least zero, of which only the tightest for each slope is kept. */
final class Inequalities {
    private final Map<Slope, Row> tightest;
    private final List<Row> forced = new ArrayList<>();

    Inequalities() {
        this.tightest = new LinkedHashMap<>(64);
    }

    Inequalities(Inequalities other) {
        this.tightest = new LinkedHashMap<>(other.tightest);
    }

    /** A view, from which rows may be removed. */
    Collection<Row> rows() {
        return tightest.values();
    }

    /** False if a row contradicts itself or its opposite. */
    boolean addAll(List<Row> added) {
        for (Row given : added) {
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
                } else if (gap == 0) {
                    forced.add(row);
                }
            }
        }
        return true;
    }

    /** A row that its opposite forces to be zero, and that no earlier call gave. */
    Optional<Row> nextEquality() {
        while (!forced.isEmpty()) {
            Row row = forced.remove(forced.size() - 1);
            if (tightest.containsKey(row.slope())) {
                return Optional.of(row);
            }
        }
        return Optional.empty();
    }

    /** Takes out the rows that hold the variable. */
    Bounds remove(int variable) {
        List<Row> lowers = new ArrayList<>();
        List<Row> uppers = new ArrayList<>();
        for (Iterator<Row> each = rows().iterator(); each.hasNext(); ) {
            Row row = each.next();
            long coefficient = row.coefficientOf(variable);
            if (coefficient != 0) {
                (coefficient > 0 ? lowers : uppers).add(row);
                each.remove();
            }
        }
        return new Bounds(variable, lowers, uppers);
    }
}
