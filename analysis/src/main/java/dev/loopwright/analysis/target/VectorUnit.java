package dev.loopwright.analysis.target;

import dev.loopwright.ir.PublicApi;
import dev.loopwright.ir.Type;
import java.util.Optional;

/** The vector registers and instructions of a target. */
@PublicApi
public interface VectorUnit {
    enum Ability {
        /** Each operation takes the number of lanes to work on, so a loop needs no remainder. */
        EXPLICIT_LENGTH,
        /** Without it, rows reach the lanes fastest by being transposed in registers. */
        STRIDED_ACCESS,
        /** One access splits records that follow each other into their fields. */
        SEGMENT_ACCESS,
        ORDERED_SUM,
        /** Multiplies the lanes of a vector together. */
        LANE_PRODUCT,
        INTEGER_DIVIDE,
        /** Arithmetic takes one operand from a scalar register. */
        SCALAR_OPERAND,
        /** A long value takes an aligned group of registers, and one of those groups holds the mask. */
        REGISTER_GROUPS,
        /** A load of consecutive elements can end early where it would fault. */
        FAULT_ONLY_FIRST,
        /** A minimum or a maximum of floats takes -0 to be below +0, in lanes as on scalars, and so has no order. */
        ORDERED_ZEROS
    }

    /** Operations that only an intrinsic of the target spells well. For scalable vectors each takes a length of 64 bits last. */
    enum Shortcut {
        /** The number of lanes in a scalable mask. */
        COUNT,
        /** For each lane, how many below it are in a scalable mask. */
        RANK,
        /** Moves the lanes of a mask to the front of one register, or of a scalable vector. */
        COMPRESS,
        /** Picks each of eight 32-bit lanes by an index. */
        PICK_WORDS
    }

    /**
     * Figures for choosing between plans and between tiles.
     *
     * @param resultWait the cycles that a core which issues in order waits for each vector result
     * @param spillShare what each register too many adds to a loop's time, as a share of it
     * @param panelLanes the fewest lanes of a packed panel, so that registers wider than expected are filled too
     * @param unpackedLanes the same for a panel that has no copy to keep small
     * @param followedStride the longest step, in bytes, that needs no prefetch instruction
     * @param llvmTakesInnerLoops whether LLVM's vectorizer does as well as ours on plain inner loops
     */
    record Tuning(
            double resultWait,
            double spillShare,
            int panelLanes,
            int unpackedLanes,
            long followedStride,
            boolean llvmTakesInnerLoops) {}

    /** The width of a register; for scalable vectors, the width that the core is known or expected to have. */
    int registerBits();

    int registers();

    /** The most registers that one value should take. */
    int largestGroup();

    /** Whether vector types are written {@code vscale x N}, with a length that only the run knows. */
    boolean scalable();

    boolean has(Ability ability);

    Tuning tuning();

    /** Whether loads and stores of such elements can be masked without falling apart into branches. */
    boolean masks(Type element);

    /** Whether vectors can hold such elements. */
    boolean supports(Type element);

    /** Whether an {@code fmuladd} of such elements rounds as often in lanes as it does on scalars. */
    default boolean fusesAsScalars(Type element) {
        return true;
    }

    /** The cycles for which one instruction on so many lanes keeps the core busy. */
    double cycles(Work work, int elementBits, int lanes);

    /**
     * The intrinsic that moves lanes up or down by a distance known at run time, if there is one. Its operands are
     * the lanes to keep, the source, the distance, the length and the tail policy.
     */
    default Optional<String> slideIntrinsic(boolean up) {
        return Optional.empty();
    }

    default Optional<String> intrinsic(Shortcut shortcut) {
        return Optional.empty();
    }

    /** Whether vectors hold such elements, but arithmetic on them is done in floats. */
    default boolean widens(Type element) {
        return false;
    }
}
