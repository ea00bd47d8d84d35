package dev.loopwright.analysis.solve;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** Eliminates unwanted variables from inequalities, wherever that is exact over the integers and adds no rows. */
final class Projection {
    private static final List<Row> IMPOSSIBLE = List.of(Row.of(-1));

    private final int variables;
    private final BitSet kept;
    private final Inequalities system = new Inequalities();

    private Projection(int variables, BitSet kept) {
        this.variables = variables;
        this.kept = kept;
    }

    /** Rows that allow the same values of the {@code kept} variables as {@code nonNegative} does. */
    static List<Row> onto(BitSet kept, int variables, List<Row> nonNegative) {
        try {
            return new Projection(variables, kept).of(nonNegative);
        } catch (ArithmeticException outOfRange) {
            return nonNegative;
        }
    }

    private List<Row> of(List<Row> rows) {
        Optional<List<Row>> added = Optional.of(rows);
        while (added.isPresent()) {
            if (!system.addAll(added.get())) {
                return IMPOSSIBLE;
            }
            added = substitute().or(this::eliminate);
        }
        return List.copyOf(system.rows());
    }

    /** Takes out the rows of a variable that an equality gives, and returns them with its value put in. */
    private Optional<List<Row>> substitute() {
        for (Optional<Row> next = system.nextEquality(); next.isPresent(); next = system.nextEquality()) {
            Row equality = next.get();
            for (int i = 0; i < equality.slope().size(); i++) {
                int variable = equality.slope().variableAt(i);
                long coefficient = equality.slope().coefficientAt(i);
                if (!kept.get(variable) && Math.abs(coefficient) == 1) {
                    List<Row> rows = system.remove(variable).rows();
                    rows.replaceAll(row -> row.plusPer(variable, -coefficient, equality));
                    return Optional.of(rows);
                }
            }
        }
        return Optional.empty();
    }

    /** Takes out the rows of a variable, and returns what they say of the others. */
    private Optional<List<Row>> eliminate() {
        Census census = new Census(system.rows(), variables);
        for (int variable = variables; variable > 0; variable--) {
            if (!kept.get(variable) && census.isExact(variable) && census.goesWithoutGrowth(variable)) {
                return Optional.of(system.remove(variable).shadow(false));
            }
        }
        return Optional.empty();
    }
}
