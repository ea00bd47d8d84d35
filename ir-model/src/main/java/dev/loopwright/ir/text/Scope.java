package dev.loopwright.ir.text;

import dev.loopwright.ir.Block;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Type;
import java.util.HashMap;
import java.util.Map;

/** The values and blocks that a function body names. */
final class Scope {
    private final Map<String, Local> locals = new HashMap<>();
    private final Map<String, Block> blocks = new HashMap<>();

    Local defineLocal(String name, Token place) {
        Local local = new Local(name, Type.UNKNOWN);
        requireFresh(name, place);
        locals.put(name, local);
        return local;
    }

    Block defineBlock(String name, Token place) {
        Block block = new Block(name);
        requireFresh(name, place);
        blocks.put(name, block);
        return block;
    }

    private void requireFresh(String name, Token place) {
        if (has(name)) {
            throw place.error("'%" + Spellings.readable(name) + "' is defined twice");
        }
    }

    boolean has(String name) {
        return locals.containsKey(name) || blocks.containsKey(name);
    }

    boolean hasBlock(String name) {
        return blocks.containsKey(name);
    }

    /** The value that a token names, which has the given type unless that is unknown. */
    Local local(Token token, Type type) {
        Local local = locals.get(token.name());
        if (local == null) {
            throw token.error("use of undefined value '" + Spellings.readable(token.text()) + "'");
        }
        if (local.type().equals(Type.UNKNOWN)) {
            local.setType(type);
        } else if (!local.type().equals(type) && isComparable(type) && isComparable(local.type())) {
            throw token.error("'" + Spellings.readable(token.text()) + "' has type " + type + " here, and "
                    + local.type() + " elsewhere");
        }
        return local;
    }

    private static boolean isComparable(Type type) {
        return type.bits() > 0;
    }

    Block block(Token token) {
        if (token.kind() != Token.Kind.LOCAL) {
            throw token.unexpected("a label");
        }
        Block block = blocks.get(token.name());
        if (block == null) {
            throw token.error("use of undefined label '" + Spellings.readable(token.text()) + "'");
        }
        return block;
    }
}
