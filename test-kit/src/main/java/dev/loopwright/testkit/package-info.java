/** Tests of passes that check the remarks, and compile and run both versions of a program. This package is public API. */
@NullMarked
package dev.loopwright.testkit;

import org.jspecify.annotations.NullMarked;
