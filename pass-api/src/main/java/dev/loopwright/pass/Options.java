package dev.loopwright.pass;

import dev.loopwright.ir.PublicApi;
import java.util.HashMap;
import java.util.Map;

/** The values that a user chose for one occurrence of a pass. Immutable. */
@PublicApi
public final class Options {
    private final Map<Option<?>, Object> chosen;

    private Options(Map<Option<?>, Object> chosen) {
        this.chosen = chosen;
    }

    public static Options defaults() {
        return new Options(Map.of());
    }

    public <T> Options with(Option<T> option, T value) {
        Map<Option<?>, Object> more = new HashMap<>(chosen);
        more.put(option, value);
        return new Options(more);
    }

    @SuppressWarnings("unchecked") // with() pairs each option with a value of its own type
    public <T> T get(Option<T> option) {
        return (T) chosen.getOrDefault(option, option.defaultValue());
    }
}
