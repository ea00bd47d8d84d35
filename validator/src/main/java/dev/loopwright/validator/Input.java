package dev.loopwright.validator;

import static java.util.Objects.requireNonNull;

import dev.loopwright.ir.Local;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * What one run of both trees starts from.
 *
 * @param values the integers that stand in polynomials, and the addresses of the arrays
 * @param seed decides the samples of all data
 */
record Input(Map<Value, Long> values, int seed) {
    /** Memory is divided into regions so large that no run leaves the one in which it starts. */
    static final int REGION_BITS = 36;

    private static final int FIRST_LOADED_REGION = 1 << 12;
    private static final int FIRST_SCRATCH_REGION = 1 << 24;
    private static final int[] DATA_RANGES = {8, 3, 16, 5};

    /** The middle of a region, since subscripts may be negative. */
    static long addressOfArray(int number) {
        return (2L * number + 3) << (REGION_BITS - 1);
    }

    static long addressOfScratch(int number) {
        return addressOfArray(FIRST_SCRATCH_REGION + number);
    }

    static boolean isScratch(long address) {
        return address >> REGION_BITS > FIRST_SCRATCH_REGION;
    }

    Input with(Value parameter, long value) {
        Map<Value, Long> changed = new LinkedHashMap<>(values);
        changed.put(parameter, Integers.wrap(value, parameter.type()));
        return new Input(changed, seed);
    }

    long valueOf(Value parameter) {
        return parameter instanceof Value.Int constant ? constant.value() : requireNonNull(values.get(parameter));
    }

    /** Integers are small, so that subscripts collide. Under odd seeds, so do the pointers that come from memory. */
    long sample(Type type, long hash) {
        long bits = Term.mix(hash, seed) >>> 1;
        if (type instanceof Type.Pointer) {
            return seed % 2 == 1
                    ? addressOfArray(FIRST_LOADED_REGION) + bits % 4 * Long.BYTES
                    : addressOfArray(FIRST_LOADED_REGION + (int) (bits % (FIRST_SCRATCH_REGION / 2)));
        }
        return type.equals(Type.I1) ? bits % 2 : bits % DATA_RANGES[seed % DATA_RANGES.length];
    }

    /** An address as a subscript of the first array in its region, or as a byte offset if it falls between two. */
    String cell(long address, int size) {
        Optional<Value> array = arrayAround(address);
        if (array.isEmpty()) {
            return (isScratch(address) ? "scratch" : "memory") + "@" + Long.toHexString(address);
        }
        long offset = address - valueOf(array.get());
        return nameOf(array.get()) + (offset % size == 0 ? "[" + offset / size + "]" : "[byte " + offset + "]");
    }

    private Optional<Value> arrayAround(long address) {
        return values.keySet().stream()
                .filter(each ->
                        each.type() instanceof Type.Pointer && valueOf(each) >> REGION_BITS == address >> REGION_BITS)
                .findFirst();
    }

    static String nameOf(Value value) {
        return value instanceof Local local && !Character.isDigit(local.name().charAt(0))
                ? local.name()
                : value.toString();
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ");
        values.forEach((parameter, value) -> {
            Value array = arrayAround(value).orElse(parameter);
            if (!(parameter.type() instanceof Type.Pointer)) {
                text.add(nameOf(parameter) + " = " + value);
            } else if (!array.equals(parameter)) {
                text.add(nameOf(parameter) + " = " + nameOf(array) + " + " + (value - valueOf(array)) + " bytes");
            }
        });
        return text.add("seed " + seed).toString();
    }
}
