/** Splits the body of a loop into several loops. */
@NullMarked
package dev.loopwright.pass.distribute;

import org.jspecify.annotations.NullMarked;
