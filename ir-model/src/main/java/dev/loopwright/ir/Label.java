package dev.loopwright.ir;

import java.util.Optional;

/**
 * What a value is called in text for people.
 *
 * @param type that of the source, if debug information gives it
 * @param isAddress whether the text names the object that the value points to, as for a local array
 */
public record Label(String text, Kind kind, Optional<SourceType> type, boolean isAddress) {
    public static final Label NONE = new Label("", Kind.NONE, Optional.empty(), false);

    public enum Kind {
        /** A variable or a field of the user's. Only these may stand in a remark. */
        SOURCE,
        /** A name that Loopwright made up. */
        OWN,
        /** A temporary of the compiler's. */
        NONE
    }

    public static Label own(String text) {
        return Character.isDigit(text.charAt(0)) ? NONE : new Label(text, Kind.OWN, Optional.empty(), false);
    }

    public static Label ofValue(String text, Optional<SourceType> type) {
        return new Label(text, Kind.SOURCE, type, false);
    }

    public static Label ofObject(String text, Optional<SourceType> type) {
        return new Label(text, Kind.SOURCE, type, true);
    }

    public boolean isFromSource() {
        return kind == Kind.SOURCE;
    }
}
