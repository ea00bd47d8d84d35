package dev.loopwright.testkit;

import static java.util.stream.Collectors.joining;

import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds functions in IR as LLVM and Loopwright lay it out, without relying on the reader under test. */
final class IrText {
    private static final Pattern DEFINITION = Pattern.compile("define [^@]*@\"?([^\"(]+)");

    private IrText() {}

    /** A function that was split off another one counts as part of it. */
    static Optional<String> definedBy(String line) {
        Matcher definition = DEFINITION.matcher(line);
        return definition.lookingAt()
                ? Optional.of(definition.group(1).replaceFirst("\\.loopwright\\d+$", ""))
                : Optional.empty();
    }

    static String function(String ir, String name) {
        return Pattern.compile("(?ms)^define .*?^}")
                .matcher(ir)
                .results()
                .map(MatchResult::group)
                .filter(text -> definedBy(text).equals(Optional.of(name)))
                .collect(joining("\n"));
    }
}
