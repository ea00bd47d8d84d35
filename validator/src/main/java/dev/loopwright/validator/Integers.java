package dev.loopwright.validator;

import dev.loopwright.ir.Type;
import java.util.OptionalLong;

/** LLVM's integer operations on values that are held sign-extended. */
final class Integers {
    private Integers() {}

    static long wrap(long value, Type type) {
        int unused = type instanceof Type.Int ? Math.max(0, Long.SIZE - type.bits()) : 0;
        return value << unused >> unused;
    }

    static long unsigned(long value, Type type) {
        return type.bits() >= Long.SIZE ? value : value & ((1L << type.bits()) - 1);
    }

    /** Empty for an unknown operation, and where the result is not defined. */
    static OptionalLong apply(String operation, Type type, long left, long right) {
        long wideLeft = unsigned(left, type);
        long wideRight = unsigned(right, type);
        int order = Long.compareUnsigned(wideLeft, wideRight);
        if (right == 0 && (operation.endsWith("div") || operation.endsWith("rem"))) {
            return OptionalLong.empty();
        }
        return switch (operation) {
            case "add" -> OptionalLong.of(left + right);
            case "sub" -> OptionalLong.of(left - right);
            case "mul" -> OptionalLong.of(left * right);
            case "sdiv" -> OptionalLong.of(left / right);
            case "srem" -> OptionalLong.of(left % right);
            case "udiv" -> OptionalLong.of(Long.divideUnsigned(wideLeft, wideRight));
            case "urem" -> OptionalLong.of(Long.remainderUnsigned(wideLeft, wideRight));
            case "shl" -> OptionalLong.of(left << right);
            case "lshr" -> OptionalLong.of(wideLeft >>> right);
            case "ashr" -> OptionalLong.of(left >> right);
            case "and" -> OptionalLong.of(left & right);
            case "or" -> OptionalLong.of(left | right);
            case "xor" -> OptionalLong.of(left ^ right);
            case "smin" -> OptionalLong.of(Math.min(left, right));
            case "smax" -> OptionalLong.of(Math.max(left, right));
            case "umin" -> OptionalLong.of(order < 0 ? left : right);
            case "umax" -> OptionalLong.of(order < 0 ? right : left);
            case "abs" -> OptionalLong.of(Math.abs(left));
            case "eq" -> truth(left == right);
            case "ne" -> truth(left != right);
            case "slt" -> truth(left < right);
            case "sle" -> truth(left <= right);
            case "sgt" -> truth(left > right);
            case "sge" -> truth(left >= right);
            case "ult" -> truth(order < 0);
            case "ule" -> truth(order <= 0);
            case "ugt" -> truth(order > 0);
            case "uge" -> truth(order >= 0);
            case "zext" -> OptionalLong.of(wideLeft);
            case "sext", "trunc", "ptrtoint", "inttoptr" -> OptionalLong.of(left);
            default -> OptionalLong.empty();
        };
    }

    /** The neutral element of an operation that is associative and commutative; empty for any other. */
    static OptionalLong identity(String operation, Type type) {
        return switch (operation) {
            case "add", "or", "xor", "umax" -> OptionalLong.of(0);
            case "mul" -> OptionalLong.of(wrap(1, type));
            case "and", "umin" -> OptionalLong.of(-1);
            case "smax" -> OptionalLong.of(-1L << (type.bits() - 1));
            case "smin" -> OptionalLong.of(~(-1L << (type.bits() - 1)));
            default -> OptionalLong.empty();
        };
    }

    private static OptionalLong truth(boolean holds) {
        return OptionalLong.of(holds ? 1 : 0);
    }
}
