/** Processors with fixed-width vectors: x86-64 and AArch64. */
@NullMarked
package dev.loopwright.target.simd;

import org.jspecify.annotations.NullMarked;
