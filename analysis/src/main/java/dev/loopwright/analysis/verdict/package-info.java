/** Outcomes that carry their reasons, from which remarks are drawn. */
@NullMarked
package dev.loopwright.analysis.verdict;

import org.jspecify.annotations.NullMarked;
