/** Checks of nest trees that share no code with the analyses whose results they check. */
@NullMarked
package dev.loopwright.validator;

import org.jspecify.annotations.NullMarked;
