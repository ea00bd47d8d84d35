/** Builds the first plan for a loop, or says why there is none. */
@NullMarked
package dev.loopwright.pass.vplan.build;

import org.jspecify.annotations.NullMarked;
