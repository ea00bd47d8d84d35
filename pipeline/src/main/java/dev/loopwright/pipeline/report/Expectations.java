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

/** Holds the config's {@code expect} lists against what happened. */
public final class Expectations {
    private Expectations() {}

    /** @throws InputException with every expectation that was not met, each with the remarks that say why */
    public static void check(Config config, List<FileReport> files) {
        List<String> failures = config.functions().stream()
                .filter(rule -> !rule.expected().isEmpty())
                .flatMap(
                        rule -> failures(rule, config, files).stream().map(cause -> rule.place() + ": error: " + cause))
                .toList();
        if (!failures.isEmpty()) {
            throw InputException.all(failures);
        }
    }

    private static List<String> failures(FunctionRule rule, Config config, List<FileReport> files) {
        List<String> names = files.stream()
                .flatMap(file -> file.functions().stream())
                .map(FunctionReport::name)
                .toList();
        if (names.stream().noneMatch(rule.pattern()::matches)) {
            return List.of("the expectation for '" + rule.pattern().text() + "' matches no function"
                    + Spelling.nearest(rule.pattern().text(), names)
                            .map(name -> "; did you mean '" + name + "'?")
                            .orElse("")
                    + " (a static function that was inlined is gone: name its caller)");
        }
        List<String> failures = new ArrayList<>();
        for (FileReport file : files) {
            for (FunctionReport function : file.functions()) {
                rule.expected().stream()
                        .filter(pass -> rule.pattern().matches(function.name()) && !isApplied(pass, function))
                        .forEach(pass -> failures.add("expected " + pass + " to be applied in @" + function.name()
                                + " (" + file.file() + "), but " + why(pass, function, config)));
            }
        }
        return failures;
    }

    private static boolean isApplied(String pass, FunctionReport function) {
        return function.nests().stream().anyMatch(nest -> nest.changedBy().contains(pass));
    }

    private static String why(String pass, FunctionReport function, Config config) {
        if (config.passesFor(function.name()).stream().map(Stage::name).noneMatch(pass::equals)) {
            return "it is not among that function's passes";
        }
        String quoted = function.remarks().stream()
                .filter(remark -> remark.pass().equals(pass)
                        || remark.pass().equals(PassCatalog.LIFT)
                        || remark.kind() == Remark.Kind.FAILED)
                .map(remark -> "\n  " + ClangStyle.headline(remark))
                .collect(joining());
        if (!quoted.isEmpty()) {
            return "it was not:" + quoted;
        }
        return function.nests().isEmpty() ? "the function has no loop" : "it found nothing to do there";
    }
}
