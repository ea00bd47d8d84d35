package dev.loopwright.cli;

import dev.loopwright.pipeline.Optimizer;
import dev.loopwright.pipeline.io.InputException;
import dev.loopwright.pipeline.io.Outputs;
import dev.loopwright.pipeline.io.Processes;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.IExitCodeGenerator;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs the user's call as it is, for its diagnostics, depfile and status, and then improves on what that has made. */
@Command(
        name = "loopwright cc",
        sortOptions = false,
        customSynopsis = "loopwright cc [OPTION...] COMPILER ARGUMENT...",
        description =
                "Stands in for a call of clang, and optimizes the loop nests of the C and C++ that it compiles. The"
                        + " config is the nearest loopwright.yaml above each source.%n")
final class CcCommand implements Runnable, IExitCodeGenerator {
    /** As from a shell. */
    private static final int NOT_FOUND = 127;

    @Parameters(arity = "1..*", paramLabel = "COMPILER", description = "The compiler, and its arguments.")
    List<String> command = new ArrayList<>();

    @Option(
            names = "--verbose",
            description = "Print all remarks, and why a call is passed through. LOOPWRIGHT_VERBOSE=1 does the same.")
    boolean verbose = !System.getenv().getOrDefault("LOOPWRIGHT_VERBOSE", "").matches("0?");

    @Mixin
    CommonOptions common = new CommonOptions();

    @Mixin
    ProfileOptions profile = new ProfileOptions();

    private final Streams streams;
    private final Supplier<Optimizer> loader;
    private int status;

    CcCommand(Streams streams, Supplier<Optimizer> loader) {
        this.streams = streams;
        this.loader = loader;
    }

    @Override
    public int getExitCode() {
        return status;
    }

    @Override
    public void run() {
        CompilerCall given = new CompilerCall(ResponseFiles.expand(command.subList(1, command.size())));
        command.addAll(new ThreadedLink(command.get(0), given, streams)
                .flagsFor(given.links() ? given.linkedFiles() : List.of()));
        status = runAsGiven();
        if (status != 0) {
            return;
        }
        CompilerCall call = new CompilerCall(ResponseFiles.expand(command.subList(1, command.size())));
        Optional<String> reason = call.reasonToPassThrough().or(() -> oddFile(call));
        if (reason.isEmpty()) {
            try (Recompilation again =
                    new Recompilation(command.get(0), call, loader.get(), common, profile, streams, verbose)) {
                reason = again.run();
            } catch (RuntimeException | Error e) {
                // Else the next build would take the plain output for a finished one.
                call.sources().forEach(source -> Outputs.delete(call.outputOf(source)));
                throw e;
            }
        }
        if (verbose) {
            reason.ifPresent(why -> streams.say("loopwright: passed the call through, since " + why + "\n"));
        }
    }

    /** A pipe or a device cannot be read or written a second time, and /dev/stdout is a link. */
    private static Optional<String> oddFile(CompilerCall call) {
        return Stream.concat(
                        call.sources().stream()
                                .map(source -> Path.of(source.first()))
                                .filter(file -> !Files.isRegularFile(file)),
                        call.sources().stream()
                                .map(call::outputOf)
                                .filter(file -> !Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)))
                .findFirst()
                .map(file -> file + " is no ordinary file");
    }

    private int runAsGiven() {
        try {
            return Processes.start(new ProcessBuilder(command).inheritIO()).waitFor();
        } catch (InputException e) {
            streams.say(e.getMessage() + "\n");
            return NOT_FOUND;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted", e);
        }
    }
}
