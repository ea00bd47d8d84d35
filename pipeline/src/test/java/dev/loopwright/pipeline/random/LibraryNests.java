package dev.loopwright.pipeline.random;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Nests as libraries have them, each kind with near twins that must be refused or must fall back. */
final class LibraryNests {
    private static final String ROWS = "for (int i = 0; i < n; i++)";
    private static final String COLUMNS = "for (int j = 0; j < m; j++)";
    private static final String STEPS = "for (int k = 0; k < n; k++)";

    private final Dice dice;

    LibraryNests(Dice dice) {
        this.dice = dice;
    }

    List<Statement> statements() {
        return switch (dice.below(11)) {
            // QEMU 7 cannot run the vector instruction that turns a float into an integer.
            case 0, 9 -> dice.isFloating() ? calls() : options();
            case 1, 2 -> rowPointers();
            case 3 -> handTiles();
            case 4 -> localBlock();
            case 5 -> options();
            case 6 -> window();
            case 7 -> wrapAround();
            case 10 -> unrolled();
            default -> collapsed();
        };
    }

    private static Statement block(String header, Statement... body) {
        return Statement.block(header, List.of(body));
    }

    private static Statement line(String text) {
        return Statement.line(text);
    }

    private String term(String left, String right) {
        return dice.isFloating() ? left + " * " + right : dice.combine(left, right);
    }

    /** Some arguments are out of their function's domain or range, so {@code errno} tells which call failed last. */
    private String call(String value) {
        String call = dice.pick(
                        "sqrt(%s)",
                        "sqrtf(%s - 1.0f)",
                        "sqrt(%s - 9.0)",
                        "expf(%s * 70.0f)",
                        "tanhf(%s)",
                        "log(%s - 1.0)",
                        "sqrtf(n - 20.0f) + 0 * %s",
                        "exp(n * 30.0) + %s")
                .formatted(value);
        // The sign of a NaN is not defined.
        return "tame(" + call + ")";
    }

    private List<Statement> calls() {
        Statement nest = switch (dice.below(4)) {
            case 0 ->
                block(
                        ROWS,
                        block(
                                COLUMNS,
                                line("s = b[j];"),
                                block(STEPS, line("s += " + term("a[i * p + k]", "b[k * p + j]") + ";")),
                                line(dice.pick("", "", "if (s > u) u = s;", "t = c[i * p + j];")),
                                line("c[i * p + j] = " + call("s") + dice.pick("", " + t", " + " + call("b[j]"))
                                        + ";")));
            case 1 ->
                block(
                        COLUMNS,
                        line("a[j] = " + call("b[j]") + ";"),
                        line("c[j] = " + dice.pick(call("a[j]"), call("a[j + 1]"), "b[j] + 1", "errno") + ";"));
            case 2 ->
                block(
                        COLUMNS,
                        block(
                                ROWS,
                                line(dice.pick("", "if (b[j] > 1) ") + "a[i * p + j] = " + call("b[i * p + j]") + ";"),
                                line(dice.pick("", "", "errno = 0;"))));
            default ->
                block(
                        ROWS,
                        block(
                                COLUMNS,
                                line("keep(" + dice.pick("i * m + j", "(long)a[i * m + j]", "j") + ");"),
                                line("a[i * m + j + 1] += 1;")));
        };
        return List.of(line("errno = 0;"), nest, line("at = errno;"));
    }

