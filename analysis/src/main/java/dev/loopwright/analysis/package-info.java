/** The analyses that passes share. */
@NullMarked
package dev.loopwright.analysis;

import org.jspecify.annotations.NullMarked;
