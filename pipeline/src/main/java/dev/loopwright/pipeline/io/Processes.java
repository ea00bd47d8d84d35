package dev.loopwright.pipeline.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs a program from a list of arguments. No shell is involved, so each argument stays one word of plain text. */
public class Processes {
    /** What a program printed, on both streams, and how it ended. */
    public record Result(int status, String output) {}

    private final Path workingDirectory;

    public Processes(Path workingDirectory) {
        this.workingDirectory = workingDirectory;
    }

    public static Process start(ProcessBuilder command) {
        try {
            return command.start();
        } catch (IOException e) {
            throw InputException.cannot(
                    "run", command.command().get(0), e.getCause() instanceof IOException cause ? cause : e);
        }
    }

    public Result run(List<String> command) {
        return finish(start(command), command);
    }

    /** Empty if the program had to be ended, with all that it started. */
    public Optional<Result> run(List<String> command, Duration limit) {
        Process process = start(command);
        CompletableFuture<Boolean> inTime = process.onExit()
                .thenApply(ended -> true)
                .completeOnTimeout(false, limit.toMillis(), TimeUnit.MILLISECONDS);
        CompletableFuture<Void> unused =
                inTime.thenRun(() -> Stream.concat(process.descendants(), Stream.of(process.toHandle()))
                        .toList()
                        .forEach(ProcessHandle::destroyForcibly));
        return Optional.of(finish(process, command)).filter(result -> inTime.join());
    }

    private Process start(List<String> command) {
        return start(
                new ProcessBuilder(command).directory(workingDirectory.toFile()).redirectErrorStream(true));
    }

    private static Result finish(Process process, List<String> command) {
        try (InputStream printed = process.getInputStream()) {
            process.getOutputStream().close();
            String output = new String(printed.readAllBytes(), UTF_8);
            return new Result(process.waitFor(), output);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted while running " + command.get(0), e);
        } finally {
            process.destroy();
        }
    }

    /** Returns what the program printed, or fails with that text. */
    public String outputOf(List<String> command) {
        return outputOf(command, run(command));
    }

    public static String outputOf(List<String> command, Result result) {
        if (result.status() != 0) {
            throw InputException.in(
                    command.get(0),
                    "exited with status " + result.status() + "\n"
                            + result.output().stripTrailing());
        }
        return result.output();
    }
}
