package dev.loopwright.pipeline.config;

import dev.loopwright.engine.PassCatalog;
import dev.loopwright.engine.Stage;
import dev.loopwright.engine.TargetOverride;
import dev.loopwright.pass.Option;
import dev.loopwright.pass.PassProvider;
import dev.loopwright.pipeline.io.InputFile;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads {@code loopwright.yaml}. Each mistake is an {@link InputException} with its line and column. */
public final class ConfigReader {
    public static final int LIMIT_IN_MIB = 1;
    public static final int MAX_PASSES = 100;

    static final List<String> TARGET_KEYS = List.of("triple", "cpu", "tune", "features");
    private static final Option<Boolean> EXCLUDE = Option.flag("exclude", false, "");

    private final PassCatalog catalog;
    private final List<Stage> defaultOrder;

    public ConfigReader(PassCatalog catalog, List<Stage> defaultOrder) {
        this.catalog = catalog;
        this.defaultOrder = defaultOrder;
    }

    public Config read(InputFile input) {
        Map<String, Yaml> fields = Yaml.parse(input)
                .map(root -> root.fields(List.of("passes", "functions", "target")))
                .orElse(Map.of());
        return new Config(
                field(fields, "passes").map(this::order).orElse(defaultOrder),
                field(fields, "functions").map(this::rules).orElse(List.of()),
                field(fields, "target").map(ConfigReader::target).orElse(TargetOverride.NONE));
    }

    private static Optional<Yaml> field(Map<String, Yaml> fields, String key) {
        return Optional.ofNullable(fields.get(key));
    }

    private List<Stage> order(Yaml list) {
        return passList(list, "a list of passes, or [] for none")
                .map(this::stage)
                .toList();
    }

    private static Stream<Yaml> passList(Yaml list, String expected) {
        List<Yaml> items = list.items(expected);
        if (items.size() > MAX_PASSES) {
            throw items.get(MAX_PASSES).error("the list is past the limit of " + MAX_PASSES + " passes");
        }
        return items.stream();
    }

    private Stage stage(Yaml item) {
        if (!item.isMapping()) {
            return Stage.of(pass(item));
        }
        List<Yaml.Entry> entries = List.copyOf(item.entries("a pass").values());
        if (entries.isEmpty()) {
            throw item.mismatch("the name of a pass");
        }
        Stage stage = Stage.of(pass(entries.get(0).key()));
        if (entries.size() > 1) {
            throw entries.get(1)
                    .key()
                    .error("a list item holds one pass; indent an option further than '" + stage.name()
                            + "', and start another pass with '-'");
        }
        for (Yaml.Entry setting : entries.get(0)
                .value()
                .entries("the options of " + stage.name() + ", as a mapping")
                .values()) {
            stage = withSetting(stage, setting);
        }
        return stage;
    }

    private static Stage withSetting(Stage stage, Yaml.Entry setting) {
        Option<?> option = setting.key().blame(() -> stage.option(setting.key().text("an option")));
        return setting.value()
                .blame(() -> stage.with(option.name(), setting.value().text(option.expected())));
    }

    private PassProvider pass(Yaml name) {
        return name.blame(() -> catalog.named(name.text("the name of a pass")));
    }

    private List<FunctionRule> rules(Yaml functions) {
        return functions.entries("a mapping from function names to their settings").values().stream()
                .map(this::rule)
                .toList();
    }

    private FunctionRule rule(Yaml.Entry entry) {
        Map<String, Yaml> fields = entry.value().fields(List.of("expect", "exclude", "passes"));
        boolean excluded = field(fields, "exclude").filter(ConfigReader::isTrue).isPresent();
        if (excluded && fields.size() > 1) {
            throw entry.key().error("an excluded function can have neither 'passes' nor 'expect'");
        }
        return new FunctionRule(
                new NamePattern(entry.key().text("a function name")),
                entry.key().place(),
                excluded ? Optional.of(List.of()) : field(fields, "passes").map(this::order),
                field(fields, "expect").stream()
                        .flatMap(list -> passList(list, "a list of the passes that must be applied"))
                        .map(name -> pass(name).name())
                        .toList());
    }

    private static boolean isTrue(Yaml flag) {
        return EXCLUDE.parse(flag.text(EXCLUDE.expected())).orElseThrow(() -> flag.mismatch(EXCLUDE.expected()));
    }

    private static TargetOverride target(Yaml target) {
        Map<String, Yaml> fields = target.fields(TARGET_KEYS);
        return new TargetOverride(
                field(fields, "triple").map(value -> value.text("a triple, such as riscv64-linux-gnu")),
                field(fields, "cpu").map(value -> value.text("the name of a CPU")),
                field(fields, "tune").map(value -> value.text("the name of a CPU")),
                field(fields, "features").map(ConfigReader::features));
    }

    private static String features(Yaml value) {
        String expected = "features, each with its sign, such as '+v,+zvl256b'";
        String features = value.text(expected).replace(" ", "");
        if (!Arrays.stream(features.split(",", -1)).allMatch(feature -> feature.matches("[+-][\\w.-]+"))) {
            throw value.mismatch(expected);
        }
        return features;
    }
}
