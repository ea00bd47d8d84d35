package dev.loopwright.pipeline.report;

import static java.util.stream.Collectors.joining;

import dev.loopwright.engine.FunctionReport;
import dev.loopwright.engine.PassCatalog;
import dev.loopwright.engine.Spelling;
import dev.loopwright.engine.Stage;
import dev.loopwright.pass.Remark;
import dev.loopwright.pipeline.config.Config;
import dev.loopwright.pipeline.config.FunctionRule;
import dev.loopwright.pipeline.io.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Holds the config's {@code expect} lists against what happened. */
public final class Expectations {
    /** The remarks of a rewrite that is legal, but was left for its price. */
    private static final Set<String> TOO_SLOW = Set.of("WouldLose", "NotProfitable", "CodeBudget");

    private record Unmet(String cause, boolean forgiven) {}

    private Expectations() {}

    /**
     * @param warn is told of each pass that held back only because it would have lost time
     * @throws InputException with every other expectation that was not met, each with the remarks that say why
     */
    public static void check(Config config, List<FileReport> files, Consumer<String> warn) {
        List<String> failures = new ArrayList<>();
        for (FunctionRule rule : config.functions()) {
            for (Unmet unmet : rule.expected().isEmpty() ? List.<Unmet>of() : unmet(rule, config, files)) {
                if (unmet.forgiven) {
                    warn.accept(rule.place() + ": warning: " + unmet.cause);
                } else {
                    failures.add(rule.place() + ": error: " + unmet.cause);
                }
            }
        }
        if (!failures.isEmpty()) {
            throw InputException.all(failures);
        }
    }

    private static List<Unmet> unmet(FunctionRule rule, Config config, List<FileReport> files) {
        List<String> names = files.stream()
                .flatMap(file -> file.functions().stream())
                .map(FunctionReport::name)
                .toList();
        if (names.stream().noneMatch(rule.pattern()::matches)) {
            return List.of(new Unmet(
                    "the expectation for '" + rule.pattern().text() + "' matches no function"
                            + Spelling.nearest(
                                            rule.pattern().text(),
                                            names.stream()
                                                    .map(PlainText::function)
                                                    .toList())
                                    .map(name -> "; did you mean '" + name + "'?")
                                    .orElse("")
                            + " (a static function that was inlined is gone: name its caller)",
                    false));
        }
        List<Unmet> unmet = new ArrayList<>();
        for (FileReport file : files) {
            for (FunctionReport function : file.functions()) {
                rule.expected().stream()
                        .filter(pass -> rule.pattern().matches(function.name()) && !isApplied(pass, function))
                        .forEach(pass -> unmet.add(new Unmet(
                                "expected " + pass + " to be applied in @" + PlainText.function(function.name()) + " ("
                                        + file.file() + "), but " + why(pass, function, config),
                                heldBack(pass, function, config))));
            }
        }
        return unmet;
    }

    private static boolean isApplied(String pass, FunctionReport function) {
        return function.nests().stream().anyMatch(nest -> nest.changedBy().contains(pass));
    }

    /** A pass may also have had nothing to work on because one before it held back. */
    private static boolean heldBack(String pass, FunctionReport function, Config config) {
        List<String> order =
                config.passesFor(function.name()).stream().map(Stage::name).toList();
        List<String> upToIt = order.subList(0, order.lastIndexOf(pass) + 1);
        return function.unabridged().stream()
                .anyMatch(remark -> TOO_SLOW.contains(remark.name()) && upToIt.contains(remark.pass()));
    }

    private static String why(String pass, FunctionReport function, Config config) {
        if (config.passesFor(function.name()).stream().map(Stage::name).noneMatch(pass::equals)) {
            return "it is not among that function's passes";
        }
        String quoted = function.unabridged().stream()
                .filter(remark -> remark.pass().equals(pass)
                        || remark.pass().equals(PassCatalog.LIFT)
                        || remark.kind() == Remark.Kind.FAILED
                        || remark.name().equals("WouldLose"))
                .map(remark -> "\n  " + ClangStyle.headline(remark))
                .collect(joining());
        if (!quoted.isEmpty()) {
            return "it was not:" + quoted;
        }
        return function.nests().isEmpty() ? "the function has no loop" : "it found nothing to do there";
    }
}
