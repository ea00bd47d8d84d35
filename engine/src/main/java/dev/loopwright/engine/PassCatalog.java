package dev.loopwright.engine;

import static java.util.stream.Collectors.joining;

import dev.loopwright.pass.PassProvider;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The passes that can be named, checked to be usable together. */
public final class PassCatalog {
    /** The name under which remarks on finding and lifting nests appear. */
    public static final String LIFT = "lift";

    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9-]*");
    private static final Pattern STAGE = Pattern.compile("([^<>]*)(?:<([^<>]*)>)?");

    private final SortedMap<String, PassProvider> byName = new TreeMap<>();

    /** @throws InvalidSettingException if two passes share a name, or one was built for another Loopwright */
    public PassCatalog(Collection<? extends PassProvider> providers) {
        for (PassProvider provider : providers) {
            check(provider);
            PassProvider other = byName.put(provider.name(), provider);
            if (other != null) {
                String both = Stream.of(other, provider)
                        .map(PassCatalog::origin)
                        .sorted()
                        .collect(joining(" and "));
                throw new InvalidSettingException(
                        "two passes are named '" + provider.name() + "': " + both + "; remove or rename one");
            }
        }
    }

    private static void check(PassProvider provider) {
        Optional<String> objection = Compatibility.objection(provider);
        if (objection.isPresent()) {
            throw new InvalidSettingException(
                    "pass '" + provider.name() + "', " + origin(provider) + ", " + objection.get());
        }
        if (!NAME.matcher(provider.name()).matches() || provider.name().equals(LIFT)) {
            throw new InvalidSettingException(origin(provider) + " may not be named '" + provider.name()
                    + "': a name is lower-case letters, digits and dashes, and is not '" + LIFT + "'");
        }
    }

    private static String origin(PassProvider provider) {
        return provider.getClass().getName() + " " + provider.version();
    }

    /** In order of name. */
    public List<PassProvider> providers() {
        return List.copyOf(byName.values());
    }

    public PassProvider named(String name) {
        PassProvider provider = byName.get(name);
        if (provider == null) {
            throw InvalidSettingException.unknown("pass", name, byName.keySet());
        }
        return provider;
    }

    /** Reads an order in opt's syntax: {@code a,b<flag;no-flag;option=value>}. Blank text is the empty order. */
    public List<Stage> parse(String order) {
        return order.isBlank()
                ? List.of()
                : Arrays.stream(order.split(",", -1))
                        .map(text -> parseStage(text.strip()))
                        .toList();
    }

    private Stage parseStage(String text) {
        Matcher parts = STAGE.matcher(text);
        if (!parts.matches()) {
            throw new InvalidSettingException("expected 'pass' or 'pass<option=value;...>', not '" + text + "'");
        }
        Stage stage = Stage.of(named(parts.group(1).strip()));
        for (String setting : Objects.requireNonNullElse(parts.group(2), "").split(";", -1)) {
            stage = setting.isBlank() ? stage : withSetting(stage, setting.strip());
        }
        return stage;
    }

    private static Stage withSetting(Stage stage, String setting) {
        int equals = setting.indexOf('=');
        if (equals >= 0) {
            return stage.with(
                    setting.substring(0, equals).strip(),
                    setting.substring(equals + 1).strip());
        }
        return setting.startsWith("no-") ? stage.with(setting.substring(3), "false") : stage.with(setting, "true");
    }
}
