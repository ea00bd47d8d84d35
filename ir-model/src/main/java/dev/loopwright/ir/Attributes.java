package dev.loopwright.ir;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** The attributes of a function or an argument. A value is what follows {@code =} or stands in parentheses. */
public record Attributes(Map<String, String> values) {
    public static final Attributes NONE = new Attributes(Map.of());

    public boolean has(String name) {
        return values.containsKey(name);
    }

    public Optional<String> get(String name) {
        return Optional.ofNullable(values.get(name));
    }

    public OptionalInt number(String name) {
        return get(name).filter(value -> value.matches("\\d{1,9}")).stream()
                .mapToInt(Integer::parseInt)
                .findAny();
    }

    public Attributes plus(Attributes other) {
        Map<String, String> both = new HashMap<>(values);
        both.putAll(other.values);
        return new Attributes(both);
    }
}
