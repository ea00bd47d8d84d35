package dev.loopwright.pipeline.config;

import dev.loopwright.engine.Stage;
import dev.loopwright.engine.TargetOverride;
import dev.loopwright.pass.Option;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Writes a config as {@link ConfigReader} reads it. */
public final class ConfigWriter {
    private ConfigWriter() {}

    /** The default order is left out, so that it follows later releases. */
    public static String write(Config config, Config usual) {
        Map<String, Object> functions = new LinkedHashMap<>();
        config.functions().forEach(rule -> functions.put(rule.pattern().text(), rule(rule)));
        TargetOverride machine = config.target();
        Map<String, Object> target = new LinkedHashMap<>();
        List<Optional<String>> values = List.of(machine.triple(), machine.cpu(), machine.tune(), machine.features());
        for (int index = 0; index < values.size(); index++) {
            String key = ConfigReader.TARGET_KEYS.get(index);
            values.get(index).ifPresent(value -> target.put(key, value));
        }
        Map<String, Object> root = new LinkedHashMap<>();
        if (!Stage.spell(config.passes()).equals(Stage.spell(usual.passes()))) {
            root.put("passes", order(config.passes()));
        }
        root.put("functions", functions);
        if (!target.isEmpty()) {
            root.put("target", target);
        }
        return new Dump(DumpSettings.builder()
                        .setSchema(new CoreSchema())
                        .setDefaultFlowStyle(FlowStyle.BLOCK)
                        .setIndicatorIndent(2)
                        .setIndentWithIndicator(true)
                        .build())
                .dumpToString(root);
    }

    private static Map<String, Object> rule(FunctionRule rule) {
        Map<String, Object> fields = new LinkedHashMap<>();
        rule.passes()
                .ifPresent(order -> fields.putAll(
                        order.isEmpty() && rule.expected().isEmpty()
                                ? Map.of("exclude", true)
                                : Map.of("passes", order(order))));
        if (!rule.expected().isEmpty()) {
            fields.put("expect", new ArrayList<>(rule.expected()));
        }
        return fields;
    }

    private static List<Object> order(List<Stage> stages) {
        return stages.stream()
                .<Object>map(stage -> {
                    Map<String, Object> options = new LinkedHashMap<>();
                    stage.provider().options().stream()
                            .filter(option -> !stage.options().get(option).equals(option.defaultValue()))
                            .forEach(option -> options.put(option.name(), valueOf(stage, option)));
                    return options.isEmpty() ? stage.name() : Map.of(stage.name(), options);
                })
                .toList();
    }

    private static <T> Object valueOf(Stage stage, Option<T> option) {
        T value = stage.options().get(option);
        return value instanceof Enum<?> ? option.spell(value) : value;
    }
}
