package dev.loopwright.ir.nest;

import dev.loopwright.ir.Attachments;
import dev.loopwright.ir.SourceLocation;

/** Where a statement came from: its place in the source, and the metadata of its instruction. */
public record Origin(SourceLocation location, Attachments attachments) {
    /** The same place, for a statement that touches other memory or none. */
    public Origin placeOnly() {
        return new Origin(location, attachments.only("dbg"));
    }
}
