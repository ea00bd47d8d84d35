package dev.loopwright.validator;

import dev.loopwright.ir.SourceLocation;

/** A tree breaks one of its invariants. The message says which, and where. */
public final class InvalidTreeException extends RuntimeException {
    InvalidTreeException(SourceLocation location, String problem) {
        super(location + ": " + problem);
    }
}
