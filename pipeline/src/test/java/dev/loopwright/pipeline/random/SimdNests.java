package dev.loopwright.pipeline.random;

import java.util.List;

/** Nests under {@code omp simd}. Each keeps its promise, as long as its arrays are apart and its rows whole. */
final class SimdNests {
    private static final String COLUMNS = "for (int i = 0; i < m; i++)";
    private static final String ROWS = "for (int j = 0; j < n; j++)";

    private final Dice dice;

    SimdNests(Dice dice) {
        this.dice = dice;
    }

    List<Statement> statements() {
        return switch (dice.below(dice.isFloating() ? 3 : 4)) {
            case 0 -> List.of(Statement.block("#pragma omp simd private(table)\n" + COLUMNS, throughTable()));
            case 1 -> List.of(Statement.block("#pragma omp simd\n" + COLUMNS, throughOwnTable()));
            case 2 -> List.of(independentColumns());
            default -> arrayReduction();
        };
    }

    /** Each column fills a table of its own and reads it back, at places that only the data tell. */
    private List<Statement> throughTable() {
        String slot = "table[" + dice.pick("((uint8_t *)b)[j] & 15", "j * j & 15", "j & 15") + "]";
        // One statement, since the second loop is undefined without the first.
        return List.of(Statement.line(ROWS + " " + slot + " = " + dice.combine("b[j * p + i]", "3") + "; " + ROWS
                + " a[j * p + i] " + dice.pick("=", "+=") + " " + slot + ";"));
    }

    private List<Statement> throughOwnTable() {
        return List.of(
                Statement.line(dice.element() + " table[16];"), throughTable().get(0));
    }

    private Statement independentColumns() {
        Statement step = Statement.line("a[(j + 1) * p + i] = "
                + dice.combine("a[j * p + i]", dice.pick("b[j * p + i]", "b[((uint8_t *)c)[j] & 15]")) + ";");
        return dice.chance(2)
                ? Statement.block("#pragma omp simd\n" + COLUMNS, List.of(Statement.block(ROWS, List.of(step))))
                : Statement.block(ROWS, List.of(Statement.block("#pragma omp simd\n" + COLUMNS, List.of(step))));
    }

    private List<Statement> arrayReduction() {
        Statement count = Statement.line("c[b[j * p + i] & 15] += " + dice.pick("1", "a[j * p + i]") + ";");
        String pragma = "#pragma omp simd reduction(+ : c[:" + dice.pick("16", "m + 16") + "])\n";
        return List.of(
                dice.chance(2)
                        ? Statement.block(pragma + COLUMNS, List.of(Statement.block(ROWS, List.of(count))))
                        : Statement.block(ROWS, List.of(Statement.block(pragma + COLUMNS, List.of(count)))));
    }
}
