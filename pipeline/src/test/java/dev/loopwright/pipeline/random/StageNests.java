package dev.loopwright.pipeline.random;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Stages over the same arrays, time steps, tables whose cells wait both ways, and recurrences along lines. Reaches and bounds are drawn
 * freely, so many of them only look as if they could be fused, tiled or skewed.
 */
final class StageNests {
    private static final String N = "(int)n";
    private static final String M = "(int)m";

    private final Dice dice;
    private final String counter;
    private final int rank;

    StageNests(Dice dice) {
        this.dice = dice;
        this.counter = dice.pick("int", "int", "long");
        this.rank = dice.chance(3) ? 1 : dice.chance(5) ? 3 : 2;
    }

    List<Statement> statements() {
        return switch (dice.below(11)) {
            case 0, 1 -> pipeline("c");
            case 2 -> throughLocalArray();
            case 3, 4, 5 -> steps();
            case 6, 7, 8 -> List.of(dice.chance(4) ? loop("r", "0", "2", table()) : table());
            default ->
                List.of(
                        dice.chance(2)
                                ? loop("r", "0", "2", lines("p", "1", N, M), lines("1", "p", M, N))
                                : lines("p", "1", N, M));
        };
    }

    private List<Statement> pipeline(String middle) {
        List<Statement> stages = new ArrayList<>(List.of(stage(middle, "a", dice.pick("a", "b"))));
        stages.add(Statement.line(dice.pick(";", ";", "t = t + 1;", "t = a[1];", "t = b[2 * p + 2];", "b[0] = t;")));
        stages.add(stage(dice.pick("b", "b", "a"), middle, dice.pick(middle, "a")));
        stages.addAll(dice.chance(2) ? List.of(stage(dice.pick("a", middle), "b", dice.pick("b", middle))) : List.of());
        stages.addAll(
                dice.chance(3)
                        ? List.of(overGrid(Statement.line("u += " + near(dice.pick("b", middle)) + ";")))
                        : List.of());
        return stages;
    }

    /** The first stage fills all that the second reads. */
    private List<Statement> throughLocalArray() {
        String read = "rows[(i + " + dice.below(3) + ") * m + j + " + dice.below(2) + "]";
        return List.of(Statement.block(
                "if (m < 40)",
                List.of(
                        Statement.line(dice.element() + " rows[40 * 40];"),
                        exactly(
                                "i",
                                N,
                                exactly(
                                        "j",
                                        M,
                                        Statement.line(
                                                "rows[i * m + j] = " + mix("a[i * p + j]", "a[i * p + j + 1]") + ";"))),
                        exactly(
                                "i",
                                N + " - 2",
                                exactly(
                                        "j",
                                        M + " - 1",
                                        Statement.line(dice.pick("a", "b") + "[i * p + j] = "
                                                + mix(read, "rows[i * m + j]") + ";"))))));
    }

    private List<Statement> steps() {
        String half = "2 * (m + 6) * (m + 6)";
        List<Statement> step = new ArrayList<>(
                switch (dice.below(5)) {
                    case 0 ->
                        List.of(
                                stage("to", "from", "from"),
                                Statement.line("{ void *old = from; from = to, to = old; }"));
                    case 1 ->
                        List.of(
                                Statement.line("from = a + r %% 2 * %s, to = a + (r + 1) %% 2 * %1$s;".formatted(half)),
                                stage("to", "from", "from"));
                    case 2 ->
                        List.of(stage("b", "a", "a"), overGrid(Statement.line(at("a", 0) + " = " + at("b", 0) + ";")));
                    case 3 -> List.of(stage("b", "a", "b"), stage("c", "a", "c"), stage("a", "b", "c"));
                    default -> List.of(stage("a", "a", dice.pick("a", "c")));
                });
        for (int extras = dice.below(3); extras > 0; extras--) {
            step.add(
                    dice.below(step.size() + 1),
                    switch (dice.below(6)) {
                        case 0 -> Statement.line("from[" + dice.pick("3", "2 * p + 3", "n / 2") + "] = c[r];");
                        case 1 -> Statement.line(dice.pick("t = t + 1;", "t = t + 1;", "u += a[p + 2];"));
                        case 2 ->
                            loop(
                                    "i",
                                    "0",
                                    N,
                                    Statement.line("a[i * p + 1] = "
                                            + dice.pick("t", "a[i * p + 2]", "a[i * p + m - 3]") + ";"));
                        case 3 ->
                            loop(
                                    "j",
                                    "0",
                                    M,
                                    Statement.line(
                                            "a[p + j] = " + dice.pick("t", "a[2 * p + j]", "a[n * p + j]") + ";"));
                        case 4 ->
                            loop(
                                    "i",
                                    "0",
                                    N,
                                    Statement.line("a[i * p] = a[i * p + 1], a[i * p + m - 1] = a[i * p + m - 2];"));
                        default -> Statement.line(";");
                    });
        }
        return List.of(
                Statement.line(dice.element() + " *from = a, *to = b;"),
                Statement.block(
                        "for (int r = 0; r < " + dice.pick("7", "shape->rows % 11", "shape->cols % 8") + "; r++)",
                        step),
                Statement.line("at = from == a;"));
    }

    private Statement stage(String target, String first, String second) {
        String value = mix(mix(near(first), near(first)), dice.pick(near(second), near(second), "t"));
        Statement store = Statement.line(at(target, 0) + " = " + value + ";");
        return overGrid(
                dice.chance(10) ? Statement.block("if (" + dice.isLarge(near(first)) + ")", List.of(store)) : store);
    }

