/** The command line. Its flags and exit statuses are stable; these classes are internal. */
@NullMarked
package dev.loopwright.cli;

import org.jspecify.annotations.NullMarked;
