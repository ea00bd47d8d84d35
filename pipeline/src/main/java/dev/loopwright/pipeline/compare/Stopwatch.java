package dev.loopwright.pipeline.compare;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.OptionalDouble;

/** Measures within a budget of time, and tells a gain from the noise. */
final class Stopwatch {
    /** Chance alone wins them all once in 64 times. */
    private static final int ROUNDS = 6;

    private static final double LEAST_GAIN = 1.03;
    /** A run that takes so many times as long as the usual one has lost. */
    private static final int PATIENCE = 4;

    private static final Duration GRACE = Duration.ofSeconds(2);

    private final Workload workload;
    private final InstantSource clock;
    private final Instant end;
    private Duration usual = Duration.ZERO;

    Stopwatch(Workload workload, Duration budget, InstantSource clock) {
        this.workload = workload;
        this.clock = clock;
        this.end = clock.instant().plus(budget);
    }

    Duration left() {
        return Duration.between(clock.instant(), end);
    }

    /** The better of two runs, since the first may have to build something. */
    double baseline(Path folder) {
        double first = workload.measure(folder, left());
        Instant start = clock.instant();
        double second = workload.measure(folder, left());
        usual = Duration.between(start, clock.instant());
        return Math.min(first, second);
    }

    /** Whether one more run would leave the time to confirm it. */
    boolean canScreen() {
        return left().compareTo(usual.multipliedBy(2 * ROUNDS + 1)) > 0;
    }

    double screen(Path folder) {
        return workload.measure(
                folder,
                Collections.min(List.of(left(), usual.multipliedBy(PATIENCE).plus(GRACE))));
    }

    static boolean isPromising(double challenger, double holder) {
        return challenger * LEAST_GAIN < holder;
    }

    /** Measures both afresh, in turns. Returns the gain if the challenger wins each round, and by enough. */
    OptionalDouble confirm(Path challenger, Path holder) {
        double best = Double.POSITIVE_INFINITY;
        double toBeat = Double.POSITIVE_INFINITY;
        for (int round = 0; round < ROUNDS; round++) {
            // A machine that speeds up or slows down must not favour one of them.
            boolean leads = round % 2 == 0;
            double first = screen(leads ? challenger : holder);
            double second = screen(leads ? holder : challenger);
            if (Double.isInfinite(first + second) || (leads ? first >= second : second >= first)) {
                return OptionalDouble.empty();
            }
            best = Math.min(best, Math.min(first, second));
            toBeat = Math.min(toBeat, Math.max(first, second));
        }
        return isPromising(best, toBeat) ? OptionalDouble.of(toBeat / best) : OptionalDouble.empty();
    }
}
