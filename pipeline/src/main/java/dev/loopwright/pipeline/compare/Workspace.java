package dev.loopwright.pipeline.compare;

import static java.util.Objects.requireNonNull;

import dev.loopwright.pipeline.io.Hashes;
import dev.loopwright.pipeline.io.InputException;
import dev.loopwright.pipeline.io.InputFile;
import dev.loopwright.pipeline.io.Outputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Temporary folders of optimized IR for a benchmark; the same contents get the same folder. */
public final class Workspace implements AutoCloseable {
    private final Map<List<String>, Path> folders = new HashMap<>();

    /** Each file keeps its path below the deepest folder that all of them share. */
    Path folderWith(List<InputFile> files) {
        return folders.computeIfAbsent(
                files.stream().map(file -> Hashes.of(file.bytes())).toList(), hashes -> write(files));
    }

    private static Path write(List<InputFile> files) {
        try {
            Path folder = Files.createTempDirectory("loopwright-compare");
            Map<String, Path> places = placesOf(files);
            files.forEach(file -> Outputs.write(folder.resolve(requireNonNull(places.get(file.name()))), file.bytes()));
            return folder;
        } catch (IOException e) {
            throw InputException.cannot("write", "a temporary folder", e);
        }
    }

    /** Where each of the files lies in such a folder, by its name. */
    public static Map<String, Path> placesOf(List<InputFile> files) {
        Path shared = sharedFolder(files.stream().map(Workspace::pathOf).toList());
        return files.stream()
                .collect(Collectors.toMap(
                        InputFile::name, file -> shared.relativize(pathOf(file)), (first, second) -> first));
    }

    private static Path pathOf(InputFile file) {
        return Path.of(file.name()).toAbsolutePath().normalize();
    }

    private static Path sharedFolder(List<Path> files) {
        Path shared = requireNonNull(files.get(0).getParent());
        for (Path file : files) {
            while (!file.startsWith(shared)) {
                shared = requireNonNull(shared.getParent());
            }
        }
        return shared;
    }

    @Override
    public void close() {
        for (Path folder : folders.values()) {
            try (Stream<Path> paths = Files.walk(folder)) {
                paths.sorted(Comparator.reverseOrder()).forEach(Outputs::delete);
            } catch (IOException e) {
                throw InputException.cannot("delete", folder, e);
            }
        }
    }
}
