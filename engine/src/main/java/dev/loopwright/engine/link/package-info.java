/** What the class files of a pass refer to, and whether this Loopwright has it. */
@NullMarked
package dev.loopwright.engine.link;

import org.jspecify.annotations.NullMarked;
