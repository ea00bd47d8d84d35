package dev.loopwright.pipeline.random;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes random kernels without undefined behaviour: integers are unsigned, floats stay positive, and every subscript
 * stays within five times the square of the largest counter.
 */
final class NestGenerator {
    private final Random random;
    private final String element;
    private final Deque<String> counters = new ArrayDeque<>();

    private NestGenerator(long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
        element = pick("float", "float", "double", "uint32_t", "uint32_t", "uint8_t", "uint64_t", "uint16_t");
    }

    static RandomKernel kernel(long seed) {
        NestGenerator generator = new NestGenerator(seed);
        return generator.kernel("nest_" + seed);
    }

    private RandomKernel kernel(String name) {
        Statement nest = switch (random.nextInt(12)) {
            case 0, 1 -> contraction();
            case 2, 10, 11 -> contiguous();
            case 3, 4 -> loop(anyBound(), () -> some(3, this::vectorStatement));
            case 5, 6 -> columns();
            case 7 -> transpose();
            default -> anything(2 + random.nextInt(2));
        };
        List<String> kept = Stream.of("s", "t", "u", "at")
                .filter(scalar -> scalar.equals("at") || scalar.equals("u") || chance(8))
                .toList();
        return new RandomKernel(
                name,
                element,
                pick("int", "int", "long", "unsigned", "size_t"),
                chance(3),
                List.of(nest),
                kept,
                random.nextInt(12));
    }

    private Statement anything(int depth) {
        return loop(anyBound(), () -> {
            List<Statement> body = new ArrayList<>(chance(depth == 1 ? 1 : 2) ? some(2, this::statement) : List.of());
            for (int loops = depth == 1 ? 0 : chance(4) ? 2 : 1; loops > 0; loops--) {
                body.add(maybeGuarded(anything(depth - 1)));
                body.addAll(chance(3) ? some(1, this::statement) : List.of());
            }
            return body;
        });
    }

    /** Work down each column, with a scalar that is set before it and used after it. */
    private Statement columns() {
        return loop(pick("m", "shape->cols"), () -> {
            List<Statement> body =
                    new ArrayList<>(List.of(Statement.line("s = " + pick("1", "b[i]", "c[i] + 1") + ";")));
            for (int loops = 1 + random.nextInt(2); loops > 0; loops--) {
                body.add(maybeGuarded(loop(
                        pick("n", "n", "i", "shape->rows"),
                        () -> some(
                                2,
                                () -> Statement.line(pick(
                                        "s += " + pick("a", "b") + "[j * p + i];",
                                        "a[(j + 1) * p + i] = " + combine("a[j * p + i" + offset() + "]", "s") + ";",
                                        "a[j * p + i] = " + combine("b[j * p + i]", pick("s", "c[j]", "c[i]")) + ";",
                                        "if (b[j * p + i] > s) s = b[j * p + i];"))))));
            }
            body.add(Statement.line(pick("c[i] = s;", "c[i] += s;", "u += s;", "a[i] = s;")));
            return body;
        });
    }

