package dev.loopwright.pipeline.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StopwatchTest {
    private static final Path HOLDER = Path.of("holder");
    private static final Path CHALLENGER = Path.of("challenger");

    private final Random noise = new Random(7);
    private Instant now = Instant.EPOCH;

    /** Each run takes a second of the budget, and reports up to a third more than its true time. */
    private Stopwatch watch(double challenger, int seconds) {
        Stopwatch watch = new Stopwatch(
                (folder, limit) -> {
                    now = now.plusSeconds(1);
                    return (folder.equals(HOLDER) ? 1 : challenger) * (1 + noise.nextDouble() / 3);
                },
                Duration.ofSeconds(seconds),
                () -> now);
        watch.baseline(HOLDER);
        return watch;
    }

    @Test
    void noiseIsRarelyTakenForAGain() {
        assertThat(IntStream.range(0, 1000)
                        .filter(trial ->
                                watch(1, 100).confirm(CHALLENGER, HOLDER).isPresent())
                        .count())
                .isLessThan(25);
    }

    @Test
    void aClearGainIsKept() {
        assertThat(watch(0.5, 100).confirm(CHALLENGER, HOLDER).orElseThrow()).isBetween(1.7, 2.3);
    }

    @Test
    void screeningStopsWhileThereIsTimeToConfirm() {
        Stopwatch watch = watch(0.5, 30);
        while (watch.canScreen()) {
            watch.screen(CHALLENGER);
        }
        assertThat(watch.confirm(CHALLENGER, HOLDER)).isPresent();
        assertThat(watch.left()).isBetween(Duration.ZERO, Duration.ofSeconds(1));
    }
}
