/** Loops that pass over the same data one after the other, as the stages of a pipeline or of a time step do. */
@NullMarked
package dev.loopwright.transform.stages;

import org.jspecify.annotations.NullMarked;
