/** Wavefronts: rows that depend on each other run side by side, each a little behind the one before. */
@NullMarked
package dev.loopwright.transform.waves;

import org.jspecify.annotations.NullMarked;
