/** Tiles for nests that are triangular, imperfect and work in place, such as factorizations, solves and tables. */
@NullMarked
package dev.loopwright.transform.bulk;

import org.jspecify.annotations.NullMarked;
