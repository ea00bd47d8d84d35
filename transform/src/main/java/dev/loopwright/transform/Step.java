package dev.loopwright.transform;

import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.Set;

/**
 * One transformation in a schedule.
 *
 * @param pass the pass that asked for it
 * @param scratch the expansions that it is part of; it was replaced if a later pass has undone one of them
 */
record Step(String pass, SourceLocation location, String text, Set<Symbol.Buffer> scratch) {
    Step within(Symbol.Buffer buffer) {
        return new Step(pass, location, text, History.with(scratch, buffer));
    }
}
