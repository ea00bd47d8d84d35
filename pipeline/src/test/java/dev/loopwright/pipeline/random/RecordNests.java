package dev.loopwright.pipeline.random;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;

/** Nests over arrays of structs and unions, whose fields are stored twice, in part, or under a condition. */
final class RecordNests {
    private final Dice dice;
    private final List<String> fields;

    RecordNests(Dice dice) {
        this.dice = dice;
        this.fields = List.of("x", "y", "z", "w").subList(0, dice.chance(2) ? 2 : 3 + dice.below(2));
    }

    /** The type of the first two arrays. The low byte of one field has a name of its own. */
    String type() {
        String members = fields.stream()
                .map(field -> (field.equals("y") ? "union { %s y; uint8_t low; }; " : "%s " + field + "; ")
                        .formatted(dice.element()))
                .collect(joining());
        return "struct { " + members + "}";
    }

    /** Mostly down the columns, so that a pass makes the inner loop that LLVM then sees. */
    Statement nest() {
        String at = dice.pick("j * p + i", "j * p + i", "j * p + i", "i * p + j");
        List<Statement> body = dice.some(2, () -> statement(at));
        body.addAll(dice.chance(4) ? List.of() : twice(at));
        body.addAll(dice.some(2, () -> statement(at)));
        return Statement.block(
                "for (%s i = 0; i < m; i++)".formatted(dice.pick("int", "long")),
                List.of(Statement.block(
                        "for (%s j = 0; j < %s; j++)"
                                .formatted(dice.pick("int", "long"), dice.pick("n", "n", "m", "3")),
                        body)));
    }

    /** Two accesses of the same bytes in one iteration, and the other fields, which LLVM may group with either. */
    private List<Statement> twice(String at) {
        String record = "a[" + at + "].";
        String plain = "c[" + at + "]";
        if (dice.chance(2)) {
            return List.of(
                    Statement.line("s = " + record + "x;"),
                    Statement.line(record + "low = " + dice.isLarge(plain) + ";"),
                    Statement.line(plain + " = " + dice.combine("s", record + "y") + ";"));
        }
        List<Statement> body = new ArrayList<>(List.of(
                Statement.line(record + "x = 2;"),
                Statement.block(
                        "if (" + dice.isLarge(plain) + ")",
                        List.of(Statement.line(record + "x = " + dice.combine(field("b", at), plain) + ";")))));
        fields.stream().skip(1).forEach(field -> body.add(Statement.line(record + field + " = " + plain + ";")));
        return body;
    }

    private Statement statement(String at) {
        String value =
                dice.combine(field(dice.pick("a", "b", "b"), at), dice.pick("c[" + at + "]", field("b", at), "3"));
        Statement line = Statement.line(dice.pick(
                field("a", at) + " = " + value + ";",
                field("a", at) + " += " + value + ";",
                "c[" + at + "] = " + value + ";",
                "t = " + value + ";",
                "a[" + at + "] = b[" + at + "];"));
        return dice.chance(4) ? Statement.block("if (" + dice.isLarge(field("b", at)) + ")", List.of(line)) : line;
    }

    private String field(String array, String at) {
        return array + "[" + at + (dice.chance(12) ? " + 1" : "") + "]." + fields.get(dice.below(fields.size()));
    }
}
