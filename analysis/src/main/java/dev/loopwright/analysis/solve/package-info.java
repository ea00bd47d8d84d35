/** Proofs about polynomials: an exact integer test, the facts at a point of a nest, and ranges over its loops. */
@NullMarked
package dev.loopwright.analysis.solve;

import org.jspecify.annotations.NullMarked;
