package dev.loopwright.ir.text;

import dev.loopwright.ir.Attributes;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** Reads lists of attributes. */
final class AttributeReader {
    private AttributeReader() {}

    /** Reads to the end, taking any word for an attribute. */
    static Attributes read(Cursor in, Map<String, Attributes> groups) {
        Map<String, String> values = new HashMap<>();
        while (!in.atEnd()) {
            Token name = in.peek();
            in.skip();
            if (name.kind() == Token.Kind.GROUP) {
                values.putAll(groups.getOrDefault(name.text(), Attributes.NONE).values());
            } else if (in.accept("=")) {
                values.put(
                        Spellings.readable(name.text()),
                        Spellings.readable(in.take().text()));
            } else if (in.peek().is("(")) {
                values.put(name.text(), in.list().stream().map(Cursor::rest).collect(Collectors.joining(",")));
            } else {
                values.put(Spellings.readable(name.text()), "");
            }
        }
        return new Attributes(values);
    }
}
