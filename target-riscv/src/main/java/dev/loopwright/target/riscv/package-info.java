/** Processors with the RISC-V vector extension. */
@NullMarked
package dev.loopwright.target.riscv;

import org.jspecify.annotations.NullMarked;
