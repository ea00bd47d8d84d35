package dev.loopwright.pipeline.random;

import java.util.ArrayList;
import java.util.List;

/**
 * Factorizations, solves, tables and products among other work. Now and then a bound or a subscript is one off, or an
 * array is another, so that many of them only look as if they could be tiled.
 */
final class TriangularNests {
    private static final String N = "(int)n";

    private final Dice dice;
    private final String counter;
    private final String layout;

    TriangularNests(Dice dice) {
        this.dice = dice;
        this.counter = dice.pick("int", "int", "long");
        this.layout = dice.pick(
                "(%1$s) * p + %2$s",
                "(%1$s) * p + %2$s",
                "(%2$s) * p + %1$s",
                "(%2$s) * p + %1$s",
                "(n + 1 - (%1$s)) * p + (n + 1 - (%2$s))");
    }

    List<Statement> statements() {
        return List.of(
                switch (dice.below(14)) {
                    case 0, 1, 2 -> byDots();
                    case 3, 4 -> byRankOne();
                    case 5, 6 -> byRows();
                    case 7, 8 -> table();
                    case 9 -> oneVector();
                    case 10 -> orthogonalization();
                    case 11 -> workRow();
                    case 12 -> tensor();
                    default -> productWithExtras();
                });
    }

    private Statement byDots() {
        if (dice.chance(3)) {
            return loop(
                    "i",
                    "0",
                    N,
                    loop(
                            "j",
                            dice.pick("0", "i + 1"),
                            dice.chance(2) ? "i" : N,
                            dot("i", "j", dice.pick("0", "j"), "i")),
                    loop("j", "i", N, dot("j", "i", "0", "i")));
        } else if (dice.chance(3)) {
            return loop(
                    "i",
                    "0",
                    N,
                    loop("j", "0", "i", dot("i", "j", "0", "j")),
                    loop("j", "i", N, dot("i", "j", "0", "i")));
        }
        return dice.chance(2)
                ? loop(
                        "i",
                        "0",
                        N,
                        loop("j", "0", "i + 1", dot("i", "j", dice.pick("0", "0", "j"), dice.pick("j", "j", "i"))))
                : loop(
                        "j",
                        "0",
                        N,
                        scale("j", "j", "j"),
                        loop("i", "j + 1", N, dot("i", "j", dice.pick("0", "j"), dice.pick("j", "i"))));
    }

    /** The same text each time, so that the two sums of a nest often share their step. */
    private Statement[] dot(String row, String column, String from, String to) {
        Dice same = dice.chance(4) ? dice : new Dice(layout.length() + counter.length());
        String left = at(same.chance(5) ? "b" : "a", row, "k");
        String right = same.chance(3) ? at("a", column, "k") : at("a", "k", column);
        String cell = at("a", row, column);
        if (dice.chance(4)) {
            return new Statement[] {loop("k", from, to, step(cell, left, right)), scale(row, column, column)};
        }
        String divided = dice.combine("s", at("a", column, column));
        return new Statement[] {
            Statement.line("s = " + dice.pick("0", cell, cell, at("b", row, column)) + ";"),
            loop("k", from, to, step("s", left, right)),
            Statement.line(dice.pick(
                    cell + " = s;",
                    cell + " = " + dice.combine("s", cell) + ";",
                    cell + " = " + divided + ";",
                    "if (i == j) %1$s = sqrt(s + 1.0); else %1$s = %2$s;".formatted(cell, divided),
                    at("c", column, row) + " = " + cell + " = s;"))
        };
    }

    private Statement byRankOne() {
        Statement update = loop(
                "j",
                dice.pick("k + 1", "k + 1", "i"),
                dice.pick(N, N, "i + 1"),
                step(at("a", "i", "j"), at("a", "i", "k"), dice.chance(3) ? at("a", "j", "k") : at("a", "k", "j")));
        Statement side =
                Statement.line("c[i] = " + dice.combine("c[i]", dice.combine(at("a", "i", "k"), "c[k]")) + ";");
        return dice.chance(2)
                ? loop(
                        "k",
                        "0",
                        N,
                        maybe(scale("k", "k", "k")),
                        loop("i", "k + 1", N, scale("i", "k", "k")),
                        loop("i", "k + 1", N, update))
                : loop("k", "0", N, loop("i", "k + 1", N, scale("i", "k", "k"), update, maybe(side)));
    }

    private Statement byRows() {
        boolean lower = dice.chance(2);
        String from = lower ? "0" : dice.pick("k + 1", "i", "0");
        Statement first = loop(
                "j",
                "0",
                lower ? "i + 1" : N,
                Statement.line(at("a", "i", "j") + " = " + dice.pick("i == j", at("b", "i", "j")) + ";"));
        Statement update = loop(
                "j",
                from,
                lower ? "k + 1" : N,
                step(
                        at("a", "i", "j"),
                        dice.pick(at("b", "i", "k"), at("a", "i", "k"), at("a", "k", "i")),
                        at("a", "k", "j")));
        return loop(
                "i",
                "0",
                N,
                maybe(first),
                loop("k", dice.pick("0", "0", "0", "(i > 9 ? i - 9 : 0)"), "i", maybe(scale("i", "k", "k")), update),
                maybe(loop("j", lower ? "0" : "i + 1", lower ? "i" : N, scale("i", "j", "i"))));
    }

