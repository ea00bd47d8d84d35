/** Reads, verifies and prints textual LLVM IR. What is not changed is written back byte for byte. */
@NullMarked
package dev.loopwright.ir.text;

import org.jspecify.annotations.NullMarked;
