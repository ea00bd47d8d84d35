package dev.loopwright.ir.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Cuts a function body into labels and instructions. An unknown instruction ends with its line. */
final class Statements {
    private static final Set<String> CONTINUING = Set.of("to", "unwind", "cleanup", "catch", "filter", "label");
    private static final Set<String> WITHOUT_RESULT = Set.of("br", "ret", "store", "switch", "unreachable");

    private Statements() {}

    static boolean isLabel(List<Token> statement) {
        return statement.size() == 2 && statement.get(1).is(":");
    }

    static boolean hasResult(List<Token> statement) {
        return statement.size() > 1
                && statement.get(0).kind() == Token.Kind.LOCAL
                && statement.get(1).is("=");
    }

    static List<List<Token>> of(List<Token> body) {
        List<List<Token>> statements = new ArrayList<>();
        int from = 0;
        int depth = 0;
        for (int i = 0; i < body.size(); i++) {
            if (depth == 0 && i > from && startsStatement(body, i)) {
                statements.add(body.subList(from, i));
                from = i;
            }
            depth += body.get(i).nesting();
        }
        if (from < body.size()) {
            statements.add(body.subList(from, body.size()));
        }
        return statements;
    }

    private static boolean startsStatement(List<Token> body, int index) {
        Token before = body.get(index - 1);
        Token token = body.get(index);
        Token after = body.get(Math.min(index + 1, body.size() - 1));
        if (before.is(":")
                || (index + 1 < body.size() && after.is(":"))
                || (token.kind() == Token.Kind.LOCAL && after.is("="))) {
            return true;
        }
        if ((token.kind() != Token.Kind.WORD && token.kind() != Token.Kind.GROUP)
                || before.is("=")
                || before.is("tail")
                || before.is("musttail")
                || before.is("notail")) {
            return false;
        }
        if (WITHOUT_RESULT.contains(token.text())
                || token.is("call")
                || token.is("tail")
                || token.text().startsWith("#dbg_")) {
            return true;
        }
        return token.line() > before.line()
                && token.kind() == Token.Kind.WORD
                && !before.is(",")
                && !CONTINUING.contains(token.text())
                && !TypeReader.startsType(token);
    }
}
