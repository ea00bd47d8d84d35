package dev.loopwright.pipeline.report;

import com.fasterxml.jackson.databind.JsonNode;
import dev.loopwright.engine.profile.Measurement;
import dev.loopwright.engine.profile.Profile;
import dev.loopwright.pipeline.io.InputException;
import dev.loopwright.pipeline.io.InputFile;
import dev.loopwright.pipeline.io.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A profile as runs have left it. What cannot be used costs a warning, and never the build. */
public record ProfileFile(String name, Profile profile, List<String> warnings) {
    public static final String USUAL_NAME = "loopwright.profile";
    public static final int LIMIT_IN_MIB = 256;
    public static final ProfileFile NONE = new ProfileFile("", Profile.of(List.of()), List.of());

    /** A file that does not exist is an empty profile. */
    public static ProfileFile read(Path file, String name) {
        List<Measurement> usable = new ArrayList<>();
        List<String> faults = new ArrayList<>();
        try {
            List<String> lines = Files.exists(file)
                    ? new String(InputFile.read(file, name, LIMIT_IN_MIB).bytes(), StandardCharsets.UTF_8)
                            .lines()
                            .toList()
                    : List.of();
            for (int index = 0; index < lines.size(); index++) {
                int number = index + 1;
                read(lines.get(index), usable::add)
                        .ifPresent(fault -> faults.add(name + ":" + number + ": warning: " + fault));
            }
        } catch (InputException e) {
            faults.add(e.getMessage().replaceFirst(": error: ", ": warning: "));
        }
        String more = faults.size() > 1 ? ", as are " + PlainText.count(faults.size() - 1L, "more line") : "";
        return new ProfileFile(
                name,
                Profile.of(usable),
                faults.stream()
                        .limit(1)
                        .map(first -> first + "; it is left out" + more)
                        .toList());
    }

    /** Returns what is wrong with the line. */
    private static Optional<String> read(String line, Consumer<Measurement> user) {
        try {
            if (!line.isBlank()) {
                JsonNode tree = Json.MAPPER.readTree(line.getBytes(StandardCharsets.UTF_8));
                if (tree.path("format").asInt() > Measurement.FORMAT) {
                    return Optional.of(
                            "this line has format " + tree.path("format").asInt() + ", from a later Loopwright");
                }
                Optional<Measurement> sound = Optional.ofNullable(Json.MAPPER.treeToValue(tree, Measurement.class))
                        .filter(ProfileFile::isSound);
                user.accept(sound.orElseThrow(IOException::new));
            }
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of("this line is damaged");
        }
    }

    private static boolean isSound(Measurement line) {
        return line.format() == Measurement.FORMAT
                && line.calls() > 0
                && Double.isFinite(line.calls() + line.nanoseconds())
                && Stream.of(line.loops(), line.conditions(), line.checks(), line.arms())
                        .flatMap(List::stream)
                        .allMatch(ratio -> ratio != null
                                && ratio.sum() >= 0
                                && ratio.of() >= 0
                                && Double.isFinite(ratio.sum() + ratio.of()));
    }

    /**
     * With a word on the functions that have changed since they were measured.
     *
     * @param areAll whether the files are the whole project, so that a function which they lack is gone
     */
    public List<String> warningsFor(List<FileReport> files, boolean areAll) {
        Set<Profile.Key> present =
                Standing.of(files, profile).stream().map(Standing::key).collect(Collectors.toSet());
        Set<Profile.Key> functions =
                present.stream().map(ProfileFile::functionOf).collect(Collectors.toSet());

        List<Profile.Key> stale = profile.nests().keySet().stream()
                .filter(key -> !present.contains(key) && (areAll || functions.contains(functionOf(key))))
                .toList();
        return Stream.concat(
                        warnings.stream(),
                        stale.stream()
                                .limit(1)
                                .map(first -> PlainText.line(name + ": warning: the profile is stale for "
                                        + PlainText.count(stale.size(), "nest") + " that changed or went, as in "
                                        + PlainText.function(first.function()) + " (" + first.file()
                                        + "); delete it, and record it again")))
                .toList();
    }

    private static Profile.Key functionOf(Profile.Key nest) {
        return new Profile.Key(nest.file(), nest.function(), "");
    }
}