    private Statement overGrid(Statement statement) {
        Statement nest = loop("j", "2", rank == 1 ? "3 * " + M : M + " - 2", statement);
        nest = rank == 3 ? loop("i", "2", "(int)n / 3", nest) : rank == 2 ? loop("i", "2", N, nest) : nest;
        return rank == 3 ? loop("h", "1", "shape->rows % 3 + 3", nest) : nest;
    }

    private String near(String array) {
        return at(array, dice.pick("0", "1", "1", "2").charAt(0) - '0');
    }

    private String at(String array, int reach) {
        String row = rank == 3
                ? "((h + " + within(Math.min(1, reach)) + ") * ((int)n / 3 + 3) + i + " + within(reach) + ")"
                : "(i + " + within(reach) + ")";
        return array + "[" + (rank == 1 ? "" : row + " * p + ") + "j + " + within(reach) + "]";
    }

    private int within(int reach) {
        return dice.chance(2) ? 0 : dice.below(2 * reach + 1) - reach;
    }

    private Statement table() {
        String here = "a[i * p + j]";
        Supplier<String> above = () -> "a[(i - " + dice.pick("1", "1", "1", "2") + ") * p + j + " + within(2) + "]";
        String left = dice.pick("a[i * p + j - 1]", "a[i * p + j - 1]", "a[i * p + j - 2]", "s");
        String other = dice.pick(
                above.get(), "(b[i] > b[j] ? b[j] : t)", "b[i * p + j]", "a[(i + 1) * p + j]", "a[i * p + j + 1]");
        List<Statement> cell = new ArrayList<>(
                switch (dice.below(6)) {
                    case 0 ->
                        List.of(
                                Statement.line("t = " + mix("c[j]", "c[j - 1]") + ";"),
                                Statement.line("c[j] = " + mix("t", dice.pick("s", "b[i * p + j]")) + ";"),
                                Statement.line("s = t;"));
                    case 1 ->
                        List.of(
                                Statement.line("s = " + mix(here, "b[i * p + j]") + ";"),
                                Statement.line(here + " = s;"),
                                spread("i * p + j + 1"),
                                spread("(i + 1) * p + j + " + within(1)),
                                spread("(i + 1) * p + j + " + within(2)));
                    case 2 ->
                        List.of(
                                Statement.line("c[i * p + j] = " + mix("c[i * p + j - 1]", above.get()) + ";"),
                                Statement.line(here + " = s = " + mix(mix("c[i * p + j]", left), other) + ";"));
                    default -> List.of(Statement.line(here + " = s = " + mix(mix(left, above.get()), other) + ";"));
                });
        cell.add(Statement.line(dice.pick(
                ";",
                ";",
                ";",
                "u += s;",
                "if (s > u) u = s;",
                "if (s > u) u = s, at = i * p + j;",
                "if (s >= u) u = s, at = j;",
                "if (" + dice.isLarge("s") + ") b[i * p + j] = s;")));
        return loop(
                "i",
                "2",
                N,
                Statement.line(dice.pick("s = b[i];", "s = 1;", "s = a[i * p + 1] = i;", ";")),
                loop("j", "2", dice.pick(M, M + " - 2"), cell.toArray(Statement[]::new)),
                Statement.line(dice.pick(";", ";", ";", "c[4 * p + i] = s;", "a[i * p + m - 1] = s;")));
    }

    private Statement spread(String place) {
        return Statement.line("a[%1$s] = %2$s;".formatted(place, mix("a[" + place + "]", "s")));
    }

    private Statement lines(String across, String along, String count, String length) {
        UnaryOperator<String> line = place -> "a[i * %s + (%s) * %s]".formatted(across, place, along);
        Statement forwards = loop(
                "j",
                "1",
                length,
                Statement.line("c[j] = s = " + mix(line.apply("j"), dice.pick("c[j - 1]", "c[j - 1]", "s", "c[j + 1]"))
                        + ";"));
        Statement backwards = Statement.block(
                "for (%s j = %s - 2; j >= 0; j--)".formatted(counter, length),
                List.of(Statement.line(line.apply("j") + " = "
                        + mix(dice.pick("c[j]", "c[j + 1]"), line.apply(dice.pick("j + 1", "j + 1", "j + 2"))) + ";")));
        return loop(
                "i",
                "0",
                count,
                Statement.line(dice.pick("c[0] = s = ", "c[0] = s = ", "c[0] = ", "s = ") + line.apply("0") + ";"),
                forwards,
                backwards);
    }

    /** Never more than the larger of the two, so that no float overflows. */
    private String mix(String left, String right) {
        return dice.chance(4)
                ? "LEAST(%s, %s)".formatted(left, right)
                : dice.isFloating() ? "(%s * 0.5f + %s * 0.4375f)".formatted(left, right) : dice.combine(left, right);
    }

    private Statement loop(String name, String from, String to, Statement... body) {
        return Statement.block(
                "for (%s %s = %s; %2$s < %s; %2$s++)"
                        .formatted(
                                counter,
                                name,
                                from + (dice.chance(8) ? " + 1" : ""),
                                to + (dice.chance(8) ? " - 1" : "")),
                List.of(body));
    }

    private Statement exactly(String name, String to, Statement body) {
        return Statement.block("for (%s %s = 0; %2$s < %s; %2$s++)".formatted(counter, name, to), List.of(body));
    }
}
