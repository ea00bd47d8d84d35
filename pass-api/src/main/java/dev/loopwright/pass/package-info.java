/** The contract between Loopwright and a pass. This package is public API. */
@NullMarked
package dev.loopwright.pass;

import org.jspecify.annotations.NullMarked;
