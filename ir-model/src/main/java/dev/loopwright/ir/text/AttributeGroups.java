package dev.loopwright.ir.text;

import dev.loopwright.ir.Attributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The attribute groups of a file, and those added to it. Groups are shared, so none is ever edited. */
final class AttributeGroups {
    private final Map<String, List<Token>> contents = new HashMap<>();
    private final Map<String, Attributes> parsed = new HashMap<>();
    private final Map<String, String> added = new LinkedHashMap<>();
    private long next;

    void define(List<Token> item) {
        Cursor in = new Cursor(item);
        in.take();
        Token name = in.take();
        if (name.kind() != Token.Kind.GROUP || !Spellings.isNumber(name.name())) {
            throw name.unexpected("a group such as '#0'");
        }
        in.expect("=");
        in.expect("{");
        List<Token> inside = item.subList(in.position(), item.size() - 1);
        contents.put(name.text(), inside);
        parsed.put(name.text(), AttributeReader.read(new Cursor(inside), Map.of()));
        next = Math.max(next, Long.parseLong(name.name()) + 1);
    }

    Map<String, Attributes> parsed() {
        return parsed;
    }

    List<String> added() {
        return added.entrySet().stream()
                .map(group -> "attributes " + group.getValue() + " = { " + group.getKey() + " }")
                .toList();
    }

    /** Spells a header with some string attributes set, in a new group that takes the place of the old ones. */
    String header(Header header, Map<String, String> changes) {
        List<Token> tokens = header.tokens();
        List<Token> tail = tokens.subList(header.attributePlace(), header.body());
        List<String> entries = new ArrayList<>();
        tail.stream()
                .filter(token -> token.kind() == Token.Kind.GROUP)
                .forEach(group ->
                        entries.add(without(contents.getOrDefault(group.text(), List.of()), changes.keySet())));
        changes.forEach((name, value) -> entries.add("\"" + name + "\"=\"" + value + "\""));
        String group = added.computeIfAbsent(String.join(" ", entries), text -> "#" + next++);
        return (new Cursor(tokens.subList(0, header.attributePlace())).rest() + " " + group + " "
                        + without(tail, changes.keySet()))
                .strip();
    }

    private static String without(List<Token> attributes, Set<String> names) {
        List<Token> kept = new ArrayList<>();
        Cursor in = new Cursor(attributes);
        while (!in.atEnd()) {
            Token token = in.take();
            if (token.kind() == Token.Kind.STRING && names.contains(Spellings.readable(token.text()))) {
                if (in.accept("=")) {
                    in.take();
                }
            } else if (token.kind() != Token.Kind.GROUP) {
                kept.add(token);
            }
        }
        return new Cursor(kept).rest();
    }
}
