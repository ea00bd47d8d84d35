package dev.loopwright.pipeline.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** Runs a program from a list of arguments. No shell is involved, so each argument stays one word of plain text. */
public class Processes {
    /** What a program printed, on both streams, and how it ended. */
    public record Result(int status, String output) {}

    private final Path workingDirectory;

    public Processes(Path workingDirectory) {
        this.workingDirectory = workingDirectory;
    }

    public Result run(List<String> command) {
        Process process;
        try {
            process = new ProcessBuilder(command)
                    .directory(workingDirectory.toFile())
                    .redirectErrorStream(true)
                    .start();
        } catch (IOException e) {
            throw InputException.cannot("run", command.get(0), e.getCause() instanceof IOException cause ? cause : e);
        }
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
        Result result = run(command);
        if (result.status() != 0) {
            throw InputException.in(
                    command.get(0),
                    "exited with status " + result.status() + "\n"
                            + result.output().stripTrailing());
        }
        return result.output();
    }
}
