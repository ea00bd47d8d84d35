/** The nest tree: an immutable, structured form of a loop nest, without phis. */
@NullMarked
package dev.loopwright.ir.nest;

import org.jspecify.annotations.NullMarked;
