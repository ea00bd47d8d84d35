/** Runs a given list of passes over a module. Internal: it may change in any release. */
@NullMarked
package dev.loopwright.engine;

import org.jspecify.annotations.NullMarked;
