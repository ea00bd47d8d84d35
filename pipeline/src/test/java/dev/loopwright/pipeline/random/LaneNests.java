package dev.loopwright.pipeline.random;

import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Single loops that leave early, pack, choose an array or carry a value, each with near twins that must stay scalar. */
final class LaneNests {
    private static final String UP = "for (long i = 0; i < n * m; i++)";
    private static final String DOWN = "for (long i = n * m; i-- > 0;)";

    private final Dice dice;

    LaneNests(Dice dice) {
        this.dice = dice;
    }

    List<Statement> statements() {
        List<Statement> loop = switch (dice.below(12)) {
            case 0, 1, 2 -> List.of(block(anyWay(), mixed(this::work, this::exit)));
            case 3 -> untilSentinel();
            case 4, 5, 6 -> packing();
            case 7 -> List.of(block(anyWay(), mixed(this::work, this::chosen)));
            case 8, 9 -> List.of(block(anyWay(), mixed(this::work, this::carried)));
            case 10 -> strided();
            default -> unrolled();
        };
        return dice.chance(6) ? List.of(block("for (int round = 0; round < 2; round++)", loop)) : loop;
    }

    private static Statement block(String header, List<Statement> body) {
        return Statement.block(header, body);
    }

    private static Statement line(String text) {
        return Statement.line(text);
    }

    private String anyWay() {
        return dice.chance(4) ? DOWN : UP;
    }

    /** One or two of the wanted statements, among up to two others. */
    private List<Statement> mixed(Supplier<Statement> other, Supplier<Statement> wanted) {
        List<Statement> body = dice.some(2, wanted);
        for (int i = dice.below(3); i > 0; i--) {
            body.add(dice.below(body.size() + 1), other.get());
        }
        return body;
    }

    private String element() {
        return dice.pick("a[i]", "b[i]", "b[i]", "b[i]", "c[i]", "a[i + 1]", "b[2 * i]", "b[n * m - i]", "b[3]");
    }

    private String value() {
        return dice.chance(2) ? element() : dice.combine(element(), element());
    }

    private String common() {
        return "(" + dice.isLarge(element()) + ")";
    }

    /** Holds for about one element in 30, or in 250. */
    private String rare(String value) {
        return dice.isFloating()
                ? value + dice.pick(" > 1.47f", " > 1.496f", " < 0.53f")
                : "(" + value + dice.pick(" & 31) == 7", " & 255) == 9");
    }

    private String event() {
        return dice.pick(
                rare(element()),
                rare(element()),
                rare(value()),
                common() + " && " + rare(element()),
                rare(element()) + " || " + rare(element()),
                element() + " == c[i + 2]",
                "i == p + 40");
    }

    private Statement work() {
        return line(dice.pick(
                        "c[i] = %s;",
                        "a[i] = %s;",
                        "a[i + 3] = %s;",
                        "if " + common() + " c[i] = %s;",
                        "u += %s;",
                        "t = %s;",
                        "c[i] = t, t = %s;",
                        "at += %s > 1;")
                .formatted(value()));
    }

    private Statement exit() {
        return line("if (%s) %s"
                .formatted(
                        dice.chance(8) ? rare("t") : event(),
                        dice.pick(
                                "break;",
                                "{ at = i; break; }",
                                "{ at = i, u = " + element() + "; break; }",
                                "{ c[0] = 5, at = -i; break; }",
                                "fail();")));
    }

    /** The arrays end at an unmapped page, right behind the sentinel or right before it. */
    private List<Statement> untilSentinel() {
        boolean up = !dice.chance(3);
        String step = up ? "++" : "--";
        String test = dice.pick(
                "*x != 77",
                "*x != 77 && *y != 78",
                "*x != 77 && (*x != *y || at++ < 99)",
                "(*y = *x) != 77",
                "x != a + 1000000 && *x != 77");
        String start = up ? "5L * (m + 6) * (m + 6) + 255" : "0";
        String back = up ? "-" : "+";
        String pointers = "%s *x = a + %s, *y = c + %s; *x = 77, x %s= n * 9, y %s= n * 9;"
                .formatted(dice.element(), start, start, back, back);
        // Arrays that overlap might lose the sentinel, or end too early.
        return List.of(line(
                "if (n %% 2 == 0 && (uintptr_t)c - (uintptr_t)a > 5L * m * m * sizeof *a) { %s while (%s) %sx%s, y%s; at += x - a; }"
                        .formatted(pointers, test, dice.pick("", "u += *x, "), step, step)));
    }

