package dev.loopwright.engine;

import dev.loopwright.ir.text.IrException;

/** The input is not valid IR. */
public final class InvalidIrException extends RuntimeException {
    private final String place;

    InvalidIrException(String file, IrException cause) {
        super(cause.problem(), cause);
        this.place = file + ":" + cause.line() + ":" + cause.column();
    }

    /** As {@code file:line:column}. */
    public String place() {
        return place;
    }

    public String problem() {
        return String.valueOf(getMessage());
    }
}
