/** Joins neighbouring loops that pass over the same large arrays. */
@NullMarked
package dev.loopwright.pass.fuse;

import org.jspecify.annotations.NullMarked;
