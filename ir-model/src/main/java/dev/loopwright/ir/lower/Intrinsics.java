package dev.loopwright.ir.lower;

import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Names of overloaded intrinsics. */
public final class Intrinsics {
    private Intrinsics() {}

    /** A call such as {@code llvm.smax.v4i32}, from {@code smax} and the overloaded types. */
    public static Operation.Call call(String name, Type... overloads) {
        return Operation.call(Stream.of(overloads)
                .map(type -> "." + mangled(type))
                .collect(Collectors.joining("", "llvm." + name, "")));
    }

    private static String mangled(Type type) {
        if (type instanceof Type.Vector vector) {
            return (vector.scalable() ? "nxv" : "v") + vector.lanes() + mangled(vector.element());
        } else if (type instanceof Type.Pointer pointer) {
            return "p" + pointer.addressSpace();
        } else if (type instanceof Type.Floating floating) {
            return (floating.name().equals("bfloat") ? "bf" : "f") + floating.bits();
        }
        return type.toString();
    }
}