    private Statement contraction() {
        boolean solve = chance(5);
        String left = pick("a[i * p + k]", "a[k * p + i]", "a[k]");
        String right = solve
                ? "c[k * p + j]"
                : pick("b[k * p + j]", "b[k * p + j]", "b[j * p + k]", "a[k * p + j]", "b[j + k]");
        String term =
                isFloating() ? pick(left + " * " + right, left + " * " + right + " * 0.01f") : combine(left, right);
        String depth = solve ? pick("i", "i", "i + 1") : pick("m", "n", "m", "m - 4 * (m > 4)", "i + 2");
        String width = pick("m", "m", "m", "i + 1", "shape->cols");
        boolean inMemory = chance(3);
        Statement step = Statement.line(
                inMemory
                        ? "c[i * p + j] += " + term + ";"
                        : pick("s += " + term + ";", "s += " + term + ";", "s = s > " + term + " ? s : " + term + ";"));
        String start = chance(4) ? pick("i", "i + 1", "n - i") : "0";
        Statement steps = Statement.block(
                "for (int k = " + start + "; k < " + (start.equals("0") ? depth : "m") + "; k++)", List.of(step));
        String lanes = chance(8) ? "for (int j = i; j < m; j++)" : "for (int j = 0; j < " + width + "; j++)";
        List<Statement> row;
        if (inMemory && chance(2)) {
            row = List.of(
                    Statement.block(lanes, List.of(Statement.line("c[i * p + j] *= 3;"))),
                    Statement.block(steps.text(), List.of(Statement.block(lanes, List.of(step)))));
        } else if (inMemory) {
            row = List.of(Statement.block(
                    lanes, chance(2) ? List.of(steps) : List.of(Statement.line("c[i * p + j] = 1;"), steps)));
        } else {
            String finish = pick(
                    "c[i * p + j] = s;",
                    "c[i * p + j] += s;",
                    "c[i * p + j] = s > 9 ? s : b[j];",
                    "c[j * p + i] = s;",
                    "c[i] = s;");
            row = List.of(Statement.block(
                    lanes,
                    List.of(
                            Statement.line("s = " + pick("0", "b[j]", "c[i * p + j]") + ";"),
                            steps,
                            Statement.line(finish))));
        }
        return Statement.block("for (int i = 0; i < n; i++)", row);
    }

    /** Rows that lie back to back in several spellings, and near twins that must not be flattened. */
    private Statement contiguous() {
        String width = pick("m", "m", "3", "shape->cols");
        boolean down = chance(4);
        String row = chance(4) ? "(h * n + i)" : "i";
        Supplier<String> place = () -> chance(12)
                ? pick(
                        "i * " + width,
                        "j",
                        "i * (" + width + " + 1) + j",
                        "j * n + i",
                        "(uint8_t)(i * " + width + " + j)")
                : pick(
                                "%s * %s + j",
                                "j + %2$s * %1$s + 2",
                                "%s * p + j",
                                "2 * (%s * %s + j)",
                                "(size_t)%s * %s + (unsigned)j")
                        .formatted(row, width);
        List<Statement> body = some(
                2,
                () -> Statement.line(pick(
                        "a[" + place.get() + "] = " + combine("b[" + place.get() + "]", "t") + ";",
                        "(c + 3)[" + place.get() + "] += a[" + place.get() + "];",
                        "(a + %s * %s)[j] += t;".formatted(row, width),
                        "u += b[" + place.get() + "];")));
        body.addAll(chance(4) ? List.of(Statement.line("c[next++] = u;")) : List.of());
        Statement inner = Statement.block(
                down ? "for (int j = " + width + " - 1; j >= 0; j--)" : "for (int j = 0; j < " + width + "; j++)",
                body);
        Statement rows = Statement.block(
                down ? "for (int i = (int)n - 1; i >= 0; i--)" : "for (int i = 0; i < n; i++)",
                chance(8) ? List.of(inner, Statement.line("b[i] = u;")) : List.of(inner));
        return row.equals("i") ? rows : Statement.block("for (int h = 0; h < 2; h++)", List.of(rows));
    }

    private Statement transpose() {
        return loop(
                "n",
                () -> chance(3)
                        ? List.of(
                                Statement.line("s = 0;"),
                                loop(
                                        "m",
                                        () -> List.of(
                                                Statement.line("s += a[i * p + j] * " + pick("b[j]", "3") + ";"))),
                                Statement.line("c[i] = s;"))
                        : List.of(loop(
                                pick("m", "m", "i"),
                                () -> List.of(Statement.line("a[i * p + j] " + pick("=", "+=") + " "
                                        + pick("a", "b", "b", "c") + "[j * p + i" + offset() + "];")))));
    }

