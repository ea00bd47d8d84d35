package dev.loopwright.ir.text;

import dev.loopwright.ir.Attributes;
import dev.loopwright.ir.Type;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The part of a {@code define} or {@code declare} before the body.
 *
 * @param name the index of the function's name
 * @param attributes the index of the first token after the parameters
 * @param body the index of the opening brace, or the number of tokens for a declaration
 */
record Header(List<Token> tokens, int name, int attributes, int body) {
    private static final Set<String> REPLACEABLE = Set.of("weak", "linkonce", "extern_weak", "common");

    static Header of(List<Token> tokens) {
        Cursor in = new Cursor(tokens);
        while (!in.atEnd() && in.peek().kind() != Token.Kind.GLOBAL) {
            in.skip();
        }
        int name = in.position();
        if (in.atEnd() || !in.peek(1).is("(")) {
            throw tokens.get(0).error("expected a function's name and parameters");
        }
        in.take();
        in.skip();
        int attributes = in.position();
        int body = tokens.size();
        if (tokens.get(0).is("define")) {
            // Prefix data may hold braces too, so the body is the last of them.
            while (!in.atEnd()) {
                body = in.peek().is("{") ? in.position() : body;
                in.skip();
            }
            Token last = tokens.get(tokens.size() - 1);
            if (body == tokens.size() || !last.is("}")) {
                throw last.error("expected a function body, and nothing after it");
            }
        }
        return new Header(tokens, name, attributes, body);
    }

    /** Whether the linker or the loader may put another body in this one's place. */
    boolean isReplaceable() {
        Set<String> words = tokens.subList(0, name).stream().map(Token::text).collect(Collectors.toSet());
        return !Collections.disjoint(words, REPLACEABLE)
                || Collections.disjoint(words, Set.of("dso_local", "internal", "private", "hidden", "protected"));
    }

    List<Cursor> parameters() {
        return new Cursor(tokens.subList(name + 1, attributes)).list();
    }

    /** Empty for a variadic function. */
    Optional<List<Type>> parameterTypes() {
        List<Cursor> all = parameters();
        return all.stream().anyMatch(parameter -> parameter.peek().is("..."))
                ? Optional.empty()
                : Optional.of(all.stream().map(Header::typeOf).toList());
    }

    static Type typeOf(Cursor parameter) {
        try {
            return TypeReader.whole(parameter);
        } catch (Unfamiliar e) {
            return Type.UNKNOWN;
        }
    }

    Attributes functionAttributes(Map<String, Attributes> groups) {
        return AttributeReader.read(new Cursor(tokens.subList(attributes, body)), groups);
    }

    /** The node after {@code !dbg}. */
    Optional<String> subprogram() {
        return IntStream.range(attributes, body - 1)
                .filter(at -> tokens.get(at).text().equals("!dbg"))
                .mapToObj(at -> tokens.get(at + 1).text())
                .findFirst();
    }

    /** The index before which an attribute group can stand. */
    int attributePlace() {
        Cursor in = new Cursor(tokens.subList(attributes, body));
        while (in.peek().text().endsWith("unnamed_addr")
                || in.peek().is("addrspace")
                || in.peek().is("(")) {
            in.skip();
        }
        return attributes + in.position();
    }
}
