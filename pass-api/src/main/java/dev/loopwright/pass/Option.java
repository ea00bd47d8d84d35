package dev.loopwright.pass;

import dev.loopwright.ir.PublicApi;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A setting of one pass. The config, the command line, {@code --print-passes} and the JSON Schema all derive from it.
 */
@PublicApi
public sealed interface Option<T> {
    static Option<Boolean> flag(String name, boolean defaultValue, String description) {
        return new Flag(name, defaultValue, description);
    }

    /** Both limits are inclusive. */
    static Option<Integer> integer(String name, int defaultValue, int minimum, int maximum, String description) {
        return new Bounded(name, defaultValue, minimum, maximum, description);
    }

    /** Users spell the constant {@code BY_MASK} as {@code by-mask}. */
    static <E extends Enum<E>> Option<E> choice(String name, E defaultValue, String description) {
        return new Choice<>(name, defaultValue, description);
    }

    String name();

    T defaultValue();

    String description();

    /** The value that a user means by this text, if it is allowed. */
    Optional<T> parse(String text);

    /** A value as a user would write it. */
    default String spell(T value) {
        return String.valueOf(value);
    }

    /** The allowed values, in words that follow "expected". */
    String expected();

    /** Every allowed spelling, or none if there are too many to list. */
    List<String> spellings();

    /** The JSON Schema keywords that describe the allowed values and the default. */
    Map<String, Object> schema();

    record Flag(String name, Boolean defaultValue, String description) implements Option<Boolean> {
        @Override
        public Optional<Boolean> parse(String text) {
            return Optional.of(text.toLowerCase(Locale.ROOT))
                    .filter(spellings()::contains)
                    .map(Boolean::valueOf);
        }

        @Override
        public String expected() {
            return "true or false";
        }

        @Override
        public List<String> spellings() {
            return List.of("true", "false");
        }

        @Override
        public Map<String, Object> schema() {
            return Map.of("type", "boolean", "default", defaultValue);
        }
    }

    record Bounded(String name, Integer defaultValue, int minimum, int maximum, String description)
            implements Option<Integer> {
        public Bounded {
            if (defaultValue < minimum || defaultValue > maximum) {
                throw new IllegalArgumentException("the default of " + name + " is outside its own limits");
            }
        }

        @Override
        public Optional<Integer> parse(String text) {
            return Optional.of(text)
                    .filter(digits -> digits.matches("[+-]?[0-9]{1,18}"))
                    .map(Long::valueOf)
                    .filter(value -> value >= minimum && value <= maximum)
                    .map(Long::intValue);
        }

        @Override
        public String expected() {
            return "an integer from " + minimum + " to " + maximum;
        }

        @Override
        public List<String> spellings() {
            return List.of();
        }

        @Override
        public Map<String, Object> schema() {
            return Map.of("type", "integer", "minimum", minimum, "maximum", maximum, "default", defaultValue);
        }
    }

    record Choice<E extends Enum<E>>(String name, E defaultValue, String description) implements Option<E> {
        @Override
        public Optional<E> parse(String text) {
            return constants().filter(constant -> spell(constant).equals(text)).findFirst();
        }

        @Override
        public String spell(E value) {
            return value.name().toLowerCase(Locale.ROOT).replace('_', '-');
        }

        @Override
        public String expected() {
            return "one of " + String.join(", ", spellings());
        }

        @Override
        public List<String> spellings() {
            return constants().map(this::spell).toList();
        }

        @Override
        public Map<String, Object> schema() {
            return Map.of("enum", spellings(), "default", spell(defaultValue));
        }

        private Stream<E> constants() {
            return Arrays.stream(defaultValue.getDeclaringClass().getEnumConstants());
        }
    }
}
