package dev.loopwright.ir.text;

import dev.loopwright.ir.Attributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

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
    String header(Header header, Map<String, String> changes, Predicate<String> wanted) {
        List<Token> tokens = header.tokens();
        return (new Cursor(tokens.subList(0, header.attributePlace())).rest() + " "
                        + groupLike(header, changes, wanted) + " "
                        + only(
                                tokens.subList(header.attributePlace(), header.body()),
                                wanted.and(name -> !changes.containsKey(name))))
                .strip();
    }

    /** A group with the wanted attributes of the header's groups, some string attributes set, and some more words. */
    String groupLike(Header header, Map<String, String> changes, Predicate<String> wanted, String... more) {
        List<String> entries = new ArrayList<>(List.of(more));
        header.tokens().subList(header.attributePlace(), header.body()).stream()
                .filter(token -> token.kind() == Token.Kind.GROUP)
                .forEach(group -> entries.add(only(
                        contents.getOrDefault(group.text(), List.of()),
                        wanted.and(name -> !changes.containsKey(name)))));
        changes.forEach((name, value) -> entries.add("\"" + name + "\"=\"" + value + "\""));
        return added.computeIfAbsent(String.join(" ", entries), text -> "#" + next++);
    }

    private static String only(List<Token> attributes, Predicate<String> wanted) {
        List<Token> kept = new ArrayList<>();
        Cursor in = new Cursor(attributes);
        while (!in.atEnd()) {
            int start = in.position();
            Token name = in.take();
            if (in.accept("=")) {
                in.take();
            } else if (in.peek().is("(")) {
                in.skip();
            }
            if (name.kind() != Token.Kind.GROUP && wanted.test(Spellings.readable(name.text()))) {
                kept.addAll(attributes.subList(start, in.position()));
            }
        }
        return new Cursor(kept).rest();
    }
}
