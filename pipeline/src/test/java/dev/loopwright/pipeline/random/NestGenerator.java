package dev.loopwright.pipeline.random;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Writes random kernels without undefined behaviour: integers are unsigned, floats stay positive, and every subscript
 * stays within five times the square of the largest counter.
 */
final class NestGenerator {
    private final Dice dice;
    private final String element;
    private final Deque<String> counters = new ArrayDeque<>();

    private NestGenerator(long seed) {
        dice = new Dice(seed);
        element = dice.element();
    }

    static RandomKernel kernel(long seed) {
        return new NestGenerator(seed).kernel("nest_" + seed);
    }

    private RandomKernel kernel(String name) {
        int kind = Integer.getInteger("loopwright.kind", dice.below(43));
        RecordNests records = new RecordNests(dice);
        List<Statement> body = switch (kind) {
            case 0, 1 -> List.of(contraction());
            case 2, 10, 11 -> List.of(contiguous());
            case 3, 4 -> List.of(loop(anyBound(), () -> dice.some(3, this::vectorStatement)));
            case 5, 6 -> List.of(columns());
            case 7, 12 -> dice.some(dice.chance(3) ? 3 : 1, this::transpose);
            case 13, 14, 15 -> List.of(records.nest());
            case 16 -> new SimdNests(dice).statements();
            case 17, 18, 19, 20, 21, 22, 23 -> new LibraryNests(dice).statements();
            case 24, 25, 26, 27, 28, 29, 30, 31 -> new LaneNests(dice).statements();
            case 32, 33, 34, 35 -> new TriangularNests(dice).statements();
            case 36, 37, 38, 39, 40, 41, 42 -> new StageNests(dice).statements();
            default -> List.of(anything(2 + dice.below(2)));
        };
        boolean transposes = kind == 7 || kind == 12;
        boolean constant = dice.chance(transposes ? 2 : 8);
        // Two loops reach the size of a whole cache tile, and three that of several register tiles.
        int constantSize = transposes ? 160 + dice.below(85) : 30 + dice.below(45);
        List<String> kept = Stream.of("s", "t", "u", "at")
                .filter(scalar -> scalar.equals("at") || scalar.equals("u") || dice.chance(8))
                .toList();
        return new RandomKernel(
                name,
                new RandomKernel.Types(
                        element,
                        kind >= 13 && kind <= 15 ? records.type() : element,
                        dice.pick("int", "int", "long", "unsigned", "size_t")),
                new RandomKernel.Calling(
                        dice.chance(constant ? 2 : 3),
                        kind == 16,
                        constant ? constantSize : 0,
                        dice.chance(constant ? 2 : 12),
                        dice.below(12)),
                body,
                kept);
    }

    private Statement anything(int depth) {
        return loop(anyBound(), () -> {
            List<Statement> body =
                    new ArrayList<>(dice.chance(depth == 1 ? 1 : 2) ? dice.some(2, this::statement) : List.of());
            for (int loops = depth == 1 ? 0 : dice.chance(4) ? 2 : 1; loops > 0; loops--) {
                body.add(maybeGuarded(anything(depth - 1)));
                body.addAll(dice.chance(3) ? dice.some(1, this::statement) : List.of());
            }
            return body;
        });
    }

    /** Work down each column, with a scalar that is set before it and used after it. */
    private Statement columns() {
        return loop(dice.pick("m", "shape->cols"), () -> {
            List<Statement> body =
                    new ArrayList<>(List.of(Statement.line("s = " + dice.pick("1", "b[i]", "c[i] + 1") + ";")));
            for (int loops = 1 + dice.below(2); loops > 0; loops--) {
                body.add(maybeGuarded(loop(
                        dice.pick("n", "n", "i", "shape->rows"),
                        () -> dice.some(
                                2,
                                () -> Statement.line(dice.pick(
                                        "s += " + dice.pick("a", "b") + "[j * p + i];",
                                        "a[(j + 1) * p + i] = " + dice.combine("a[j * p + i" + offset() + "]", "s")
                                                + ";",
                                        "a[j * p + i] = " + dice.combine("b[j * p + i]", dice.pick("s", "c[j]", "c[i]"))
                                                + ";",
                                        "if (b[j * p + i] > s) s = b[j * p + i];"))))));
            }
            body.add(Statement.line(dice.pick("c[i] = s;", "c[i] += s;", "u += s;", "a[i] = s;")));
            return body;
        });
    }

