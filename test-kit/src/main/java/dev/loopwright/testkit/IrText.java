package dev.loopwright.testkit;

import static java.util.stream.Collectors.joining;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds functions in IR as LLVM and Loopwright lay it out, without relying on the reader under test. */
final class IrText {
    private static final Pattern DEFINITION = Pattern.compile("define [^@]*@\"?([^\"(]+)");

    private IrText() {}

    static Optional<String> definedBy(String line) {
        Matcher definition = DEFINITION.matcher(line);
        return definition.lookingAt() ? Optional.of(definition.group(1)) : Optional.empty();
    }

    static String function(String ir, String name) {
        return ir.lines()
                .dropWhile(line -> !definedBy(line).equals(Optional.of(name)))
                .takeWhile(line -> !line.equals("}"))
                .collect(joining("\n"));
    }
}
