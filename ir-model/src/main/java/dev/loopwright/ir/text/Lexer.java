package dev.loopwright.ir.text;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Splits IR into tokens, one at a time, and checks that its brackets match. */
final class Lexer {
    /** Types, constants and metadata are read recursively. */
    static final int DEEPEST_NESTING = 500;

    private final String text;
    private final int limit;
    private final Deque<Token> open = new ArrayDeque<>();
    private int position;
    private int line;
    private int lineStart;

    Lexer(String text) {
        this(text, new Token(Token.Kind.END, "", 0, 1, 1), text.length());
    }

    Lexer(String text, Token first, int limit) {
        this.text = text;
        this.limit = limit;
        this.position = first.start();
        this.line = first.line();
        this.lineStart = first.start() - first.column() + 1;
    }

    List<Token> all() {
        List<Token> tokens = new ArrayList<>();
        for (Token token = next(); token.kind() != Token.Kind.END; token = next()) {
            tokens.add(token);
        }
        return tokens;
    }

    /** The brackets that are open after the last token. */
    int depth() {
        return open.size();
    }

    Token next() {
        skipBlanks();
        int start = position;
        int firstLine = line;
        int column = start - lineStart + 1;
        Token.Kind kind = position == limit ? Token.Kind.END : scan();
        Token token = new Token(kind, text.substring(start, position), start, firstLine, column);
        matchBrackets(token);
        return token;
    }

    private Token.Kind scan() {
        char first = text.charAt(position);
        if (first == '"') {
            skipName();
            return Token.Kind.STRING;
        } else if (isNamePart(first) && first != '$') {
            skipName();
            return Token.Kind.WORD;
        } else if ("%@!#$^=,*:|()[]{}<>".indexOf(first) < 0) {
            throw new IrException(
                    line,
                    position - lineStart + 1,
                    first > ' ' && first < 127
                            ? "unexpected character '" + first + "'"
                            : String.format("unexpected byte 0x%02X; IR is UTF-8 text", (int) first));
        }
        position++;
        Token.Kind kind = switch (first) {
            case '%' -> Token.Kind.LOCAL;
            case '@', '$', '^' -> Token.Kind.GLOBAL;
            case '!' -> Token.Kind.METADATA;
            case '#' -> Token.Kind.GROUP;
            default -> Token.Kind.MARK;
        };
        if (kind != Token.Kind.MARK) {
            skipName();
        }
        return kind;
    }

    private void skipName() {
        if (position < limit && text.charAt(position) == '"') {
            skipPast("\"", 1, "this string is never closed");
            return;
        }
        while (position < limit && isNamePart(text.charAt(position))) {
            position++;
        }
    }

    private static boolean isNamePart(char c) {
        return (c >= 'a' && c <= 'z')
                || (c >= 'A' && c <= 'Z')
                || (c >= '0' && c <= '9')
                || c == '.'
                || c == '_'
                || c == '-'
                || c == '+'
                || c == '$'
                || c == '\\';
    }

    private void skipBlanks() {
        while (position < limit) {
            char c = text.charAt(position);
            if (c == ';') {
                while (position < limit && text.charAt(position) != '\n' && text.charAt(position) != '\r') {
                    position++;
                }
            } else if (c == '/' && text.startsWith("/*", position)) {
                skipPast("*/", 2, "this comment is never closed");
            } else if (c == ' ' || c == '\n' || c == '\t' || c == '\r') {
                advance();
            } else {
                return;
            }
        }
    }

    private void skipPast(String closing, int openingLength, String problem) {
        int found = text.indexOf(closing, position + openingLength);
        if (found < 0) {
            throw new IrException(line, position - lineStart + 1, problem);
        }
        while (position < found + closing.length()) {
            advance();
        }
    }

    private void advance() {
        char c = text.charAt(position++);
        if (c == '\n' || (c == '\r' && !text.startsWith("\n", position))) {
            line++;
            lineStart = position;
        }
    }

    private void matchBrackets(Token token) {
        if (token.nesting() > 0) {
            open.push(token);
            if (open.size() > DEEPEST_NESTING) {
                throw token.error("brackets are nested more than " + DEEPEST_NESTING + " deep");
            }
        } else if (token.nesting() < 0 || (token.kind() == Token.Kind.END && !open.isEmpty())) {
            Token opening = open.poll();
            if (opening == null) {
                throw token.error("'" + token.text() + "' closes nothing");
            }
            if (token.kind() == Token.Kind.END || "([{<".indexOf(opening.text()) != ")]}>".indexOf(token.text())) {
                throw opening.error("this '" + opening.text() + "' is never closed");
            }
        }
    }
}
