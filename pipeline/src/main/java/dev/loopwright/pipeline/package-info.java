/** The optimizer as both front ends see it. Internal. */
@NullMarked
package dev.loopwright.pipeline;

import org.jspecify.annotations.NullMarked;
