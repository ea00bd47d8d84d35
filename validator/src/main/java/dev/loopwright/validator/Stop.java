package dev.loopwright.validator;

import static java.util.Objects.requireNonNull;

/** Ends the run of a tree early. */
final class Stop extends RuntimeException {
    private final boolean fault;

    private Stop(String why, boolean fault) {
        super(why, null, false, false);
        this.fault = fault;
    }

    /** The input does not count, or is more than the validator can follow. */
    static Stop skip(String why) {
        return new Stop(why, false);
    }

    /** The tree did what no tree may do. */
    static Stop fault(String what) {
        return new Stop(what, true);
    }

    boolean isFault() {
        return fault;
    }

    String why() {
        return requireNonNull(getMessage());
    }
}
