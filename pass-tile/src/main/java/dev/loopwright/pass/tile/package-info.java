/** Tiles loops for caches and registers. */
@NullMarked
package dev.loopwright.pass.tile;

import org.jspecify.annotations.NullMarked;
