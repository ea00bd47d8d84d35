package dev.loopwright.cli;

import dev.loopwright.engine.profile.Profiling;
import dev.loopwright.pipeline.Optimizer;
import dev.loopwright.pipeline.compare.Benchmark;
import dev.loopwright.pipeline.compare.Tuner;
import dev.loopwright.pipeline.io.InputException;
import dev.loopwright.pipeline.io.InputFile;
import dev.loopwright.pipeline.io.Outputs;
import dev.loopwright.pipeline.io.Processes;
import dev.loopwright.pipeline.report.ProfileFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "loopwright tune",
        sortOptions = false,
        customSynopsis = "loopwright tune IN.ll... [--budget TIME] [-o FILE] [OPTION...] --benchmark COMMAND...",
        description =
                "Tries other pass orders and tile sizes on the hottest functions, and writes the gains as a config.%n")
final class TuneCommand implements Runnable {
    @Parameters(arity = "1..*", paramLabel = "IN.ll", description = "The files to optimize. They are left as they are.")
    List<Path> inputs = new ArrayList<>();

    @Option(
            names = "--budget",
            paramLabel = "TIME",
            description = "How long to search, such as 90s or 1h (default 10m).")
    String budget = "10m";

    @Option(
            names = "-o",
            paramLabel = "FILE",
            description = "Where to write the config (default " + Tuner.USUAL_OUTPUT + ").")
    Path output = Path.of(Tuner.USUAL_OUTPUT);

    @Option(
            names = "--profile-file",
            paramLabel = "FILE",
            description = "A profile, which tells the hottest functions.")
    @Nullable
    Path profile;

    @Option(
            names = CompareCommand.BENCHMARK,
            required = true,
            paramLabel = "COMMAND...",
            parameterConsumer = CompareCommand.AllThatFollows.class,
            description =
                    "All remaining words are a command. It gets a folder of optimized IR as one more argument, and prints a time in seconds as its last word, or else is timed as a whole.")
    List<String> benchmark = new ArrayList<>();

    @Mixin
    CommonOptions common = new CommonOptions();

    private final Streams streams;
    private final Supplier<Optimizer> loader;

    TuneCommand(Streams streams, Supplier<Optimizer> loader) {
        this.streams = streams;
        this.loader = loader;
    }

    @Override
    public void run() {
        if (Stream.concat(inputs.stream(), Stream.of(common.config, profile))
                .anyMatch(input -> input != null && Outputs.isSameFile(input, output))) {
            throw InputException.in(output.toString(), "this is an input; name another file with -o");
        }
        Optimizer optimizer = loader.get();
        ProfileFile known = ProfileOptions.read(profile, false);
        known.warnings().forEach(warning -> streams.say(warning + "\n"));
        Tuner tuner = new Tuner(
                optimizer,
                common.controls().with(new Profiling(known.profile(), Optional.empty())),
                inputs.stream()
                        .map(file -> InputFile.read(file, file.toString(), Optimizer.IR_LIMIT_IN_MIB))
                        .toList(),
                step -> streams.say(common.quiet ? "" : step + "\n"));
        Outputs.write(
                output,
                tuner.tune(
                        common.config(optimizer),
                        new Benchmark(benchmark, 1, new Processes(Path.of(".")))::measure,
                        Tuner.budget(budget)));
        streams.print("Wrote " + output + "; build with --config " + output + "\n");
    }
}