    private Statement vectorStatement() {
        Supplier<String> place = () ->
                pick("i", "i", "i + 1", "i + 3", "m + 2 - i", "m + 2 - i", "2 * i", "2 * i + 1", "i * p", "i + n", "n");
        String value = pick("b", "b", "c", "a") + "[" + place.get() + "]";
        String order = pick(">", "<", ">=", "<=");
        return maybeGuarded(Statement.line(pick(
                "a[" + place.get() + "] = " + combine(value, "b[" + place.get() + "]") + ";",
                "a[" + place.get() + "] = " + combine(value, pick("i", "t", "(" + element + ")(i * i)")) + ";",
                "c[" + place.get() + "] += " + value + ";",
                "u += " + value + ";",
                "if (" + value + " " + order + " s) s = " + value + ", at = i;",
                "if (" + value + " > 1) at = i;",
                "a[i] = " + combine("b[i]", "t") + ", t = b[i];",
                "a[3 * i] = b[3 * i + 2], a[3 * i + 1] = b[3 * i], a[3 * i + 2] = b[3 * i + 1] + 1;",
                "if (" + value + " != 0) c[i] = b[i] / " + value + ";",
                isFloating() ? "c[i] = b[i * i % 7];" : "c[" + pick("i", "a[i] & 15") + "] = b[a[i] & 31];",
                "u = " + value + ";")));
    }

    private Statement statement() {
        String scalar = pick("s", "t", "u");
        return maybeGuarded(Statement.line(pick(
                access("a") + " = " + value() + ";",
                access("a") + " += " + value() + ";",
                access(pick("b", "c")) + " = " + value() + ";",
                scalar + " = " + value() + ";",
                scalar + " += " + access("b") + ";")));
    }

    private String value() {
        return combine(access(pick("a", "b", "b", "c")), pick(access("b"), "s", "t", "3", counter()));
    }

    private String access(String array) {
        String row = counter();
        List<String> others =
                counters.stream().filter(other -> !other.equals(row)).toList();
        String column = others.isEmpty() ? "0" : others.get(random.nextInt(others.size()));
        return array + "["
                + (chance(5)
                        ? row + offset()
                        : "(" + row + offset() + ") * " + pick("p", "p", "p", "m") + " + " + column + offset())
                + "]";
    }

    private String combine(String left, String right) {
        return isFloating()
                ? pick("%s * 0.5f + %s", "(%s + %s) * 0.25f", "%s / (%s + 1)").formatted(left, right)
                : pick("(%s + %s)", "(%s * 3u ^ %s)", "(1u * %s * %s)", "((%s + 2 * %s + 1) >> 2)", "(%s - %s)")
                        .formatted(left, right);
    }

    private Statement maybeGuarded(Statement statement) {
        if (chance(16)) {
            String checked = pick(counter(), counter() + " * p + " + counter(), "(size_t)" + counter());
            return Statement.block(
                    "if (" + checked + pick(" >= ", " == ") + "shape->limit) fail(); else", List.of(statement));
        }
        return chance(6)
                ? Statement.block(
                        "if ("
                                + pick(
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
        String lower = !counters.isEmpty() && chance(8) ? counter() : pick("0", "0", "0", "1");
        String header = chance(5)
                ? "for (%s %s = (int)(%s) - 1; %s >= (int)%s; %s--)"
                        .formatted(pick("int", "long"), counter, bound, counter, lower, counter)
                : "for (%s %s = %s; %s < %s; %s)"
                        .formatted(
                                pick("int", "int", "int", "long", "unsigned", "size_t", "short", "uint8_t"),
                                counter,
                                lower,
                                counter,
                                bound,
                                counter + (chance(8) ? " += 2" : "++"));
        counters.push(counter);
        Statement loop = Statement.block(header, body.get());
        counters.pop();
        return loop;
    }

    private String anyBound() {
        return !counters.isEmpty() && chance(6)
                ? counter() + " + 1"
                : pick("n", "n", "m", "m", "shape->rows", "3", "6");
    }

    private List<Statement> some(int most, Supplier<Statement> statement) {
        return Stream.generate(statement)
                .limit(1 + random.nextInt(most))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private String counter() {
        return List.copyOf(counters).get(random.nextInt(counters.size()));
    }

    private String offset() {
        return pick("", "", "", " + 1", " + 2");
    }

    private boolean isFloating() {
        return !element.startsWith("uint");
    }

    private boolean chance(int oneIn) {
        return random.nextInt(oneIn) == 0;
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
