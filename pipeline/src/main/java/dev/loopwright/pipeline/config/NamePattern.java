package dev.loopwright.pipeline.config;

import dev.loopwright.ir.text.Demangler;
import java.util.stream.Stream;

/** A function's name, as the IR or as the source has it, in which {@code *} stands for any text. A leading {@code @} is allowed. */
public record NamePattern(String text) {
    /** Parameters count only if the pattern has them. */
    public boolean matches(String symbol) {
        String pattern = text.startsWith("@") ? text.substring(1) : text;
        Demangler.Demangled source = Demangler.of(symbol);
        return matches(pattern, symbol)
                || (!source.name().equals(symbol)
                        && Stream.of("", pattern.contains("(") ? source.parameters() : "")
                                .anyMatch(parameters -> matches(
                                        pattern.replace(" ", ""), (source.name() + parameters).replace(" ", ""))));
    }

    private static boolean matches(String pattern, String name) {
        String[] pieces = pattern.split("\\*", -1);
        if (pieces.length == 1) {
            return name.equals(pieces[0]);
        }
        if (!name.startsWith(pieces[0])) {
            return false;
        }
        // Taking each piece as early as it occurs is enough, and cannot backtrack as a regular expression would.
        int position = pieces[0].length();
        for (int i = 1; i < pieces.length - 1; i++) {
            int found = name.indexOf(pieces[i], position);
            if (found < 0) {
                return false;
            }
            position = found + pieces[i].length();
        }
        return name.substring(position).endsWith(pieces[pieces.length - 1]);
    }
}
