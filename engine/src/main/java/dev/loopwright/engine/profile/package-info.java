/** Counters in the output, and what a later build makes of their figures. */
@NullMarked
package dev.loopwright.engine.profile;

import org.jspecify.annotations.NullMarked;
