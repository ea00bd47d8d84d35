/** Polynomials over loop counters and invariants, in which subscripts, bounds and assumptions are written. */
@NullMarked
package dev.loopwright.ir.symbolic;

import org.jspecify.annotations.NullMarked;
