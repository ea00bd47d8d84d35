package dev.loopwright.ir.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;

/** A top-level item: the text from its first token up to {@code end}. */
record Item(Token first, int end) {
    private static final Set<String> KEYWORDS =
            Set.of("define", "declare", "attributes", "source_filename", "module", "uselistorder", "uselistorder_bb");

    List<Token> tokens(String text) {
        return new Lexer(text, first, end).all();
    }

    /** Splits a file into items, and shows each token to an observer on the way. */
    static List<Item> split(String text, BiConsumer<Token, Token> neighbours) {
        List<Item> items = new ArrayList<>();
        Lexer lexer = new Lexer(text);
        Token first = null;
        int end = 0;
        int depth = 0;
        Token token = lexer.next();
        while (token.kind() != Token.Kind.END) {
            int depthAfter = lexer.depth();
            Token next = lexer.next();
            if (depth == 0 && starts(token, next)) {
                if (first != null) {
                    items.add(new Item(first, end));
                }
                first = token;
            } else if (first == null || (depth == 0 && token.column() == 1 && token.kind() != Token.Kind.MARK)) {
                throw token.unexpected(
                        "a function, a global, a type or metadata of LLVM IR (which 'clang -S -emit-llvm' makes from C)");
            }
            neighbours.accept(token, next);
            end = token.end();
            depth = depthAfter;
            token = next;
        }
        if (first != null) {
            items.add(new Item(first, end));
        }
        return items;
    }

    private static boolean starts(Token token, Token next) {
        return switch (token.kind()) {
            case LOCAL, GLOBAL, METADATA -> next.is("=");
            case WORD -> KEYWORDS.contains(token.text()) || (token.is("target") && !next.is("("));
            default -> false;
        };
    }
}
