package dev.loopwright.analysis.target;

import dev.loopwright.ir.Type;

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
}
