/** The text of a nest tree, which parses back. */
@NullMarked
package dev.loopwright.ir.nest.text;

import org.jspecify.annotations.NullMarked;
