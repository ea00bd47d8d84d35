/** A nest as statements with domains, which can be narrowed and written as loops again. */
@NullMarked
package dev.loopwright.transform.pieces;

import org.jspecify.annotations.NullMarked;
