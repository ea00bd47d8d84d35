package dev.loopwright.testkit;

import java.util.Locale;

/** A side of a run-time check, known by the name that lowering gives its blocks. */
public enum Arm {
    /** The optimized nest. */
    FAST,
    /** The original nest. */
    FALLBACK,
    /** The arm of a version node whose assumptions held. */
    THEN,
    ELSE;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
