/** Turns a nest tree back into blocks and phis, behind the checks of its assumptions. */
@NullMarked
package dev.loopwright.ir.lower;

import org.jspecify.annotations.NullMarked;
