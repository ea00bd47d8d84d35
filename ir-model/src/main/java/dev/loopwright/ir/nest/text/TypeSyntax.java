package dev.loopwright.ir.nest.text;

import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import java.util.Locale;
import java.util.Map;

/** Types and constants, in both directions. What has no spelling of its own stands in single quotes, as IR has it. */
final class TypeSyntax {
    private static final Map<String, Type> NAMED = Map.of(
            "half", new Type.Floating("half", 16),
            "bfloat", new Type.Floating("bfloat", 16),
            "float", Type.FLOAT,
            "double", Type.DOUBLE,
            "x86_fp80", new Type.Floating("x86_fp80", 80),
            "fp128", new Type.Floating("fp128", 128),
            "ptr", Type.PTR);

    private TypeSyntax() {}

    static boolean isType(String word) {
        return NAMED.containsKey(word) || word.matches("i(1|8|16|24|32|48|64|128)|'.*'");
    }

    static Type parse(Tokens tokens) {
        if (!isType(tokens.peek().text())) {
            throw tokens.unexpected("a type");
        }
        Token token = tokens.next();
        String word = token.kind() == Token.Kind.QUOTED ? token.unquoted() : token.text();
        return word.matches("i\\d{1,4}")
                ? new Type.Int(Integer.parseInt(word.substring(1)))
                : NAMED.getOrDefault(word, new Type.Other(word));
    }

    /** Odd widths are quoted, which leaves names such as {@code i2} to counters. */
    static String print(Type type) {
        return isType(type.toString()) ? type.toString() : "'" + type + "'";
    }

    static int sizeOf(Type type) {
        return Math.max(1, (type.bits() + Byte.SIZE - 1) / Byte.SIZE);
    }

    /** The part of an intrinsic's name that stands for the type. */
    static String suffix(Type type) {
        return (type instanceof Type.Floating ? ".f" : ".i") + type.bits();
    }

    /** Spelled as LLVM does: in decimal where six digits are exact, else by the bits of a double. */
    static Value floating(Type type, double value) {
        double rounded = type.equals(Type.FLOAT) ? (float) value : value;
        String decimal = String.format(Locale.ROOT, "%e", rounded);
        return new Value.Literal(
                type,
                Double.parseDouble(decimal) == rounded && Double.isFinite(rounded)
                        ? decimal
                        : String.format(Locale.ROOT, "0x%016X", Double.doubleToRawLongBits(rounded)));
    }

    /** Without its type. */
    static String print(Value constant) {
        String spelling = constant.toString();
        if (constant instanceof Value.Int integer) {
            return Long.toString(integer.type().equals(Type.I1) ? -integer.value() : integer.value());
        }
        double value = spelling.matches("0x\\p{XDigit}{16}")
                ? Double.longBitsToDouble(Long.parseUnsignedLong(spelling.substring(2), 16))
                : spelling.matches("-?\\d+\\.\\d+(e[-+]\\d+)?") ? Double.parseDouble(spelling) : Double.NaN;
        if (!Double.isFinite(value) || !(constant.type() instanceof Type.Floating)) {
            return "'" + spelling + "'";
        }
        return constant.type().equals(Type.FLOAT) ? Float.toString((float) value) : Double.toString(value);
    }
}
