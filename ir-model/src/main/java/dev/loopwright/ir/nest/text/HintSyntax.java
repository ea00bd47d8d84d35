package dev.loopwright.ir.nest.text;

import dev.loopwright.ir.nest.LoopHints;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** The hints after a loop's header, such as {@code [parallel, width 4, lanes 2]}, in both directions. */
final class HintSyntax {
    private static final List<LoopHints.Mark> MARKS = Stream.<LoopHints.Mark[]>of(
                    LoopHints.Pragma.values(),
                    LoopHints.Role.values(),
                    LoopHints.Threads.values(),
                    LoopHints.ForLlvm.values())
            .flatMap(Arrays::stream)
            .toList();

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
            return new LoopHints(
                    hints.marks(), tokens.count(), hints.carried(), hints.promisedIndependent(), hints.lanes());
        } else if (tokens.accept("parallel")) {
            return new LoopHints(hints.marks(), hints.width(), hints.carried(), true, hints.lanes());
        }
        return tokens.accept("lanes")
                ? hints.withLanes(new LoopHints.Lanes(tokens.count()))
                : hints.with(tokens.oneOf(MARKS, "a loop hint"));
    }

    /** With a space before it, unless it is empty. */
    static String print(LoopHints hints) {
        StringJoiner text = new StringJoiner(", ", " [", "]").setEmptyValue("");
        if (hints.promisedIndependent()) {
            text.add("parallel");
        }
        MARKS.stream()
                .filter(hints::has)
                .forEach(mark -> text.add(mark.toString().toLowerCase(Locale.ROOT)));
        if (hints.width() != 0) {
            text.add("width " + hints.width());
        }
        hints.lanes().ifPresent(lanes -> text.add("lanes " + lanes.vectors()));
        return text.toString();
    }
}
