/** Estimates of the cycles that a tree takes on a target. */
@NullMarked
package dev.loopwright.analysis.cost;

import org.jspecify.annotations.NullMarked;
