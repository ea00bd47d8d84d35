package dev.loopwright.target.simd;

import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.Type;
import java.util.Optional;
import java.util.Set;

/**
 * Fixed-width vectors.
 *
 * @param narrowestMasked the bits of the narrowest element that has masked loads and stores
 * @param floats whether lanes compute floating-point values as scalars do
 */
record SimdUnit(
        int registerBits, int registers, int narrowestMasked, int largestGroup, boolean floats, Set<Extra> extras)
        implements VectorUnit {
    enum Extra {
        /** Converts between halves and floats. */
        HALVES,
        AVX2,
        COMPRESS
    }

    private static final Set<Type> ELEMENTS =
            Set.of(Type.I1, Type.I8, new Type.Int(16), Type.I32, Type.I64, Type.FLOAT, Type.DOUBLE, Type.PTR);

    SimdUnit(int registerBits, int registers, int narrowestMasked, Set<Extra> extras) {
        this(registerBits, registers, narrowestMasked, 4, true, extras);
    }

    @Override
    public boolean has(Ability ability) {
        return ability == Ability.LANE_PRODUCT;
    }

    @Override
    public Tuning tuning() {
        return new Tuning(0, 0.05, 1, 1, 2048, true);
    }

    @Override
    public boolean scalable() {
        return false;
    }

    @Override
    public boolean masks(Type element) {
        return supports(element) && element.bits() >= narrowestMasked;
    }

    @Override
    public boolean supports(Type element) {
        return widens(element) || (ELEMENTS.contains(element) && (floats || !(element instanceof Type.Floating)));
    }

    @Override
    public boolean widens(Type element) {
        return element.equals(Type.HALF) && extras.contains(Extra.HALVES);
    }

    @Override
    public Optional<String> intrinsic(Shortcut shortcut) {
        return switch (shortcut) {
            case COMPRESS ->
                Optional.of("experimental.vector.compress").filter(unused -> extras.contains(Extra.COMPRESS));
            case PICK_WORDS ->
                Optional.of("x86.avx2.permd").filter(unused -> extras.contains(Extra.AVX2) && registerBits == 256);
            case COUNT, RANK -> Optional.empty();
        };
    }

    @Override
    public double cycles(Work work, int elementBits, int lanes) {
        double bits = (double) elementBits * lanes;
        double used = Math.ceil(bits / registerBits);
        return switch (work) {
            case SIMPLE, MASK, FLOATING -> 0.5 * used;
            case ACCESS -> 0.7 * used;
            // Before mask registers, some cores take such a store apart.
            case MASKED_STORE -> narrowestMasked == Byte.SIZE ? used : 8 * used;
            case MULTIPLY, SLIDE, REVERSE, PERMUTE -> used;
            case SEGMENT_ACCESS, COMPRESS -> 2 * used;
            case DIVIDE -> Math.max(4, bits / 48);
            // Gathers are microcoded on many cores, and on some slower than the scalar loads that they replace.
            case STRIDED_ACCESS, INDEXED_ACCESS -> 4.0 * lanes;
            case CALL -> (double) SimdTarget.CALL * lanes;
            case REDUCTION -> used + 6;
            case ORDERED_SUM -> 4.0 * lanes;
        };
    }
}
