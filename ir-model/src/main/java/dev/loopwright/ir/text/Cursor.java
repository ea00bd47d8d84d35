package dev.loopwright.ir.text;

import java.util.ArrayList;
import java.util.List;

/** Steps through the tokens of one item or instruction. */
final class Cursor {
    private final List<Token> tokens;
    private final Token end;
    private int position;

    Cursor(List<Token> tokens) {
        Token last = tokens.isEmpty() ? new Token(Token.Kind.END, "", 0, 1, 1) : tokens.get(tokens.size() - 1);
        this.tokens = tokens;
        this.end = new Token(
                Token.Kind.END,
                "",
                last.end(),
                last.line(),
                last.column() + last.text().length());
    }

    boolean atEnd() {
        return position >= tokens.size();
    }

    int position() {
        return position;
    }

    Token peek() {
        return peek(0);
    }

    Token peek(int ahead) {
        return position + ahead < tokens.size() ? tokens.get(position + ahead) : end;
    }

    Token take() {
        Token token = peek();
        position++;
        return token;
    }

    boolean accept(String spelling) {
        boolean found = peek().is(spelling);
        position += found ? 1 : 0;
        return found;
    }

    void expect(String spelling) {
        if (!accept(spelling)) {
            throw peek().unexpected("'" + spelling + "'");
        }
    }

    long number() {
        Token token = take();
        try {
            return Long.parseUnsignedLong(token.text());
        } catch (NumberFormatException e) {
            throw token.unexpected("a number");
        }
    }

    /** Skips one token, or from an opening bracket to its partner. */
    void skip() {
        int depth = 0;
        do {
            depth += take().nesting();
        } while (depth > 0 && !atEnd());
    }

    /** Reads a bracketed list, and returns the tokens between its commas. */
    List<Cursor> list() {
        take();
        List<Cursor> entries = new ArrayList<>();
        while (!atEnd() && peek().nesting() >= 0) {
            int from = position;
            while (!atEnd() && peek().nesting() >= 0 && !peek().is(",")) {
                skip();
            }
            if (from == position) {
                throw peek().unexpected("an entry");
            }
            entries.add(new Cursor(tokens.subList(from, position)));
            accept(",");
        }
        take();
        return entries;
    }

    /** The tokens from a position up to here, on one line. */
    String since(int from) {
        return spell(tokens.subList(from, Math.min(position, tokens.size())));
    }

    String rest() {
        return spell(tokens.subList(position, tokens.size()));
    }

    private static String spell(List<Token> tokens) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < tokens.size(); i++) {
            text.append(i > 0 && tokens.get(i - 1).end() < tokens.get(i).start() ? " " : "")
                    .append(tokens.get(i).text());
        }
        return text.toString();
    }
}