    private Statement contraction() {
        boolean solve = dice.chance(5);
        String left = dice.pick("a[i * p + k]", "a[k * p + i]", "a[k]");
        String right = solve
                ? "c[k * p + j]"
                : dice.pick("b[k * p + j]", "b[k * p + j]", "b[j * p + k]", "a[k * p + j]", "b[j + k]");
        String term = dice.isFloating()
                ? dice.pick(left + " * " + right, left + " * " + right + " * 0.01f")
                : dice.combine(left, right);
        String depth = solve ? dice.pick("i", "i", "i + 1") : dice.pick("m", "n", "m", "m - 4 * (m > 4)", "i + 2");
        String width = dice.pick("m", "m", "m", "i + 1", "shape->cols");
        boolean inMemory = dice.chance(3);
        Statement step = Statement.line(
                inMemory
                        ? "c[i * p + j] += " + term + ";"
                        : dice.pick(
                                "s += " + term + ";",
                                "s += " + term + ";",
                                "s = s > " + term + " ? s : " + term + ";"));
        String start = dice.chance(4) ? dice.pick("i", "i + 1", "n - i") : "0";
        Statement steps = Statement.block(
                "for (int k = " + start + "; k < " + (start.equals("0") ? depth : "m") + "; k++)", List.of(step));
        String lanes = dice.chance(8) ? "for (int j = i; j < m; j++)" : "for (int j = 0; j < " + width + "; j++)";
        List<Statement> row;
        if (inMemory && dice.chance(2)) {
            row = List.of(
                    Statement.block(lanes, List.of(Statement.line("c[i * p + j] *= 3;"))),
                    Statement.block(steps.text(), List.of(Statement.block(lanes, List.of(step)))));
        } else if (inMemory) {
            row = List.of(Statement.block(
                    lanes, dice.chance(2) ? List.of(steps) : List.of(Statement.line("c[i * p + j] = 1;"), steps)));
        } else {
            String finish = dice.pick(
                    "c[i * p + j] = s;",
                    "c[i * p + j] += s;",
                    "c[i * p + j] = s > 9 ? s : b[j];",
                    "c[j * p + i] = s;",
                    "c[i] = s;");
            row = List.of(Statement.block(
                    lanes,
                    List.of(
                            Statement.line("s = " + dice.pick("0", "b[j]", "c[i * p + j]") + ";"),
                            steps,
                            Statement.line(finish))));
        }
        return Statement.block("for (int i = 0; i < n; i++)", row);
    }

    /** Rows that lie back to back in several spellings, and near twins that must not be flattened. */
    private Statement contiguous() {
        String width = dice.pick("m", "m", "3", "shape->cols");
        boolean down = dice.chance(4);
        String row = dice.chance(4) ? "(h * n + i)" : "i";
        Supplier<String> place = () -> dice.chance(12)
                ? dice.pick(
                        "i * " + width,
                        "j",
                        "i * (" + width + " + 1) + j",
                        "j * n + i",
                        "(uint8_t)(i * " + width + " + j)")
                : dice.pick(
                                "%s * %s + j",
                                "j + %2$s * %1$s + 2",
                                "%s * p + j",
                                "2 * (%s * %s + j)",
                                "(size_t)%s * %s + (unsigned)j")
                        .formatted(row, width);
        List<Statement> body = dice.some(
                2,
                () -> Statement.line(dice.pick(
                        "a[" + place.get() + "] = " + dice.combine("b[" + place.get() + "]", "t") + ";",
                        "(c + 3)[" + place.get() + "] += a[" + place.get() + "];",
                        "(a + %s * %s)[j] += t;".formatted(row, width),
                        "u += b[" + place.get() + "];")));
        body.addAll(dice.chance(4) ? List.of(Statement.line("c[next++] = u;")) : List.of());
        Statement inner = Statement.block(
                down ? "for (int j = " + width + " - 1; j >= 0; j--)" : "for (int j = 0; j < " + width + "; j++)",
                body);
        Statement rows = Statement.block(
                down ? "for (int i = (int)n - 1; i >= 0; i--)" : "for (int i = 0; i < n; i++)",
                dice.chance(8) ? List.of(inner, Statement.line("b[i] = u;")) : List.of(inner));
        return row.equals("i") ? rows : Statement.block("for (int h = 0; h < 2; h++)", List.of(rows));
    }

    private Statement transpose() {
        return loop(
                "n",
                () -> dice.chance(3)
                        ? List.of(
                                Statement.line("s = 0;"),
                                loop(
                                        "m",
                                        () -> List.of(
                                                Statement.line("s += a[i * p + j] * " + dice.pick("b[j]", "3") + ";"))),
                                Statement.line("c[i] = s;"))
                        : List.of(loop(
                                dice.pick("m", "m", "i"),
                                () -> List.of(Statement.line("a[i * p + j] " + dice.pick("=", "+=") + " "
                                        + dice.pick("a", "b", "b", "c") + "[j * p + i" + offset() + "];")))));
    }

