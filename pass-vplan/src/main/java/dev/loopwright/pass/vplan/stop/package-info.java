/** Loops that a rare event interrupts: an early exit, or a new value for a scalar. */
@NullMarked
package dev.loopwright.pass.vplan.stop;

import org.jspecify.annotations.NullMarked;
