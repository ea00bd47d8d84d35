/**
 * Checked loop transformations. Each takes a {@link dev.loopwright.transform.Schedule} and returns a longer one, or the
 * reason why not. It proves its own legality, adds its own assumptions, and knows nothing of profit.
 */
@NullMarked
package dev.loopwright.transform;

import org.jspecify.annotations.NullMarked;
