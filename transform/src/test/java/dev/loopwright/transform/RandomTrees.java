package dev.loopwright.transform;

import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Texts of small nests whose accesses often depend on each other. */
final class RandomTrees {
    private final Random random;

    RandomTrees(long seed) {
        this.random = new Random(new SplittableRandom(seed).nextLong());
    }

    int below(int limit) {
        return random.nextInt(limit);
    }

    String pick(String... choices) {
        return choices[below(choices.length)];
    }

    String rows() {
        return "for (i = %s; i < n; i++) ".formatted(pick("0", "0", "1"));
    }

    /** Some of these make a triangle with {@link #rows}. */
    String lanes() {
        return pick(
                "for (j = 0; j < m; j++) ",
                "for (j = 0; j < m; j++) ",
                "for (j = 0; j < m; j++) ",
                "for (j = 0; j < i + 1; j++) ",
                "for (j = i; j < m; j++) ");
    }

    String cell(String array, String row, String column) {
        return "%s[64*%s + %s + %d]".formatted(array, row, column, 64 * (1 + shift()) + 1 + shift());
    }

    private int shift() {
        return below(3) == 0 ? below(3) - 1 : 0;
    }

    String statement(String row, String column) {
        String store = "%s = %s * %s;"
                .formatted(
                        cell(pick("a", "a", "b"), row, column),
                        cell(pick("a", "b", "c"), row, column),
                        pick(cell("c", column, row), cell("a", row, column), "c[0]"));
        return below(5) == 0 ? "if (%s > 0.0) { %s }".formatted(cell(pick("a", "c"), row, column), store) : store;
    }

    String statements(String row, String column) {
        return Stream.generate(() -> statement(row, column))
                .limit(1 + below(2))
                .collect(Collectors.joining(" ", "{ ", " }"));
    }

    String band() {
        return rows() + lanes() + statements("i", "j");
    }

    /** Rows and lanes around a sum in a scalar. */
    String product() {
        String steps = pick(
                "for (k = 0; k < p; k++)",
                "for (k = 0; k < p; k++)",
                "for (k = 0; k < i; k++)",
                "for (k = i; k < p; k++)");
        return rows()
                + lanes()
                + "{ float s = %s; %s s = s + %s * %s; %s = s; }"
                        .formatted(
                                pick("0.0", cell("a", "i", "j")),
                                steps,
                                cell("b", "i", "k"),
                                cell(pick("a", "c", "c"), "k", "j"),
                                cell("a", "i", "j"));
    }
}
