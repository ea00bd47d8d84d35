/** Control flow: dominators and natural loops. */
@NullMarked
package dev.loopwright.ir.cfg;

import org.jspecify.annotations.NullMarked;
