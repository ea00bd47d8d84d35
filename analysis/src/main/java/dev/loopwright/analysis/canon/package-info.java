/** Brings a function into the one form that lifting reads, whichever way clang was run. */
@NullMarked
package dev.loopwright.analysis.canon;

import org.jspecify.annotations.NullMarked;
