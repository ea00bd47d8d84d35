package dev.loopwright.analysis.target;

import java.util.Optional;

/** The entry point of a target module. */
public interface TargetProvider {
    String name();

    String version();

    /** Empty if the description is of another family. An empty triple is claimed by the fixed-width family. */
    Optional<Target> targetFor(TargetDescription description);
}
