/** How values flow through the scalars of a nest tree, and what holds at each place in it. */
@NullMarked
package dev.loopwright.analysis.flow;

import org.jspecify.annotations.NullMarked;
