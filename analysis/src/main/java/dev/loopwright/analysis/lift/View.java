package dev.loopwright.analysis.lift;

import dev.loopwright.ir.Value;
import dev.loopwright.ir.symbolic.Interval;

/** How the bits of an integer are read. A polynomial equals that reading exactly, or modulo {@code 2^bits}. */
record View(Kind kind, int bits) {
    enum Kind {
        MODULAR,
        SIGNED,
        UNSIGNED
    }

    static View modular(int bits) {
        return new View(Kind.MODULAR, bits);
    }

    static View signed(Value value) {
        return new View(Kind.SIGNED, value.type().bits());
    }

    static View exact(Value value, boolean unsigned) {
        return new View(unsigned ? Kind.UNSIGNED : Kind.SIGNED, value.type().bits());
    }

    boolean isModular() {
        return kind == Kind.MODULAR;
    }

    boolean isUnsigned() {
        return kind == Kind.UNSIGNED;
    }

    /** Turns a term that is right modulo {@code 2^bits} into one that is right in this view. */
    Term fit(Term term) {
        return isModular() ? term : term.within(isUnsigned() ? Interval.unsigned(bits) : Interval.signed(bits));
    }
}
