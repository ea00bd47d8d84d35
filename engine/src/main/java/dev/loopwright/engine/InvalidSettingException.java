package dev.loopwright.engine;

import java.util.Collection;

/** A pass, an option or a value that the user named cannot be used. The caller knows where it was named. */
public final class InvalidSettingException extends RuntimeException {
    public InvalidSettingException(String message) {
        super(message);
    }

    /** Says that a name is unknown, and offers the nearest valid one. */
    public static InvalidSettingException unknown(String what, String name, Collection<String> valid) {
        String advice = Spelling.nearest(name, valid)
                .map(nearest -> "did you mean '" + nearest + "'? (valid: " + String.join(", ", valid) + ")")
                .orElse("there are none here");
        return new InvalidSettingException("unknown " + what + " '" + name + "'; " + advice);
    }
}
