/** Puts nested loops in their best legal order. */
@NullMarked
package dev.loopwright.pass.interchange;

import org.jspecify.annotations.NullMarked;
