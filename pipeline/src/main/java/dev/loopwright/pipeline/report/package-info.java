/** The forms in which remarks are shown. Internal. */
@NullMarked
package dev.loopwright.pipeline.report;

import org.jspecify.annotations.NullMarked;
