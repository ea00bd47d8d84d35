package dev.loopwright.analysis.verdict;

import static java.util.Objects.requireNonNull;

import dev.loopwright.ir.PublicApi;
import dev.loopwright.ir.SourceLocation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A stable name, and a text whose {@code {Key}} holes are filled by arguments. It is its own reason. */
@PublicApi
public record Message(String name, String template, Map<String, Argument> arguments, boolean isMinor)
        implements Reason {
    /** The key of the argument that says what the user could change. */
    public static final String REMEDY = "Remedy";

    private static final Pattern HOLE = Pattern.compile("\\{(\\w+)}");

    /** A part of the text. The literal parts have the key {@code String}, as in LLVM's optimization records. */
    public record Argument(String key, String value, Optional<SourceLocation> location) {}

    public static Message named(String name) {
        return new Message(name, "", Map.of(), false);
    }

    /** Appends to the text. */
    public Message text(String more) {
        return new Message(name, template + more, arguments, isMinor);
    }

    /** Puts words before the text, such as what a shared reason kept from happening. */
    public Message after(String opening) {
        return new Message(name, opening + template, arguments, isMinor);
    }

    /** Appends what the user could change. */
    public Message remedy(String advice) {
        return text("; {" + REMEDY + "}").with(REMEDY, advice);
    }

    /** Says that little or nothing was lost, so that the remark is shown only where there is nothing else to say. */
    public Message minor() {
        return new Message(name, template, arguments, true);
    }

    /** Appends another message, with its arguments. */
    public Message quoting(Message other) {
        Map<String, Argument> both = new HashMap<>(arguments);
        both.putAll(other.arguments);
        return new Message(name, template + other.template, Map.copyOf(both), isMinor);
    }

    public Message with(String key, Object value) {
        return with(new Argument(key, value.toString(), Optional.empty()));
    }

    public Message with(String key, String value, SourceLocation location) {
        return with(new Argument(key, value, Optional.of(location)));
    }

    private Message with(Argument argument) {
        Map<String, Argument> more = new HashMap<>(arguments);
        more.put(argument.key(), argument);
        return new Message(name, template, Map.copyOf(more), isMinor);
    }

    /** The literal parts and the arguments, in reading order. */
    public List<Argument> parts() {
        List<Argument> parts = new ArrayList<>();
        Matcher hole = HOLE.matcher(template);
        int end = 0;
        while (hole.find()) {
            parts.add(new Argument("String", template.substring(end, hole.start()), Optional.empty()));
            parts.add(requireNonNull(arguments.get(hole.group(1)), hole.group()));
            end = hole.end();
        }
        parts.add(new Argument("String", template.substring(end), Optional.empty()));
        parts.removeIf(part -> part.value().isEmpty());
        return parts;
    }

    @Override
    public Message message() {
        return this;
    }

    @Override
    public String toString() {
        return parts().stream().map(Argument::value).collect(Collectors.joining());
    }
}
