package dev.loopwright.ir;

import java.util.Optional;

/** What a module says of the names in its source. */
public interface DebugInfo {
    /** Where the names of values come from, if there is no record for them. */
    enum Author {
        CLANG,
        OTHER_COMPILER,
        PERSON
    }

    Author author();

    /** The name and type of a variable's node. Empty for one that the compiler or its library made up. */
    Optional<Label> variable(String node);

    /** Through how many calls the code at a location was inlined. */
    int inlineDepth(String location);

    /** Whether the variables are described only for remarks, and are to leave the output. */
    boolean isOnlyForNames();
}
