package dev.loopwright.pipeline.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loopwright.pipeline.io.InputException;
import dev.loopwright.pipeline.io.InputFile;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The lines of the files that remarks point into. A file that cannot be read has none. */
public final class Sources {
    private static final int LIMIT_IN_MIB = 16;
    private static final int LONGEST_LINE = 300;

    private final Path base;
    private final Map<String, List<String>> files = new HashMap<>();

    /** @param base what relative names start from */
    public Sources(Path base) {
        this.base = base;
    }

    public Optional<String> line(String file, int number) {
        List<String> lines = files.computeIfAbsent(file, this::read);
        if (number < 1 || number > lines.size()) {
            return Optional.empty();
        }
        String line = lines.get(number - 1);
        return Optional.of(
                PlainText.line(line.length() > LONGEST_LINE ? line.substring(0, LONGEST_LINE) + "..." : line));
    }

    private List<String> read(String name) {
        try {
            Path file = base.resolve(name);
            return Files.isRegularFile(file)
                    ? new String(InputFile.read(file, name, LIMIT_IN_MIB).bytes(), UTF_8)
                            .lines()
                            .toList()
                    : List.of();
        } catch (InputException | InvalidPathException e) {
            return List.of();
        }
    }
}
