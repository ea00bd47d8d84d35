package dev.loopwright.maven;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.loopwright.pipeline.io.Folders;
import dev.loopwright.pipeline.io.Hashes;
import dev.loopwright.pipeline.io.Json;
import dev.loopwright.pipeline.io.Outputs;
import dev.loopwright.pipeline.report.FileReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Remembers a goal's finished jobs, so that unchanged work is skipped. An entry counts only while every file that the
 * job read or wrote still has the same contents, so a killed run leaves nothing that looks valid.
 */
final class Ledger {

    private final Path base;
    private final Path folder;

    /**
     * What a job did.
     *
     * @param inputs the hashes of the files that it read, taken before it read them where they were known then
     * @param report what to replay when the job is skipped
     */
    record Done(Map<Path, String> inputs, List<Path> outputs, Optional<FileReport> report) {}

    record Entry(
            String settings, Map<String, String> inputs, Map<String, String> outputs, Optional<FileReport> report) {}

    /** What any release has written of an entry. */
    @JsonIgnoreProperties(ignoreUnknown = true)
    record Made(Map<String, String> outputs) {}

    record Outcome(boolean skipped, Optional<FileReport> report) {}

    Ledger(Path base, Path folder) {
        this.base = base;
        this.folder = folder;
    }

    /** Runs the job unless it has run with the same settings on the same files. If it fails, its old outputs go. */
    Outcome run(String job, String settings, Supplier<Done> work) {
        Path file = fileOf(job);
        Optional<Entry> current = current(job, settings);
        if (current.isPresent()) {
            return new Outcome(true, current.get().report);
        }
        forget(file);
        Done done = work.get();
        Entry entry =
                new Entry(Hashes.of(settings), relative(done.inputs), relative(hashes(done.outputs)), done.report);
        Outputs.write(file, Json.bytesOf(entry));
        return new Outcome(false, done.report);
    }

    boolean isCurrent(String job, String settings) {
        return current(job, settings).isPresent();
    }

    private Optional<Entry> current(String job, String settings) {
        return read(fileOf(job), Entry.class)
                .filter(entry -> entry.settings.equals(Hashes.of(settings))
                        && unchanged(entry.inputs)
                        && unchanged(entry.outputs));
    }

    /** Deletes the outputs of all other jobs. */
    void keepOnly(Collection<String> jobs) {
        Set<Path> kept = jobs.stream().map(this::fileOf).collect(Collectors.toSet());
        Folders.filesIn(folder, List.of(".json")).stream()
                .filter(file -> !kept.contains(file))
                .forEach(this::forget);
    }

    static Map<Path, String> hashes(Collection<Path> files) {
        return files.stream().distinct().collect(Collectors.toMap(file -> file, Hashes::ofFile));
    }

    private void forget(Path file) {
        read(file, Made.class)
                .ifPresent(entry -> entry.outputs.keySet().forEach(output -> Outputs.delete(base.resolve(output))));
        Outputs.delete(file);
    }

    private boolean unchanged(Map<String, String> hashes) {
        return hashes.entrySet().stream()
                .allMatch(known -> Files.isRegularFile(base.resolve(known.getKey()))
                        && Hashes.ofFile(base.resolve(known.getKey())).equals(known.getValue()));
    }

    private Map<String, String> relative(Map<Path, String> hashes) {
        Map<String, String> named = new TreeMap<>();
        hashes.forEach(
                (file, hash) -> named.put((file.startsWith(base) ? base.relativize(file) : file).toString(), hash));
        return named;
    }

    private Path fileOf(String job) {
        return folder.resolve(Hashes.of(job) + ".json");
    }

    private static <T> Optional<T> read(Path file, Class<T> kind) {
        try {
            return Optional.ofNullable(Json.MAPPER.readValue(file.toFile(), kind));
        } catch (IOException e) {
            // A missing or damaged entry only means that the job runs again.
            return Optional.empty();
        }
    }
}
