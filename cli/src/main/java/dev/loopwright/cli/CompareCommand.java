package dev.loopwright.cli;

import dev.loopwright.pipeline.Optimizer;
import dev.loopwright.pipeline.compare.Benchmark;
import dev.loopwright.pipeline.compare.Comparison;
import dev.loopwright.pipeline.compare.ComparisonTable;
import dev.loopwright.pipeline.compare.Orders;
import dev.loopwright.pipeline.compare.Trial;
import dev.loopwright.pipeline.io.InputFile;
import dev.loopwright.pipeline.io.Processes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Stack;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
        name = "loopwright compare",
        sortOptions = false,
        customSynopsis = "loopwright compare IN.ll... [--order ORDER]... [--permute PASSES] [--benchmark COMMAND...]",
        description = "Runs several pass orders over the same files, and prints how they differ.%n")
final class CompareCommand implements Runnable {
    static final String BENCHMARK = "--benchmark";

    @Parameters(arity = "1..*", paramLabel = "IN.ll", description = "The files to optimize. They are left as they are.")
    List<Path> inputs = new ArrayList<>();

    @Option(
            names = "--order",
            paramLabel = "ORDER",
            description = "An order to try, written as for --passes. Repeatable.")
    List<String> orders = new ArrayList<>();

    @Option(names = "--permute", paramLabel = "PASSES", description = "Try every order of these passes.")
    String permuted = "";

    @Option(
            names = "--rounds",
            paramLabel = "N",
            description = "How often to measure each order; the best time counts (default 3).")
    int rounds = 3;

    @Option(
            names = BENCHMARK,
            paramLabel = "COMMAND...",
            parameterConsumer = AllThatFollows.class,
            description =
                    "All remaining words are a command. It gets a folder of optimized IR as one more argument, and prints a time in seconds as its last word.")
    List<String> benchmark = new ArrayList<>();

    @Mixin
    CommonOptions common = new CommonOptions();

    private final Streams streams;
    private final Supplier<Optimizer> loader;

    CompareCommand(Streams streams, Supplier<Optimizer> loader) {
        this.streams = streams;
        this.loader = loader;
    }

    @Override
    public void run() {
        Optimizer optimizer = loader.get();
        Comparison comparison = new Comparison(
                optimizer,
                common.config(optimizer),
                common.controls(),
                step -> streams.say(common.quiet ? "" : step + "\n"));
        List<Trial> trials = comparison.run(
                inputs.stream()
                        .map(file -> InputFile.read(file, file.toString(), Optimizer.IR_LIMIT_IN_MIB))
                        .toList(),
                Orders.of(optimizer, orders, permuted),
                benchmark.isEmpty()
                        ? Optional.empty()
                        : Optional.of(new Benchmark(benchmark, rounds, new Processes(Path.of(".")))));
        streams.print(ComparisonTable.render(trials));
    }

    static final class AllThatFollows implements IParameterConsumer {
        @Override
        @SuppressWarnings("JdkObsolete") // picocli's signature
        public void consumeParameters(Stack<String> arguments, ArgSpec option, CommandSpec command) {
            if (arguments.isEmpty()) {
                throw new ParameterException(command.commandLine(), BENCHMARK + " needs a command");
            }
            List<String> words = new ArrayList<>(arguments);
            Collections.reverse(words);
            arguments.clear();
            option.setValue(words);
        }
    }
}
