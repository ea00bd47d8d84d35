/** Vectorizes inner and outer loops, by plans of recipes. */
@NullMarked
package dev.loopwright.pass.vplan;

import org.jspecify.annotations.NullMarked;
