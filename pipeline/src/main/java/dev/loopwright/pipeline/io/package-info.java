/** Reading inputs, writing outputs and running programs, with errors that a user can act on. Internal. */
@NullMarked
package dev.loopwright.pipeline.io;

import org.jspecify.annotations.NullMarked;
