package dev.loopwright.pipeline.config;

import static java.util.stream.Collectors.joining;

import dev.loopwright.engine.PassCatalog;
import dev.loopwright.pass.Option;
import dev.loopwright.pass.PassProvider;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The JSON Schema of the config, for editors, made from the options that the passes declare. */
public final class ConfigSchema {
    private ConfigSchema() {}

    public static String of(PassCatalog catalog) {
        List<PassProvider> passes = catalog.providers();
        Map<String, Object> order = Map.of("$ref", "#/definitions/order");
        Map<String, Object> name = Map.of("$ref", "#/definitions/name");

        Map<String, Object> withOptions = mapping(byName(passes, PassProvider::name, ConfigSchema::options));
        withOptions.putAll(Map.of("type", "object", "minProperties", 1, "maxProperties", 1));
        Map<String, Object> rule = mapping(Map.of(
                "expect", listOf(name, "The passes that must be applied, or the build fails."),
                "exclude", Map.of("type", "boolean", "description", "Leave these functions as they are."),
                "passes", order));

        Map<String, Object> schema = mapping(Map.of(
                "passes", order,
                "functions",
                        Map.of(
                                "type",
                                List.of("object", "null"),
                                "description",
                                "Settings by function name, in which * stands for any text.",
                                "additionalProperties",
                                rule),
                "target", mapping(byName(ConfigReader.TARGET_KEYS, key -> key, key -> Map.of("type", "string")))));
        schema.put("$schema", "http://json-schema.org/draft-07/schema#");
        schema.put("title", "loopwright.yaml");
        schema.put(
                "definitions",
                Map.of(
                        "name",
                                Map.of(
                                        "enum",
                                        passes.stream().map(PassProvider::name).toList()),
                        "order", listOf(Map.of("oneOf", List.of(name, withOptions)), "The passes to run, in order.")));
        return json(schema, "") + "\n";
    }

    private static Map<String, Object> options(PassProvider pass) {
        Map<String, Object> options = mapping(byName(pass.options(), Option::name, option -> {
            Map<String, Object> described = new HashMap<>(option.schema());
            described.put("description", option.description());
            return described;
        }));
        options.put("description", pass.description());
        return options;
    }

    private static <T> Map<String, Object> byName(List<T> items, Function<T, String> name, Function<T, Object> schema) {
        return items.stream().collect(Collectors.toMap(name, schema));
    }

    private static Map<String, Object> mapping(Map<String, Object> properties) {
        return new HashMap<>(
                Map.of("type", List.of("object", "null"), "properties", properties, "additionalProperties", false));
    }

    private static Map<String, Object> listOf(Object item, String description) {
        return Map.of("type", "array", "items", item, "maxItems", ConfigReader.MAX_PASSES, "description", description);
    }

    /** With sorted keys. */
    private static String json(Object value, String indent) {
        if (value instanceof Map<?, ?> map) {
            String inner = indent + "  ";
            return map.isEmpty()
                    ? "{}"
                    : map.entrySet().stream()
                            .map(entry -> inner + json(entry.getKey(), inner) + ": " + json(entry.getValue(), inner))
                            .sorted()
                            .collect(joining(",\n", "{\n", "\n" + indent + "}"));
        }
        if (value instanceof List<?> list) {
            return list.stream().map(item -> json(item, indent)).collect(joining(", ", "[", "]"));
        }
        return value instanceof String text
                ? text.chars().mapToObj(ConfigSchema::escape).collect(joining("", "\"", "\""))
                : value.toString();
    }

    private static String escape(int c) {
        return c < ' ' || c > '~' || c == '"' || c == '\\' ? String.format("\\u%04x", c) : Character.toString(c);
    }
}
