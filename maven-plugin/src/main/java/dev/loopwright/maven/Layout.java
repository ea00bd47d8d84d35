package dev.loopwright.maven;

import dev.loopwright.pipeline.io.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Where the goals find each other's files. */
record Layout(Path base, Path output, Path work) {
    /** The IR of the C sources, in a folder for each target. */
    Path compiled() {
        return work.resolve("ir");
    }

    /** The same, optimized. */
    Path optimizedCompiled() {
        return output.resolve("native");
    }

    Ledger ledger(String goal) {
        return new Ledger(base, work.resolve("state").resolve(goal));
    }

    /** The name for messages and outputs, which stays the same wherever the project lies. */
    String name(Path file) {
        return (file.startsWith(base) ? base.relativize(file) : file).toString();
    }

    /** The files at any depth whose names end in one of the ways, sorted; none if there is no such folder. */
    static List<Path> filesIn(Path folder, List<String> endings) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            return files.filter(Files::isRegularFile)
                    .filter(file -> !file.getFileName().toString().startsWith(".")
                            && endings.stream().anyMatch(file.toString()::endsWith))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw InputException.cannot("read", folder, e);
        } catch (UncheckedIOException e) {
            throw InputException.cannot("read", folder, Objects.requireNonNull(e.getCause()));
        }
    }
}
