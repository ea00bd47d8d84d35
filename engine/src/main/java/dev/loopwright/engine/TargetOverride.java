package dev.loopwright.engine;

import java.util.Optional;

/** What the user says about the machine, in place of what the IR says. */
public record TargetOverride(
        Optional<String> triple, Optional<String> cpu, Optional<String> tune, Optional<String> features) {
    public static final TargetOverride NONE =
            new TargetOverride(Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());
}
