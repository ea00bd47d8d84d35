package dev.loopwright.engine.profile;

import java.util.List;
import java.util.Optional;

/**
 * @param known what earlier runs of the user's program have measured
 * @param recordInto the file to which counters in the output are to write; empty for no counters
 */
public record Profiling(Profile known, Optional<String> recordInto) {
    public static final Profiling NONE = new Profiling(Profile.of(List.of()), Optional.empty());
}
