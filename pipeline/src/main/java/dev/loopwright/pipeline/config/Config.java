package dev.loopwright.pipeline.config;

import dev.loopwright.engine.Stage;
import dev.loopwright.engine.TargetOverride;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which passes run on which functions, for what machine, and what must come of it. */
public record Config(List<Stage> passes, List<FunctionRule> functions, TargetOverride target) {
    public static Config of(List<Stage> passes) {
        return new Config(passes, List.of(), TargetOverride.NONE);
    }

    public Config withPasses(List<Stage> order) {
        return new Config(order, functions, target);
    }

    /** The order of the first matching rule that gives one, or else the file's. */
    public List<Stage> passesFor(String function) {
        return functions.stream()
                .filter(rule -> rule.pattern().matches(function))
                .flatMap(rule -> rule.passes().stream())
                .findFirst()
                .orElse(passes);
    }

    /** The version of each pass that may run, by name, in order of first mention. */
    public Map<String, String> versions() {
        Map<String, String> versions = new LinkedHashMap<>();
        Stream.concat(Stream.of(passes), functions.stream().flatMap(rule -> rule.passes().stream()))
                .flatMap(List::stream)
                .forEach(stage -> versions.put(stage.name(), stage.provider().version()));
        return versions;
    }

    /** All that bears on the optimized IR, as text. Comments, layout and expectations do not. */
    public String fingerprint() {
        StringJoiner text = new StringJoiner("\n").add(Stage.spell(passes)).add(target.toString());
        for (FunctionRule rule : functions) {
            rule.passes().ifPresent(order -> text.add(rule.pattern().text()).add(Stage.spell(order)));
        }
        return text.toString();
    }

    /** With an order for the functions that the pattern matches, ahead of all other rules. */
    public Config withOrder(NamePattern pattern, List<Stage> order) {
        Map<Boolean, List<FunctionRule>> same = functions.stream()
                .collect(Collectors.partitioningBy(rule -> rule.pattern().equals(pattern)));
        Optional<FunctionRule> old = same.getOrDefault(true, List.of()).stream().findFirst();
        FunctionRule rule = new FunctionRule(
                pattern,
                old.map(FunctionRule::place).orElse(""),
                Optional.of(order),
                old.map(FunctionRule::expected).orElse(List.of()));
        return new Config(
                passes,
                Stream.concat(Stream.of(rule), same.getOrDefault(false, List.of()).stream())
                        .toList(),
                target);
    }
}
