/** The external programs that tests use as their oracle, and what happens on a machine without them. */
@NullMarked
package dev.loopwright.testtools;

import org.jspecify.annotations.NullMarked;
