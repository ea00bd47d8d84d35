/** Turns nested loops over contiguous rows into one long loop. */
@NullMarked
package dev.loopwright.pass.flatten;

import org.jspecify.annotations.NullMarked;