    private Statement vectorStatement() {
        Supplier<String> place = () -> dice.pick(
                "i", "i", "i + 1", "i + 3", "m + 2 - i", "m + 2 - i", "2 * i", "2 * i + 1", "i * p", "i + n", "n");
        String value = dice.pick("b", "b", "c", "a") + "[" + place.get() + "]";
        String order = dice.pick(">", "<", ">=", "<=");
        return maybeGuarded(Statement.line(dice.pick(
                "a[" + place.get() + "] = " + dice.combine(value, "b[" + place.get() + "]") + ";",
                "a[" + place.get() + "] = " + dice.combine(value, dice.pick("i", "t", "(" + element + ")(i * i)"))
                        + ";",
                "c[" + place.get() + "] += " + value + ";",
                "u += " + value + ";",
                "if (" + value + " " + order + " s) s = " + value + ", at = i;",
                "if (" + value + " > 1) at = i;",
                "a[i] = " + dice.combine("b[i]", "t") + ", t = b[i];",
                "a[3 * i] = b[3 * i + 2], a[3 * i + 1] = b[3 * i], a[3 * i + 2] = b[3 * i + 1] + 1;",
                "if (" + value + " != 0) c[i] = b[i] / " + value + ";",
                dice.isFloating() ? "c[i] = b[i * i % 7];" : "c[" + dice.pick("i", "a[i] & 15") + "] = b[a[i] & 31];",
                "u = " + value + ";")));
    }

    private Statement statement() {
        String scalar = dice.pick("s", "t", "u");
        return maybeGuarded(Statement.line(dice.pick(
                access("a") + " = " + value() + ";",
                access("a") + " += " + value() + ";",
                access(dice.pick("b", "c")) + " = " + value() + ";",
                scalar + " = " + value() + ";",
                scalar + " += " + access("b") + ";")));
    }

    private String value() {
        return dice.combine(access(dice.pick("a", "b", "b", "c")), dice.pick(access("b"), "s", "t", "3", counter()));
    }

    private String access(String array) {
        String row = counter();
        List<String> others =
                counters.stream().filter(other -> !other.equals(row)).toList();
        String column = others.isEmpty() ? "0" : others.get(dice.below(others.size()));
        return array + "["
                + (dice.chance(5)
                        ? row + offset()
                        : "(" + row + offset() + ") * " + dice.pick("p", "p", "p", "m") + " + " + column + offset())
                + "]";
    }

    private Statement maybeGuarded(Statement statement) {
        if (dice.chance(16)) {
            String checked = dice.pick(counter(), counter() + " * p + " + counter(), "(size_t)" + counter());
            return Statement.block(
                    "if (" + checked + dice.pick(" >= ", " == ") + "shape->limit) fail(); else", List.of(statement));
        }
        return dice.chance(6)
                ? Statement.block(
                        "if ("
                                + dice.pick(
                                        "b[" + counter() + "] > 1",
                                        counter() + " > 2",
                                        counter() + " % 3",
                                        "n > 8",
                                        counter() + " != " + counter() + " * 2")
                                + ")",
                        List.of(statement))
                : statement;
    }

    private Statement loop(String bound, Supplier<List<Statement>> body) {
        String counter = String.valueOf("ijkl".charAt(counters.size()));
        String lower = !counters.isEmpty() && dice.chance(8) ? counter() : dice.pick("0", "0", "0", "1");
        String header = dice.chance(5)
                ? "for (%s %s = (int)(%s) - 1; %s >= (int)%s; %s--)"
                        .formatted(dice.pick("int", "long"), counter, bound, counter, lower, counter)
                : "for (%s %s = %s; %s < %s; %s)"
                        .formatted(
                                dice.pick("int", "int", "int", "long", "unsigned", "size_t", "short", "uint8_t"),
                                counter,
                                lower,
                                counter,
                                bound,
                                counter + (dice.chance(8) ? " += 2" : "++"));
        counters.push(counter);
        Statement loop = Statement.block(header, body.get());
        counters.pop();
        return loop;
    }

    private String anyBound() {
        return !counters.isEmpty() && dice.chance(6)
                ? counter() + " + 1"
                : dice.pick("n", "n", "m", "m", "shape->rows", "3", "6");
    }

    private String counter() {
        return List.copyOf(counters).get(dice.below(counters.size()));
    }

    private String offset() {
        return dice.pick("", "", "", " + 1", " + 2");
    }
}
