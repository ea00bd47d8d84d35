package dev.loopwright.analysis.target;

import dev.loopwright.ir.Type;
import java.util.Optional;

/** The vector registers and instructions of a target. */
public interface VectorUnit {
    /** The width of a register; for scalable vectors, the width that the core is known or expected to have. */
    int registerBits();

    int registers();

    /** Whether vectors are scalable, with an explicit length for each operation. */
    boolean scalable();

    /** Whether loads and stores of such elements can be masked without falling apart into branches. */
    boolean masks(Type element);

    /** Whether vectors can hold such elements. */
    boolean supports(Type element);

    /** Whether an {@code fmuladd} of such elements rounds as often in lanes as it does on scalars. */
    default boolean fusesAsScalars(Type element) {
        return true;
    }

    /** The most registers that one value should take. */
    int largestGroup();

    /** The cycles for which one instruction on so many lanes keeps the core busy. */
    double cycles(Work work, int elementBits, int lanes);

    /**
     * The intrinsic that moves lanes up or down by a distance known at run time, if there is one. Its operands are
     * the lanes to keep, the source, the distance, the length and the tail policy.
     */
    default Optional<String> slideIntrinsic(boolean up) {
        return Optional.empty();
    }
}
