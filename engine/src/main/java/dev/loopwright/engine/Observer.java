package dev.loopwright.engine;

import dev.loopwright.ir.SourceLocation;
import java.util.function.Supplier;

/** Watches a run, for printing, timing and bisection. Calls come one at a time, in the order of the work. */
public interface Observer {
    /** One pass on one nest. */
    record Step(String pass, String function, SourceLocation nest) {}

    /** Whether the step may run. */
    default boolean admit(Step step) {
        return true;
    }

    default void traced(Step step, String title, Supplier<String> text) {}

    /** The schedule holds all steps so far, one to a line. */
    default void ran(
            Step step, boolean changed, Supplier<String> before, Supplier<String> after, Supplier<String> schedule) {}

    /** Time that went to a pass, or to one of the engine's own phases. */
    default void spent(String phase, long nanoseconds) {}
}
