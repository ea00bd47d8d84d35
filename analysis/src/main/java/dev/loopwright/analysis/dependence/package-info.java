/** Which memory accesses of a loop must keep their order. */
@NullMarked
package dev.loopwright.analysis.dependence;

import org.jspecify.annotations.NullMarked;