    /** At odd sizes, two rows are one, or overlap, or lie in the other table. */
    private List<Statement> rowPointers() {
        String clash = dice.pick(
                "x[n / 2] = x[0];",
                "x[n - 1] = x[0] + m - 1;",
                "y[n - 1] = x[n / 2] + 1;",
                "x[n / 2] = c;",
                "y[0] = y[n - 1];");
        Statement tables = line(
                "%s *x[n + 1], *y[n + 1]; for (int i = 0; i < n; i++) x[i] = a + (i * 131 %% n) * m, y[i] = b + (n - 1 - i) * m; if (n %% 2) %s"
                        .formatted(dice.element(), clash));
        Statement nest = switch (dice.below(5)) {
            case 0 ->
                block(
                        ROWS,
                        block(
                                COLUMNS,
                                line(dice.pick("x[i][j] = 0;", "")),
                                block(
                                        dice.pick(STEPS, "for (int k = 0; k < i; k++)"),
                                        line("x[i][j] += "
                                                + term(
                                                        dice.pick("y[i][k]", "c[k]", "y[k][i]"),
                                                        dice.pick("y[k][j]", "y[k][j]", "x[k][j]"))
                                                + (dice.isFloating() ? " * 0.01f;" : ";")))));
            case 1 ->
                block(
                        COLUMNS,
                        line("s = " + dice.pick("c[j]", "1") + ";"),
                        block(
                                "for (int i = 1; i < n; i++)",
                                line("s = " + dice.combine("s", dice.pick("y[i][j]", "x[i - 1][j]")) + ";"),
                                line("x[i][j] = s;")),
                        line(dice.pick("", "c[j] = s;")));
            case 2 ->
                block(
                        ROWS,
                        block(
                                dice.pick("for (int j = 0; j < n; j++)", "for (int j = i + 1; j < n; j++)"),
                                line("x[j][i] = " + dice.combine("y[i][j]", dice.pick("y[j][i]", "x[i][j]")) + ";")));
            case 3 -> line("if (n > 2) y[1] = 0; " + COLUMNS + " " + ROWS + " if (y[i]) x[i][j] += y[i][j];");
            default ->
                block(
                        COLUMNS,
                        block(
                                ROWS,
                                line("if (i + 1 < n) x[i][j] += y[i + 1][j];"),
                                line(dice.pick("", "if (j == 1) x[i] = y[i];"))));
        };
        // The nest is undefined without its tables.
        return List.of(line("{ " + tables.text() + "\n" + Statement.print(List.of(nest), "    ") + "}"));
    }

    private List<Statement> handTiles() {
        String size = dice.pick("(int)(n / 3 + 1)", "8", "shape->cols / 4 + 1");
        String end = dice.pick("0", "0", "0", "1");
        Statement work = line("c[i * p + j] += "
                + term("a[i * p + k]", dice.pick("b[k * p + j]", "b[k * p + j]", "b[j * p + k]", "c[k * p + j + 1]"))
                + (dice.isFloating() ? " * 0.01f;" : ";"));
        Statement nest = block("for (int k = kk; k < LEAST(kk + z, (int)n); k++)", work);
        nest = block(
                "for (int i = ii; i < LEAST(ii + z, (int)n); i++)",
                block("for (int j = jj; j < LEAST(jj + z + " + end + ", (int)m); j++)", nest));
        for (String counter : dice.pick("k j i", "j k i", "i j k").split(" ", -1)) {
            nest = block(
                    "for (int %1$s%1$s = 0; %1$s%1$s < (int)%2$s; %1$s%1$s += z)"
                            .formatted(counter, counter.equals("j") ? "m" : "n"),
                    nest);
        }
        return List.of(block("for (int z = " + size + ", once = 1; once; once = 0)", nest));
    }

    private List<Statement> localBlock() {
        String each = "for (int r = 0; r < BLOCK; r++) ";
        String array = dice.element() + " sums[BLOCK]; " + each + "sums[r] = 0; ";
        String work = STEPS + each + "sums[r] += " + term("a[(i + r) * p + k]", "b[j * p + k]") + "; " + each
                + "c[(i + r) * p + j] = sums[" + dice.pick("r", "r", "BLOCK - 1 - r", "j % BLOCK") + "];";
        String loops = "for (int i = 0; i < (int)n; i += BLOCK) " + COLUMNS;
        return List.of(line("{ const int BLOCK = " + dice.pick("2", "3", "4") + "; "
                + (dice.chance(4) ? array + loops + " { " : loops + " { " + array) + work + " } }"));
    }

    /** The copies may be out of order, or differ from the loop for the rest. */
    private List<Statement> unrolled() {
        String step = dice.pick(
                "s += " + term("a[i * p + K]", "b[K * p + j]") + ";",
                "a[K + 1] = " + dice.combine(dice.pick("a[K]", "b[K]"), "s") + ";");
        String copies = dice.pick("012", "012", "012", "021", "011")
                .chars()
                .mapToObj(digit -> step.replace("K", "(k + " + (char) digit + ")"))
                .collect(Collectors.joining(" "));
        return List.of(block(
                ROWS,
                block(
                        COLUMNS,
                        line(
                                "{ int k = %s; s = 1; for (; k + 3 <= (int)n; k += 3) { %s } for (k += %s; k < (int)n; k++) %s }"
                                        .formatted(
                                                dice.pick("0", "1"),
                                                copies,
                                                dice.pick("0", "0", "0", "1"),
                                                step.replace("K", "k"))),
                        line("c[i * p + j] = s;"))));
    }

