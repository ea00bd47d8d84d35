package dev.loopwright.ir;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** What a {@code getelementptr} adds to its base: a constant, and signed indices times sizes in bytes. */
public record GepOffsets(BigInteger constant, List<Scaled> scaled) {
    public record Scaled(Value index, long size) {}

    /** Empty if a size is unknown, or an index is a vector or wider than an address. */
    public static Optional<GepOffsets> of(DataLayout layout, Operation.Gep gep, List<Value> operands) {
        BigInteger constant = BigInteger.ZERO;
        List<Scaled> scaled = new ArrayList<>();
        Type outer = new Type.Array(0, gep.source());
        for (Value index : operands.subList(1, operands.size())) {
            Type resolved = layout.resolve(outer);
            OptionalLong bytes = OptionalLong.empty();
            if (resolved instanceof Type.Struct struct && index instanceof Value.Int field) {
                bytes = layout.fieldOffset(struct, field.value());
                if (bytes.isPresent()) {
                    constant = constant.add(BigInteger.valueOf(bytes.getAsLong()));
                    outer = struct.fields().get((int) field.value());
                }
            } else if (resolved instanceof Type.Array array
                    && index.type() instanceof Type.Int type
                    && type.bits() <= 64) {
                outer = array.element();
                bytes = layout.allocSize(outer);
                if (index instanceof Value.Int known) {
                    constant = constant.add(
                            BigInteger.valueOf(known.value()).multiply(BigInteger.valueOf(bytes.orElse(0))));
                } else {
                    scaled.add(new Scaled(index, bytes.orElse(0)));
                }
            }
            if (bytes.isEmpty()) {
                return Optional.empty();
            }
        }
        return Optional.of(new GepOffsets(constant, scaled));
    }
}
