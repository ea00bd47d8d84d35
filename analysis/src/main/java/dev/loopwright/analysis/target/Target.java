package dev.loopwright.analysis.target;

import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.ir.PublicApi;
import java.util.Optional;

/** What a processor can do, and what that costs. */
@PublicApi
public interface Target {
    /** For remarks, such as {@code spacemit-x60} or {@code x86-64 with AVX2}. */
    String name();

    Caches caches();

    /** The cycles for which one scalar instruction keeps the core busy. */
    double scalarCycles(Work work);

    /** The cycles before the result of a floating-point addition can be used. */
    int floatingLatency();

    /** The cycles of work that the core looks ahead over while it waits; 0 if it issues in order. */
    default double reorderWindow() {
        return 0;
    }

    /** Empty if the function may use no vectors. */
    Optional<VectorUnit> vectors();

    /** Why {@link #vectors} is empty although the processor has some. */
    default Optional<Reason> vectorsWithheld() {
        return Optional.empty();
    }

    static Reason vectorsForbiddenBy(String attribute) {
        return Message.named("VectorsForbidden")
                .text("not vectorized: the function's attribute {Attribute} rules out vector registers")
                .with("Attribute", attribute);
    }

    /** Whether a load may take along the bytes between two that are needed, which a sanitizer would report. */
    default boolean mayReadUnusedBytes() {
        return true;
    }

    /** Whether floating-point values are more precise in a register than in memory, as on an x87. */
    default boolean hasExcessPrecision() {
        return false;
    }

    /** Sizes in bytes, for one core. */
    record Caches(int line, int first, int second) {}
}