    private List<Statement> options() {
        String option = dice.pick("n % 4 > 1", "shape->limit > n", "depth", "b[0] > 1");
        Statement side =
                line("if (" + option + ") " + dice.pick("c[n * p + m + i] += s;", "c[i] += s;", "u += s;", "s += 1;"));
        String step = "c[i * p + j] += " + term("b[k * p + j]", "s") + ";";
        return List.of(block(
                ROWS,
                block(
                        STEPS,
                        line("s = a[k * p + i];"),
                        side,
                        block(
                                COLUMNS,
                                line(
                                        dice.chance(3)
                                                ? "if (" + option + ") " + step + " else c[i * p + j] += s;"
                                                : step)))));
    }

    private List<Statement> window() {
        String source = dice.pick("b", "b", "b", "a");
        String read = switch (dice.below(4)) {
            case 0 ->
                "if (y >= 0 && y < h && x >= 0 && x " + dice.pick("<", "<=") + " w) s += %s[y * p + x] * c[k * 3 + l];";
            case 1 -> "s += %s[CLAMP(y, 0, h - 1) * p + CLAMP(x, " + dice.pick("0", "2") + ", w - 1)] * c[l];";
            case 2 -> "s += %s[i * p + (x < 0 ? -x : x >= w ? 2 * w - x : x)];";
            default -> "x = j * step + l; if (%1$s[(i + k) * p + x] > s) s = %1$s[(i + k) * p + x];";
        };
        return List.of(block(
                "for (int i = 0, h = n, w = m, r = n / 2 % 3, step = n / 2 % 4; i < h; i++)",
                block(
                        "for (int j = 0; j < w; j++)",
                        line("s = 0;"),
                        block(
                                "for (int k = 0; k <= 2 * r; k++)",
                                block(
                                        "for (int l = 0; l <= 2 * r; l++)",
                                        line("{ int y = i + k - r, x = j + l - r; " + read.formatted(source) + " }"))),
                        line("a[i * p + j] = s;"))));
    }

    private List<Statement> wrapAround() {
        Supplier<String> place = () -> dice.pick(
                "(j + 1) % w",
                "(j + w - 1) % w",
                "(j ? j - 1 : w - 1)",
                "(j + 1 < w ? j + 1 : 0)",
                "(j + n) % w",
                "j / (n + 1)",
                "2 * j % w");
        return List.of(block(
                "for (int i = 0, w = m; i < n; i++)",
                block(
                        "for (int j = 0; j < w; j++)",
                        line("a[i * p + j] = "
                                + dice.combine(
                                        "b[i * p + " + place.get() + "]",
                                        dice.pick("b", "a") + "[i * p + " + place.get() + "]")
                                + ";"))));
    }

    /** One thread's share of a collapsed nest, and groups of a size that only the run knows. */
    private List<Statement> collapsed() {
        if (dice.chance(3)) {
            return List.of(block(
                    "for (int i = 0, z = n / 8 + 1; i < n; i++)",
                    block(
                            dice.pick("for (int j = 0; j <= (int)m - z; j += z)", "for (int j = m; j > 0; j -= z)"),
                            line("c[i] += " + term("a[(i * (int)m + j) / z]", "b[j / z]") + ";"))));
        }
        String from = dice.pick("0", "n", "n / 2 + 1", "2 * w");
        Statement work = dice.chance(2)
                ? line("{ s = 0; " + STEPS + " s += " + term("a[i / w * p + k]", "b[k * p + i % w]")
                        + "; c[i / w * p + i % w] = s; }")
                : line("c[" + dice.pick("i", "i % w", "i / w * p + i % w") + "] += " + term("a[i / w]", "b[i % w]")
                        + ";");
        return List.of(block(
                "for (int w = m, end = %s, i = %s; i < end; i++)"
                        .formatted(dice.pick("n * w", "n * w - 5", "n + 2"), from),
                work));
    }
}
