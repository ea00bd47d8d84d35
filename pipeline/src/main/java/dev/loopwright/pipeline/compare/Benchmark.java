package dev.loopwright.pipeline.compare;

import dev.loopwright.pipeline.io.InputException;
import dev.loopwright.pipeline.io.Processes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * The user's measurement. The command gets a folder of optimized IR as its last argument, builds and runs what it likes,
 * and prints a time as its last word. Timing the command itself would mostly time the compiler.
 */
public record Benchmark(List<String> command, int rounds, Processes processes) {
    public Benchmark {
        if (rounds < 1) {
            throw InputException.of("a benchmark needs at least one round, not " + rounds);
        }
    }

    double measure(Path folder) {
        String last = lastWordOf(processes.outputOf(on(folder)));
        if (!isTime(last)) {
            throw InputException.in(
                    command.get(0), "a benchmark must print its time in seconds as its last word, not '" + last + "'");
        }
        return Double.parseDouble(last);
    }

    /** A command that prints no time is timed as a whole. Infinite if it takes longer than the limit. */
    public double measure(Path folder, Duration limit) {
        long start = System.nanoTime();
        return processes
                .run(on(folder), limit)
                .map(result -> lastWordOf(Processes.outputOf(command, result)))
                .map(last -> isTime(last) ? Double.parseDouble(last) : (System.nanoTime() - start) / 1e9)
                .orElse(Double.POSITIVE_INFINITY);
    }

    private List<String> on(Path folder) {
        return Stream.concat(command.stream(), Stream.of(folder.toString())).toList();
    }

    private static String lastWordOf(String output) {
        String[] words = output.strip().split("\\s+", -1);
        return words[words.length - 1];
    }

    private static boolean isTime(String word) {
        return word.matches("(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?");
    }
}
