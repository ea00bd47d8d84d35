package dev.loopwright.pass;

import static java.util.stream.Collectors.joining;

import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.ir.SourceLocation;
import java.util.List;
import java.util.Optional;

/**
 * What a pass said about a place in a function, as plain data from which every output format is drawn.
 *
 * @param name the stable name of the reason, such as {@code ReversedDependence}
 * @param parts the literal parts of the text and its arguments, in reading order
 */
public record Remark(
        Kind kind, String pass, String function, SourceLocation location, String name, List<Message.Argument> parts) {
    public enum Kind {
        APPLIED,
        MISSED,
        NOTE,
        /** A fault of the optimizer, after which the function was kept as it was. */
        FAILED
    }

    public static Remark of(Kind kind, String pass, String function, SourceLocation location, Reason reason) {
        Message message = reason.message();
        return new Remark(
                kind,
                pass,
                function,
                location,
                message.name(),
                message.parts().stream().map(part -> withLine(part, location)).toList());
    }

    private static Message.Argument withLine(Message.Argument part, SourceLocation reader) {
        Optional<SourceLocation> known = part.location().filter(place -> place.line() > 0);
        return new Message.Argument(
                part.key(),
                part.value()
                        + known.map(place -> " (" + place.seenFrom(reader) + ")")
                                .orElse(""),
                known);
    }

    /** The same words, as a fact that calls for no action. */
    public Remark asNote() {
        return new Remark(Kind.NOTE, pass, function, location, name, parts);
    }

    /** The text without what the user could change. */
    public String cause() {
        return argument(Message.REMEDY)
                .map(remedy -> text().replace("; " + remedy, ""))
                .orElse(text());
    }

    public String text() {
        return parts.stream().map(Message.Argument::value).collect(joining());
    }

    public Optional<String> argument(String key) {
        return parts.stream()
                .filter(part -> part.key().equals(key))
                .map(Message.Argument::value)
                .findFirst();
    }
}