    private Statement table() {
        String term = "(" + at("a", "i", "k") + " + " + at("a", "k + 1", "j") + dice.pick("", " + (b[j] + c[i])") + ")"
                + (dice.isFloating() ? " * 0.001f" : "");
        String step = dice.pick("s += %s;", "t = %s; if (t < s) s = t;", "t = %s; s = s > t ? s : t;")
                .formatted(term);
        Statement[] cell = {
            Statement.line("s = " + dice.pick("99", at("a", "i + 1", "j"), at("b", "i", "j")) + ";"),
            loop("k", dice.pick("i", "i + 1"), "j", Statement.line(step)),
            Statement.line(at("a", "i", "j") + " = s;")
        };
        return switch (dice.below(3)) {
            case 0 ->
                loop(
                        "l",
                        "1",
                        N,
                        Statement.block(
                                "for (%s i = 0, j = l; j < %s; i++, j++)".formatted(counter, N), List.of(cell)));
            case 1 -> downwards("i", N, loop("j", "i + 1", N, cell));
            default -> loop("j", "0", N, downwards("i", "j", cell));
        };
    }

    private Statement oneVector() {
        Statement step = step("s", at("a", "i", "k"), "c[k]");
        Statement start = Statement.line("s = " + dice.pick("b[i]", "c[i]") + ";");
        Statement end = Statement.line("c[i] = " + dice.combine("s", at("a", "i", "i")) + ";");
        return switch (dice.below(4)) {
            case 0 -> downwards("i", N, start, loop("k", "i + 1", N, step), end);
            case 1 ->
                loop(
                        "k",
                        "0",
                        N,
                        Statement.line("c[k] = " + dice.combine("c[k]", "b[k]") + ";"),
                        loop("i", "k + 1", N, step("c[i]", at("a", "i", "k"), "c[k]")));
            default -> loop("i", "0", N, start, loop("k", "0", "i", step), end);
        };
    }

    private Statement orthogonalization() {
        String own = "a[k * p + i" + off() + "]";
        String earlier = "a[k * p + j" + off() + "]";
        return loop(
                "i",
                "0",
                N,
                maybe(Statement.line("c[i] = b[i];")),
                loop(
                        "j",
                        dice.pick("0", "0", "2"),
                        "i",
                        Statement.line("s = 0;"),
                        loop("k", "0", "(int)m", step("s", earlier, "a[k * p + i]")),
                        loop("k", "0", "(int)m", step(own, "s", earlier)),
                        maybe(Statement.line("b[j * p + i] = s;"))),
                Statement.line("t = 1;"),
                loop("k", "0", "(int)m", step("t", own, own)),
                loop("k", "0", "(int)m", Statement.line(own + " = " + dice.combine(own, "t") + ";")));
    }

    private Statement workRow() {
        return loop(
                "i",
                "0",
                "(int)m",
                loop(
                        "j",
                        "0",
                        N,
                        maybe(Statement.line("c[j] = 0;")),
                        loop("k", "0", N, step("c[j" + off() + "]", "a[i * p + k]", "b[k * p + j]"))),
                loop(
                        "j",
                        "0",
                        N,
                        Statement.line(
                                "a[i * p + j] = " + dice.pick("c[j]", "c[j]", "c[n - 1 - j]", "c[j + 1]") + ";")));
    }

    private Statement tensor() {
        String cell = dice.pick("c[(l * p + i) * p + j]", "c[(i * 3 + l) * p + j]", "c[(j * p + i) * 3 + l]");
        String left = dice.pick("a[(l * p + i) * p + k]", "a[(k * p + i) * 3 + l]");
        List<String> order = new ArrayList<>(List.of("i", "j", "k", "l"));
        Statement nest = step(cell, left, dice.pick("b[k * p + j]", "b[j * p + k]"));
        while (!order.isEmpty()) {
            String next = order.remove(dice.below(order.size()));
            nest = loop(next, "0", next.equals("l") ? "2" : N, nest);
        }
        return nest;
    }

    private Statement productWithExtras() {
        return loop(
                "i",
                "0",
                N,
                Statement.line("t = 0;"),
                loop(
                        "j",
                        "0",
                        N,
                        Statement.line("s = b[j];"),
                        loop("k", "0", "(int)m", step("s", "a[i * p + k]", "b[k * p + j]")),
                        maybe(loop("k", "0", N, step("s", "b[i * p + k]", "a[k * p + j]"))),
                        Statement.line(dice.pick("c[2 * (i * p + j)]", "c[j * p + i]", "c[i * p + j]") + " = s;"),
                        Statement.line("t += s;")),
                Statement.line("c[3 * (m + 6) * (m + 6) + i] = t;"));
    }

    private Statement step(String sum, String left, String right) {
        return Statement.line(sum + (dice.isFloating() ? " += 0.001f * " : " -= 1u * ") + left + " * " + right + ";");
    }

    private Statement scale(String row, String column, String pivot) {
        return Statement.line(
                at("a", row, column) + " = " + dice.combine(at("a", row, column), at("a", pivot, pivot)) + ";");
    }

    private Statement maybe(Statement statement) {
        return dice.chance(3) ? Statement.line(";") : statement;
    }

    private String at(String array, String row, String column) {
        return array + "[" + layout.formatted(row + off(), column + off()) + "]";
    }

    private String off() {
        return dice.chance(40) ? " + 1" : "";
    }

    private Statement loop(String name, String from, String to, Statement... body) {
        return Statement.block(
                "for (%s %s = %s; %2$s < %s; %2$s++)"
                        .formatted(
                                counter,
                                name,
                                from + (dice.chance(20) ? " + 1" : ""),
                                to + (dice.chance(20) ? " - 1" : "")),
                List.of(body));
    }

    private Statement downwards(String name, String end, Statement... body) {
        return Statement.block("for (%s %s = %s - 1; %2$s >= 0; %2$s--)".formatted(counter, name, end), List.of(body));
    }
}
