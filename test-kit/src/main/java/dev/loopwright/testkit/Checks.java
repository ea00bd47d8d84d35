package dev.loopwright.testkit;

import static java.util.stream.Collectors.joining;

import dev.loopwright.pass.Remark;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Holds an outcome against the checks of a case. */
record Checks(Input input, Outcome outcome, Optional<Execution> execution) {
    private static final Pattern FUNCTION = Pattern.compile("(?:^|\\s)in @([\\w.$]+):?(?:\\s+|$)");
    private static final Pattern TERM = Pattern.compile("(?:(\\w+)=)?(?:\"([^\"]*)\"|(\\S+))");
    private static final Pattern REGEX = Pattern.compile("\\{\\{(.*?)}}(?!})");

    /** A check's argument, with its {@code in @function} taken out. */
    private record Scoped(Optional<String> function, String rest) {
        boolean covers(String name) {
            return function.map(name::equals).orElse(true);
        }
    }

    void assertAll(List<Directive> directives) {
        List<String> failed = directives.stream()
                .filter(directive -> directive.isCheck() && isFound(directive) == directive.negated())
                .map(directive -> "does not hold: " + directive.line())
                .toList();
        if (!failed.isEmpty()) {
            throw new AssertionError(String.join("\n", failed));
        }
    }

    private boolean isFound(Directive directive) {
        Scoped check = scope(directive);
        return switch (directive.name()) {
            case "REMARK" -> hasRemark(directive, check);
            case "ARM" -> hasRun(directive, check);
            case "IR" ->
                pattern(check.rest())
                        .matcher(check.function().map(outcome::ir).orElse(outcome.ir()))
                        .find();
            default ->
                outcome.nests().stream()
                        .anyMatch(nest -> check.covers(nest.function())
                                && pattern(check.rest()).matcher(nest.after()).find());
        };
    }

    private Scoped scope(Directive directive) {
        Matcher function = FUNCTION.matcher(directive.argument());
        Scoped scoped = function.find()
                ? new Scoped(
                        Optional.of(function.group(1)),
                        function.replaceFirst(" ").strip())
                : new Scoped(Optional.empty(), directive.argument());
        if (scoped.function().map(outcome::ir).filter(String::isEmpty).isPresent()) {
            throw directive.invalid("the output defines no such function");
        }
        if (scoped.rest().isEmpty()) {
            throw directive.invalid("it checks nothing");
        }
        return scoped;
    }

    /** Plain text, in which any white space matches any other, and {@code {{...}}} is a regular expression. */
    private static Pattern pattern(String text) {
        StringBuilder pattern = new StringBuilder();
        Matcher regex = REGEX.matcher(text);
        int end = 0;
        for (; regex.find(); end = regex.end()) {
            pattern.append(literal(text.substring(end, regex.start()))).append("(?:" + regex.group(1) + ")");
        }
        return Pattern.compile(pattern + literal(text.substring(end)));
    }

    private static String literal(String text) {
        return Arrays.stream(text.split("\\s+", -1)).map(Pattern::quote).collect(joining("\\s+"));
    }

    private boolean hasRemark(Directive directive, Scoped check) {
        List<MatchResult> terms = TERM.matcher(check.rest()).results().toList();
        Remark.Kind kind = directive.choose(
                terms.get(0).group(), List.of(Remark.Kind.APPLIED, Remark.Kind.MISSED, Remark.Kind.NOTE));
        return outcome.remarks().stream()
                .filter(remark -> remark.kind() == kind && check.covers(remark.function()))
                .anyMatch(remark -> terms.stream().skip(1).allMatch(term -> matches(remark, term)));
    }

    private static boolean matches(Remark remark, MatchResult term) {
        boolean quoted = term.group(2) != null;
        String value = quoted ? term.group(2) : term.group(3);
        if (term.group(1) == null) {
            return quoted
                    ? pattern(value).matcher(remark.text()).find()
                    : value.equals(remark.pass()) || value.equals(remark.name());
        }
        Optional<String> actual = term.group(1).equals("line")
                ? Optional.of(String.valueOf(remark.location().line()))
                : remark.argument(term.group(1));
        return actual.filter(text -> pattern(value).matcher(text).matches()).isPresent();
    }

    /** With several sizes, {@code ARM} asks for all of them and {@code ARM-NOT} forbids each. */
    private boolean hasRun(Directive directive, Scoped check) {
        Execution all = execution.orElseThrow(() -> directive.invalid("the case is not run"));
        Execution scoped = check.function().map(all::in).orElse(all);
        List<String> words = Directive.words(check.rest().replaceFirst("\\b(n=|at )", ""));
        Arm arm = directive.choose(words.get(0), List.of(Arm.values()));
        List<Boolean> ran = words.stream()
                .skip(1)
                .map(size -> scoped.at(directive.choose(size, input.program().sizes()))
                        .ran(arm))
                .toList();
        return ran.isEmpty() ? scoped.ran(arm) : directive.negated() ? ran.contains(true) : !ran.contains(false);
    }
}
