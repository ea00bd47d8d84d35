package dev.loopwright.ir.lower;

import dev.loopwright.ir.Globals;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Lets a tree ask for the address of a constant table, which lowering adds to the file. */
public final class Constants {
    private static final String ADDRESS = "constant";

    private Constants() {}

    /** An operation without operands, whose result is a pointer to these 32-bit words. */
    public static Operation table(IntStream words) {
        List<String> all = words.mapToObj(word -> "i32 " + word).toList();
        return new Operation.Verbatim(
                ADDRESS, "", List.of("[" + all.size() + " x i32] [" + String.join(", ", all) + "]"), List.of());
    }

    static Optional<Value> addressOf(Operation operation, Globals globals) {
        return operation instanceof Operation.Verbatim table && table.opcode().equals(ADDRESS)
                ? Optional.of(new Value.Global(
                        Type.PTR, globals.addConstant(table.pieces().get(0))))
                : Optional.empty();
    }
}
