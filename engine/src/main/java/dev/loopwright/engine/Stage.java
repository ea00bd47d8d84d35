package dev.loopwright.engine;

import static java.util.stream.Collectors.joining;

import dev.loopwright.pass.Option;
import dev.loopwright.pass.Options;
import dev.loopwright.pass.PassProvider;
import java.util.List;

/** One occurrence of a pass in an order, with its options. */
public record Stage(PassProvider provider, Options options) {
    public static Stage of(PassProvider provider) {
        return new Stage(provider, Options.defaults());
    }

    public String name() {
        return provider.name();
    }

    /** Sets an option from its name and value as a user writes them. */
    public Stage with(String name, String value) {
        return with(option(name), value);
    }

    public Option<?> option(String name) {
        List<Option<?>> known = provider.options();
        return known.stream()
                .filter(option -> option.name().equals(name))
                .findFirst()
                .orElseThrow(() -> InvalidSettingException.unknown(
                        name() + " option",
                        name,
                        known.stream().map(Option::name).toList()));
    }

    private <T> Stage with(Option<T> option, String text) {
        T value = option.parse(text).orElseThrow(() -> {
            String advice = option.defaultValue() instanceof Enum<?>
                    ? "; did you mean '"
                            + Spelling.nearest(text, option.spellings()).orElseThrow() + "'?"
                    : "";
            return new InvalidSettingException("option '" + option.name() + "' of " + name() + " expects "
                    + option.expected() + ", not '" + text + "'" + advice);
        });
        return new Stage(provider, options.with(option, value));
    }

    /** An order in the syntax of {@link PassCatalog#parse}. */
    public static String spell(List<Stage> order) {
        return order.stream().map(Stage::spell).collect(joining(","));
    }

    public String spell() {
        String changed = provider.options().stream()
                .filter(option -> !options.get(option).equals(option.defaultValue()))
                .map(this::spell)
                .collect(joining(";"));
        return changed.isEmpty() ? name() : name() + "<" + changed + ">";
    }

    private <T> String spell(Option<T> option) {
        return option.name() + "=" + option.spell(options.get(option));
    }
}
