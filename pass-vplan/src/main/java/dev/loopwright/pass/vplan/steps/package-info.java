/** The steps that turn one plan into a better one. */
@NullMarked
package dev.loopwright.pass.vplan.steps;

import org.jspecify.annotations.NullMarked;
