package dev.loopwright.transform;

import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.Set;

/**
 * What a pass said about the code that it made or left. It travels with that code, and so goes if the code goes.
 *
 * @param scratch as in {@link Step}
 */
public record Finding(Kind kind, SourceLocation location, Reason reason, Set<Symbol.Buffer> scratch) {
    public enum Kind {
        APPLIED,
        MISSED,
        NOTE,
        /** A miss that a pragma demanded. */
        FAILED
    }

    Finding within(Symbol.Buffer buffer) {
        return new Finding(kind, location, reason, History.with(scratch, buffer));
    }

    /** Whether the code that it speaks of is part of the nest. */
    public boolean holdsIn(Nest nest) {
        return History.isLive(scratch, nest.body());
    }
}
