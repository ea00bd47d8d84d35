package dev.loopwright.ir.nest.text;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The words of a text, and a position among them. */
final class Tokens {
    private static final Pattern BLANK = Pattern.compile("\\s+|//.*");

    private final List<Token> tokens = new ArrayList<>();
    private int position;

    Tokens(String text) {
        List<String> lines = text.lines().toList();
        for (int line = 0; line < lines.size(); line++) {
            split(lines.get(line), line + 1);
        }
        tokens.add(new Token(Token.Kind.END, "", lines.size() + 1, 1));
    }

    private void split(String text, int line) {
        for (int at = 0; at < text.length(); ) {
            Matcher blank = BLANK.matcher(text).region(at, text.length());
            if (blank.lookingAt()) {
                at = blank.end();
            } else {
                Token token = tokenAt(text, line, at);
                tokens.add(token);
                at += token.text().length();
            }
        }
    }

    private static Token tokenAt(String text, int line, int at) {
        for (Token.Kind kind : Token.Kind.values()) {
            Matcher matcher = kind.pattern.matcher(text).region(at, text.length());
            if (matcher.lookingAt()) {
                return new Token(kind, matcher.group(), line, at + 1);
            }
        }
        throw new NestSyntaxException(line, at + 1, "unexpected character '" + text.charAt(at) + "'");
    }

    Token peek() {
        return peek(0);
    }

    Token peek(int ahead) {
        return tokens.get(Math.min(position + ahead, tokens.size() - 1));
    }

    Token next() {
        Token token = peek();
        position++;
        return token;
    }

    boolean accept(String spelling) {
        boolean found = peek().is(spelling);
        position += found ? 1 : 0;
        return found;
    }

    void expect(String... spellings) {
        for (String spelling : spellings) {
            if (!accept(spelling)) {
                throw unexpected("'" + spelling + "'");
            }
        }
    }

    Token name() {
        if (peek().kind() != Token.Kind.NAME) {
            throw unexpected("a name");
        }
        return next();
    }

    int count() {
        if (!peek().text().matches("\\d{1,9}")) {
            throw unexpected("a count");
        }
        return Integer.parseInt(next().text());
    }

    /** The constant whose name comes next, in either case. */
    <E extends Enum<E>> E oneOf(E[] constants, String what) {
        return oneOf(List.of(constants), what);
    }

    <E> E oneOf(List<E> constants, String what) {
        E found = constants.stream()
                .filter(each -> each.toString().equalsIgnoreCase(peek().text()))
                .findFirst()
                .orElseThrow(() -> unexpected(what));
        next();
        return found;
    }

    /** Items between commas, and then the closing sign. */
    <T> List<T> listUntil(String closing, Supplier<T> item) {
        List<T> items = new ArrayList<>();
        while (!accept(closing)) {
            if (!items.isEmpty() && !accept(",")) {
                throw unexpected("',' or '" + closing + "'");
            }
            items.add(item.get());
        }
        return List.copyOf(items);
    }

    NestSyntaxException unexpected(String wanted) {
        return peek().error("expected " + wanted + ", but found " + peek());
    }
}
