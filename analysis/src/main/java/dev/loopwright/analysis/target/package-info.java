/** What analyses and passes may know about a processor. */
@NullMarked
package dev.loopwright.analysis.target;

import org.jspecify.annotations.NullMarked;
