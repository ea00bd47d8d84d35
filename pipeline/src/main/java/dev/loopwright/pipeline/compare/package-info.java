/** Runs several pass orders over the same files, and tabulates the differences. Internal. */
@NullMarked
package dev.loopwright.pipeline.compare;

import org.jspecify.annotations.NullMarked;
