/** Turns the loops of a function in canonical form into nest trees. */
@NullMarked
package dev.loopwright.analysis.lift;

import org.jspecify.annotations.NullMarked;
