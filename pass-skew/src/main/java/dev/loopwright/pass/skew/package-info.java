/** Vectorizes wavefronts: nests in which both loops carry a dependence. */
@NullMarked
package dev.loopwright.pass.skew;

import org.jspecify.annotations.NullMarked;
