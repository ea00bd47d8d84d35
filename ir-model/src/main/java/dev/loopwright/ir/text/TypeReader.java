package dev.loopwright.ir.text;

import dev.loopwright.ir.Type;
import java.util.Map;
import java.util.Set;

/** Reads types. */
final class TypeReader {
    private static final Map<String, Integer> FLOATING =
            Map.of("half", 16, "bfloat", 16, "float", 32, "double", 64, "fp128", 128, "x86_fp80", 80, "ppc_fp128", 128);
    private static final Set<String> OTHER =
            Set.of("void", "label", "metadata", "token", "opaque", "x86_mmx", "x86_amx", "target", "ptr");

    private TypeReader() {}

    static boolean startsType(Token token) {
        return token.kind() == Token.Kind.LOCAL
                || token.is("<")
                || token.is("[")
                || token.is("{")
                || FLOATING.containsKey(token.text())
                || OTHER.contains(token.text())
                || isInteger(token);
    }

    private static boolean isInteger(Token token) {
        return token.text().startsWith("i") && Spellings.isNumber(token.text().substring(1));
    }

    /** Leaves the parameters of a function type unread. */
    static Type read(Cursor in) {
        int from = in.position();
        Type type = plain(in);
        while (in.peek().is("*") || (in.peek().is("addrspace") && in.peek(4).is("*"))) {
            while (!in.accept("*")) {
                in.skip();
            }
            type = new Type.Other(in.since(from));
        }
        return type;
    }

    private static Type plain(Cursor in) {
        int from = in.position();
        Token token = in.peek();
        if (token.is("{")) {
            return struct(in, false);
        }
        in.take();
        if (isInteger(token)) {
            return new Type.Int(Integer.parseInt(token.text().substring(1)));
        } else if (FLOATING.containsKey(token.text())) {
            return new Type.Floating(token.text(), FLOATING.get(token.text()));
        } else if (token.is("ptr")) {
            return pointer(in, from);
        } else if (token.kind() == Token.Kind.LOCAL) {
            return new Type.Named("%" + token.name());
        } else if (token.is("[")) {
            long length = in.number();
            return new Type.Array(length, element(in, "]"));
        } else if (token.is("<")) {
            return vectorOrPacked(in);
        } else if (OTHER.contains(token.text())) {
            if (token.is("target")) {
                in.skip();
            }
            return new Type.Other(in.since(from));
        } else if (token.kind() == Token.Kind.WORD
                && Character.isLetter(token.text().charAt(0))) {
            throw new Unfamiliar();
        }
        throw token.unexpected("a type");
    }

    private static Type pointer(Cursor in, int from) {
        if (!in.accept("addrspace")) {
            return Type.PTR;
        }
        String space = in.peek(1).text();
        in.skip();
        return Spellings.isNumber(space) ? new Type.Pointer(Integer.parseInt(space)) : new Type.Other(in.since(from));
    }

    private static Type vectorOrPacked(Cursor in) {
        if (in.peek().is("{")) {
            Type packed = struct(in, true);
            in.expect(">");
            return packed;
        }
        boolean scalable = in.accept("vscale");
        if (scalable) {
            in.expect("x");
        }
        int lanes = (int) in.number();
        return new Type.Vector(lanes, scalable, element(in, ">"));
    }

    private static Type element(Cursor in, String closing) {
        in.expect("x");
        Type element = whole(in);
        in.expect(closing);
        return element;
    }

    private static Type struct(Cursor in, boolean packed) {
        return new Type.Struct(in.list().stream().map(TypeReader::whole).toList(), packed);
    }

    /** A type in a place where a parenthesis can only begin a typed function pointer. */
    static Type whole(Cursor in) {
        Type type = read(in);
        if (in.peek().is("(")) {
            throw new Unfamiliar();
        }
        return type;
    }
}
