package dev.loopwright.pipeline.compare;

import dev.loopwright.pipeline.io.InputException;
import dev.loopwright.pipeline.io.Processes;
import java.nio.file.Path;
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
        String output = processes.outputOf(
                Stream.concat(command.stream(), Stream.of(folder.toString())).toList());
        String[] words = output.strip().split("\\s+", -1);
        String last = words[words.length - 1];
        if (!last.matches("(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?")) {
            throw InputException.in(
                    command.get(0), "a benchmark must print its time in seconds as its last word, not '" + last + "'");
        }
        return Double.parseDouble(last);
    }
}
