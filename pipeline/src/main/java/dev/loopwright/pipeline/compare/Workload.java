package dev.loopwright.pipeline.compare;

import java.nio.file.Path;
import java.time.Duration;

/** Runs the user's benchmark on a folder of optimized IR. */
public interface Workload {
    /** In seconds; infinite if it took longer than the limit. */
    double measure(Path folder, Duration limit);
}
