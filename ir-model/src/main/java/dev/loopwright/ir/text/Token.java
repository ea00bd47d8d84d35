package dev.loopwright.ir.text;

import java.util.regex.Pattern;

/** A word, name, string or punctuation mark. {@code text} is as written, with its sigil and quotes. */
record Token(Kind kind, String text, int start, int line, int column) {
    enum Kind {
        WORD,
        STRING,
        LOCAL,
        GLOBAL,
        METADATA,
        GROUP,
        MARK,
        END
    }

    private static final Pattern PLAIN_NAME = Pattern.compile("\"[-a-zA-Z$._][-a-zA-Z$._0-9]*\"");

    int end() {
        return start + text.length();
    }

    boolean is(String spelling) {
        return text.equals(spelling);
    }

    /** The name without its sigil, in quotes only if it needs them. */
    String name() {
        String name = kind == Kind.WORD || kind == Kind.STRING ? text : text.substring(1);
        return name.startsWith("\"") && PLAIN_NAME.matcher(name).matches()
                ? name.substring(1, name.length() - 1)
                : name;
    }

    /** 1 for an opening bracket, -1 for a closing one, else 0. */
    int nesting() {
        if (kind != Kind.MARK) {
            return 0;
        }
        return switch (text.charAt(0)) {
            case '(', '[', '{', '<' -> 1;
            case ')', ']', '}', '>' -> -1;
            default -> 0;
        };
    }

    IrException error(String problem) {
        return new IrException(line, column, problem);
    }

    IrException unexpected(String wanted) {
        String found = text.length() > 40 ? text.substring(0, 40) + "..." : text;
        return error("expected " + wanted + (kind == Kind.END ? "" : ", found '" + Spellings.readable(found) + "'"));
    }
}
