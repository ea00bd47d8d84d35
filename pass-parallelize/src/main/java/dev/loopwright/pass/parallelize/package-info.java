/** Shares independent loops among threads. */
@NullMarked
package dev.loopwright.pass.parallelize;

import org.jspecify.annotations.NullMarked;
