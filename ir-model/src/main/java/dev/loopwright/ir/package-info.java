/** LLVM IR as objects: types, values, instructions, blocks and functions. */
@NullMarked
package dev.loopwright.ir;

import org.jspecify.annotations.NullMarked;
