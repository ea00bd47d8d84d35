package dev.loopwright.analysis.target;

/** The kinds of instruction whose costs a target tells apart. */
public enum Work {
    /** Integer arithmetic, a comparison, a select or a cast. */
    SIMPLE,
    MULTIPLY,
    FLOATING,
    /** A division, a remainder or a square root. */
    DIVIDE,
    /** A function that is no instruction, such as {@code expf}. */
    CALL,
    /** A load or a store of consecutive elements. */
    ACCESS,
    /** A store of consecutive elements, of which some are left out. */
    MASKED_STORE,
    STRIDED_ACCESS,
    INDEXED_ACCESS,
    /** One field of a load or a store of interleaved fields. */
    SEGMENT_ACCESS,
    /** Moves all lanes by one distance. */
    SLIDE,
    /** Reverses all lanes of a vector. */
    REVERSE,
    /** Moves each lane anywhere. */
    PERMUTE,
    /** Moves the lanes of a mask to the front. */
    COMPRESS,
    /** Logic on masks. */
    MASK,
    /** Folds the lanes in any order. */
    REDUCTION,
    /** Adds the lanes one after the other. */
    ORDERED_SUM
}
