package dev.loopwright.ir.nest.text;

import dev.loopwright.ir.Attachments;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.nest.Origin;
import java.util.regex.Pattern;

/** A word of the text, and its place. */
record Token(Kind kind, String text, int line, int column) {
    static final String FILE = "nest";

    enum Kind {
        NAME("[A-Za-z_]\\w*"),
        DECIMAL("\\d+\\.\\d+(?:[eE][-+]?\\d+)?"),
        INTEGER("\\d+"),
        CALLEE("@[\\w.$]+"),
        QUOTED("'[^'\\n]*'"),
        SIGN("->|\\+\\+|<<|>>|[<>=!]=|[-+*/%&|^<>=!?:;,.(){}\\[\\]]"),
        END("\\z");

        final Pattern pattern;

        Kind(String pattern) {
            this.pattern = Pattern.compile(pattern);
        }
    }

    boolean is(String spelling) {
        return text.equals(spelling);
    }

    String unquoted() {
        return text.substring(1, text.length() - 1);
    }

    /** The origin of each node that is parsed. */
    Origin origin() {
        return new Origin(new SourceLocation(FILE, line, column), Attachments.NONE);
    }

    NestSyntaxException error(String cause) {
        return new NestSyntaxException(line, column, cause);
    }

    @Override
    public String toString() {
        return kind == Kind.END ? "the end" : "'" + text + "'";
    }
}
