package dev.loopwright.ir.nest.text;

import dev.loopwright.ir.nest.LoopHints;
import java.util.Locale;
import java.util.StringJoiner;

/** The hints after a loop's header, such as {@code [parallel, width 4, lanes 2]}, in both directions. */
final class HintSyntax {
    private HintSyntax() {}

    static LoopHints parse(Tokens tokens) {
        LoopHints hints = LoopHints.NONE;
        if (tokens.accept("[")) {
            do {
                hints = parseOne(tokens, hints);
            } while (tokens.accept(","));
            tokens.expect("]");
        }
        return hints;
    }

    private static LoopHints parseOne(Tokens tokens, LoopHints hints) {
        if (tokens.accept("width")) {
            return new LoopHints(hints.marks(), tokens.count(), hints.carried(), hints.lanes());
        }
        return tokens.accept("lanes")
                ? hints.withLanes(new LoopHints.Lanes(tokens.count()))
                : hints.with(tokens.oneOf(LoopHints.Mark.values(), "a loop hint"));
    }

    /** With a space before it, unless it is empty. */
    static String print(LoopHints hints) {
        StringJoiner text = new StringJoiner(", ", " [", "]").setEmptyValue("");
        hints.marks().stream().sorted().forEach(mark -> text.add(mark.name().toLowerCase(Locale.ROOT)));
        if (hints.width() != 0) {
            text.add("width " + hints.width());
        }
        hints.lanes().ifPresent(lanes -> text.add("lanes " + lanes.vectors()));
        return text.toString();
    }
}
