package dev.loopwright.cli;

import dev.loopwright.pipeline.io.InputException;
import dev.loopwright.pipeline.io.Outputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;

/** Private places for files of given names, which go on close, or when a signal ends the JVM. */
final class TemporaryFolder implements AutoCloseable {
    private final Deque<Path> made = new ArrayDeque<>();

    /** Each call gives another place, also for the same name. */
    Path file(String name) {
        try {
            return note(note(Files.createTempDirectory("loopwright-")).resolve(name));
        } catch (IOException e) {
            throw InputException.cannot("write into", System.getProperty("java.io.tmpdir", "."), e);
        }
    }

    private Path note(Path path) {
        path.toFile().deleteOnExit();
        made.push(path);
        return path;
    }

    @Override
    public void close() {
        made.forEach(Outputs::delete);
    }
}
