package dev.loopwright.analysis.target;

import dev.loopwright.ir.PublicApi;
import java.util.Optional;

/** The entry point of a target module. */
@PublicApi
public interface TargetProvider {
    String name();

    String version();

    /** Empty if the description is of another family. An empty triple is claimed by the fixed-width family. */
    Optional<Target> targetFor(TargetDescription description);
}
