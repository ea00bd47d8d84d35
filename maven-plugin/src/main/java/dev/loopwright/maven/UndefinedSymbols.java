package dev.loopwright.maven;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What a linker said, taken apart. ELF linkers accept a library with undefined symbols, and its first call then ends
 * the JVM; the others refuse it themselves.
 */
record UndefinedSymbols(List<String> names, List<String> otherLines) {
    private static final Pattern NAME =
            Pattern.compile("warning: undefined (?:reference to [`'‘](.+)['’]|symbol: (.+))$");
    private static final Pattern CONTEXT = Pattern.compile("^>>>|^$|: in function .*:$|more undefined references to");
    private static final Pattern OWN_POLICY = Pattern.compile("\\b(un)?defs\\b|-undefined|unresolved|fatal-warnings");

    /** The flags that make the linker name them. None if the user's flags have a rule of their own. */
    static List<String> flags(Platform platform, List<String> usersFlags) {
        return platform != Platform.ELF || usersFlags.stream().anyMatch(OWN_POLICY.asPredicate())
                ? List.of()
                : List.of("-Wl,-z,defs", "-Wl,--warn-unresolved-symbols");
    }

    static UndefinedSymbols in(String output) {
        return new UndefinedSymbols(
                output.lines()
                        .flatMap(line -> NAME.matcher(line).results())
                        .map(name -> name.group(name.group(1) == null ? 2 : 1))
                        .distinct()
                        .sorted()
                        .toList(),
                output.lines()
                        .filter(NAME.asPredicate().or(CONTEXT.asPredicate()).negate())
                        .toList());
    }

    Optional<String> complaint() {
        return names.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "nothing defines " + String.join(", ", names)
                                + ". Unless the process does, a use ends the JVM; add the source, or name its library in <linkFlags>");
    }
}