    private List<Statement> packing() {
        String type = dice.pick("long", "int", "int", "unsigned", "uint8_t");
        String out = dice.pick("c", "c", "a", "b");
        String test = dice.chance(4) ? "(" + event() + ")" : common();
        String pack = dice.pick(
                "if TEST OUT[k++] = VALUE;",
                "if TEST OUT[k++] = VALUE;",
                "if TEST OUT[++k] = VALUE;",
                "if TEST *q++ = VALUE;",
                "if (TEST || i % 7 == 1) c[i] = 3; else OUT[k++] = VALUE;",
                "if (TEST && b[i] != 2 && k != i) OUT[k++] = VALUE; else c[i] = k;",
                "OUT[k] = VALUE, k += !!TEST;",
                "if TEST c[i] = b[k++];",
                "c[i] = b[k]; if TEST k++;",
                "if TEST OUT[k++] = VALUE; else *q++ = b[i];",
                "if TEST OUT[k] = VALUE, OUT[k + 1] = i, k += 2;",
                "OUT[k++] = VALUE; if TEST OUT[k++] = b[i];",
                "if TEST OUT[2 * n * m + 9 - k++] = VALUE;",
                "c[i] = k; if TEST k += 3;",
                "if TEST OUT[k] = VALUE, OUT[k + 2] = 1, k++;",
                "if (TEST && c[k] != b[i]) c[++k] = b[i];");
        List<Statement> body = mixed(() -> dice.chance(3) ? exit() : work(), () -> line(""));
        body.add(
                dice.below(body.size()),
                line(pack.replace("TEST", test).replace("OUT", out).replace("VALUE", value())));
        String index =
                "for (%s k = %s, once = 1; once; once = 0, at += k)".formatted(type, dice.pick("0", "0", "2", "n"));
        String pointer =
                "for (%s *q = %s + n * m; q; at += 1000 * (q - %s), q = 0)".formatted(dice.element(), out, out);
        return List.of(block(index + " " + pointer + " " + anyWay(), body));
    }

    private Statement chosen() {
        return line(dice.pick(
                        "c[i] = (%s ? a : b)[i];",
                        "(%s ? a : c)[i] = b[i];",
                        "if %s c[i] += a[i] / 2; else c[i] += b[i + 1] / 2;",
                        "switch (!!%s + 2 * !!(" + dice.isLarge("b[i + 2]")
                                + ")) { case 0: c[i] += a[i] / 2; break; case 1: c[i] += b[i] / 2; break; case 2: c[i] += a[i + 1] / 2; break; default: c[i] += c[i + 1] / 2; }",
                        "u += *(%s ? a + i : b + 2 * i);")
                .formatted(common()));
    }

    private Statement carried() {
        String x = element();
        String largest = dice.isFloating()
                ? "u = fmax" + (dice.element().equals("float") ? "f" : "") + "(u, X / 2 + 2.3f);"
                : "u = u > X ? u : X;";
        int distance = 2 + dice.below(8);
        return line(dice.pick(
                        "if (!(X <= t)) t = X, at = i;",
                        "if (X >= s) s = X, at = i; else if (X < u) u = X;",
                        largest,
                        "if (X > b[next]) at = next = i;",
                        "if (" + event() + ") u = X;",
                        "if (X > s) s = X, c[at + 1] = i, at = i;",
                        dice.isFloating()
                                ? "{ double y = i % 41 == 9 ? NAN : X; if (!(y <= t)) t = y, at = i; }"
                                : "if (X > t) t += 3;",
                        "u += X; u -= b[i] / 2;",
                        "u += X / (b[i + 1] | 1);".replace(" | ", dice.isFloating() ? " + " : " | "),
                        "if " + common() + " u += X; else u += c[i];",
                        "u += " + dice.combine("X", "b[i]") + ";",
                        "if (X > 1) u *= X;",
                        "a[i + %d] = %s;".formatted(distance, dice.combine("a[i]", "b[i]")),
                        "a[i] = %s;".formatted(dice.combine("a[i + " + distance + "]", "b[i]")))
                .replace("X", x));
    }

    private List<Statement> strided() {
        String work = dice.pick("c[i * x] = %s;", "a[i * y] = %s;", "u += %s;")
                .formatted(dice.combine(dice.pick("a[i * x]", "b[i]"), "b[i * y]"));
        String header = dice.pick(UP, "for (long i = y; i < n * m / 2; i += 1 + (x > 1))");
        return List.of(block(
                "for (int x = n % 3, y = n % 4 < 3 ? 1 : 2, once = 1; once; once = 0) " + header, List.of(line(work))));
    }

    /** One copy may differ from the others. */
    private List<Statement> unrolled() {
        int copies = 2 + dice.below(5);
        String step = dice.pick("c[I] = %s;", "a[I] = %s;", "u += %s;", "c[I] = t, t = %s;")
                .formatted(
                        dice.combine(dice.pick("a[I]", "a[I + 1]", "b[I]"), dice.pick("b[I]", "b[2 * I]", "(I & 7)")));
        int odd = dice.chance(3) ? dice.below(copies) : -1;
        List<Statement> body = IntStream.range(0, copies)
                .mapToObj(copy -> line(step.replace("I", "(i + " + (copy == odd ? copy + 1 : copy) + ")")))
                .toList();
        return List.of(block("for (long i = 0; i < n * m; i += " + (copies + (dice.chance(6) ? 1 : 0)) + ")", body));
    }
}
