package dev.loopwright.testkit;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A comment line of a case: {@code NAME: argument}. {@code NAME-NOT} forbids what {@code NAME} asks for, and
 * {@code NAME(O2, riscv)} holds only in those forms and for those targets.
 */
record Directive(String line, String name, boolean negated, List<String> only, String argument) {
    private static final List<String> SETTINGS =
            List.of("PASSES", "IGNORE-COST", "TARGET", "FORMS", "FLAGS", "SIZES", "RUN");
    private static final List<String> CHECKS = List.of("REMARK", "IR", "NEST", "ARM");
    private static final Pattern LINE =
            Pattern.compile("\\s*(?:;|//) ?([A-Z][A-Z-]*?[A-Z])(-NOT)?(?:\\(([^)]*)\\))?(?::(.*))?");

    static List<Directive> allIn(String text) {
        return text.lines()
                .map(LINE::matcher)
                .filter(parts -> parts.matches()
                        && (parts.group(4) != null || parts.group(1).equals("IGNORE-COST")))
                .map(Directive::of)
                .toList();
    }

    private static Directive of(Matcher parts) {
        Directive directive = new Directive(
                parts.group().strip(),
                parts.group(1),
                parts.group(2) != null,
                words(Objects.requireNonNullElse(parts.group(3), "")),
                Objects.requireNonNullElse(parts.group(4), "").strip());
        // A misspelled check would otherwise pass by checking nothing.
        if (!directive.isCheck() && (directive.negated() || !SETTINGS.contains(directive.name()))) {
            throw directive.invalid("the directives are " + SETTINGS + ", and " + CHECKS + " with or without -NOT");
        }
        if (!directive.only().stream()
                .allMatch(word -> isOneOf(word, Form.values()) || isOneOf(word, Machine.values()))) {
            throw directive.invalid("only forms and targets may stand in the brackets");
        }
        return directive;
    }

    static List<String> words(String text) {
        return Pattern.compile("[,\\s]+")
                .splitAsStream(text)
                .filter(word -> !word.isEmpty())
                .toList();
    }

    private static boolean isOneOf(String word, Object[] choices) {
        return Arrays.stream(choices).anyMatch(choice -> choice.toString().equalsIgnoreCase(word));
    }

    boolean isCheck() {
        return CHECKS.contains(name);
    }

    boolean holdsFor(Machine machine, Form form) {
        return allows(machine, Machine.values()) && allows(form, Form.values());
    }

    private boolean allows(Object value, Object[] family) {
        List<String> named = only.stream().filter(word -> isOneOf(word, family)).toList();
        return named.isEmpty() || named.stream().anyMatch(value.toString()::equalsIgnoreCase);
    }

    <T> T choose(String word, List<T> choices) {
        return choices.stream()
                .filter(choice -> String.valueOf(choice).equalsIgnoreCase(word))
                .findFirst()
                .orElseThrow(() -> invalid("'" + word + "' is none of " + choices));
    }

    IllegalArgumentException invalid(String cause) {
        return new IllegalArgumentException("invalid directive '" + line + "': " + cause);
    }
}
