package dev.loopwright.cli;

import dev.loopwright.engine.profile.Profiling;
import dev.loopwright.pipeline.io.InputException;
import dev.loopwright.pipeline.report.ProfileFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that record and read a profile. */
final class ProfileOptions {
    @Option(
            names = "--profile",
            description = "Add counters, which append what they measure to the profile when the program ends.")
    boolean records;

    @Option(names = "--profile-file", paramLabel = "FILE", description = "The profile to read, and to record into.")
    @Nullable
    Path file;

    Path or(Path usual) {
        return Objects.requireNonNullElse(file, usual).toAbsolutePath().normalize();
    }

    Profiling with(ProfileFile known, Path into) {
        return new Profiling(known.profile(), records ? Optional.of(into.toString()) : Optional.empty());
    }

    /** Where nothing is read unasked. */
    static ProfileFile read(@Nullable Path file, boolean mayBeNew) {
        if (file != null && !mayBeNew && !Files.exists(file)) {
            throw InputException.in(file.toString(), "there is no such profile");
        }
        return file == null ? ProfileFile.NONE : ProfileFile.read(file, file.toString());
    }
}
