/** The Maven goals. */
@NullMarked
package dev.loopwright.maven;

import org.jspecify.annotations.NullMarked;
