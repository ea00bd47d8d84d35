/** Bands of nested loops, and the orders in which they can run. */
@NullMarked
package dev.loopwright.analysis.order;

import org.jspecify.annotations.NullMarked;
