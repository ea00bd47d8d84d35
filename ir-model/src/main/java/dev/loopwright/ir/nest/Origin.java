package dev.loopwright.ir.nest;

import dev.loopwright.ir.Attachments;
import dev.loopwright.ir.Serial;
import dev.loopwright.ir.SourceLocation;

/**
 * Where a statement came from: its place in the source, and the metadata of its instruction.
 *
 * @param statement the identity of an access or a branch, which all its copies keep through every transformation; 0 for
 *     none
 * @param odds for a branch; they bear on profit alone
 * @param written an access, or a loop's variable, in the source's own names; empty if those are unknown
 */
public record Origin(SourceLocation location, Attachments attachments, long statement, Odds odds, String written) {
    /** Of a new statement. */
    public Origin(SourceLocation location, Attachments attachments) {
        this(location, attachments, Serial.next(), Odds.UNKNOWN, "");
    }

    /** The same place and metadata, for a new statement that touches the same memory. */
    public Origin anew() {
        return new Origin(location, attachments).writtenAs(written);
    }

    /** The same, with only some kinds of metadata. */
    public Origin anewWith(String... kinds) {
        return new Origin(location, attachments.only(kinds)).writtenAs(written);
    }

    /** The same place, for a statement that touches other memory or none. */
    public Origin placeOnly() {
        return new Origin(location, attachments.only("dbg"), 0, Odds.UNKNOWN, "");
    }

    public Origin with(Odds known) {
        return new Origin(location, attachments, statement, known, written);
    }

    public Origin writtenAs(String text) {
        return new Origin(location, attachments, statement, odds, text);
    }
}
