package dev.loopwright.pipeline.compare;

import static java.util.Objects.requireNonNull;

import dev.loopwright.engine.Controls;
import dev.loopwright.engine.Engine;
import dev.loopwright.engine.Stage;
import dev.loopwright.pipeline.Optimizer;
import dev.loopwright.pipeline.config.Config;
import dev.loopwright.pipeline.io.InputFile;
import dev.loopwright.pipeline.report.FileReport;
import dev.loopwright.pipeline.report.PlainText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Tries each order on the same files. The config's other settings, such as exclusions, hold for all of them. */
public record Comparison(Optimizer optimizer, Config config, Controls controls, Consumer<String> progress) {
    public List<Trial> run(List<InputFile> inputs, List<List<Stage>> orders, Optional<Benchmark> benchmark) {
        try (Workspace workspace = new Workspace()) {
            List<List<FileReport>> reports = new ArrayList<>();
            List<Path> folders = new ArrayList<>();
            for (List<Stage> order : orders) {
                progress.accept("order " + (reports.size() + 1) + " of " + orders.size() + ": " + Stage.spell(order));
                List<FileReport> files = new ArrayList<>();
                List<InputFile> outputs = new ArrayList<>();
                for (InputFile input : inputs) {
                    Engine.Result result = optimizer.optimize(input, config.withPasses(order), controls.describing());
                    files.add(new FileReport(input.name(), result.functions()));
                    benchmark.ifPresent(unused -> outputs.add(new InputFile(input.name(), result.ir())));
                }
                reports.add(files);
                benchmark.ifPresent(unused -> folders.add(workspace.folderWith(outputs)));
            }
            Map<Path, Double> times =
                    benchmark.map(command -> measure(command, folders)).orElse(Map.of());
            return IntStream.range(0, orders.size())
                    .mapToObj(i -> new Trial(
                            orders.get(i),
                            reports.get(i),
                            times.isEmpty()
                                    ? OptionalDouble.empty()
                                    : OptionalDouble.of(requireNonNull(times.get(folders.get(i))))))
                    .toList();
        }
    }

    /** In turns, so that a slow spell of the machine does not fall on one order. Equal outputs are measured once. */
    private Map<Path, Double> measure(Benchmark benchmark, List<Path> folders) {
        List<Path> distinct = folders.stream().distinct().toList();
        Map<Path, Double> best = new HashMap<>();
        for (int round = 1; round <= benchmark.rounds(); round++) {
            progress.accept("round " + round + " of " + benchmark.rounds() + ": measuring "
                    + PlainText.count(distinct.size(), "distinct output"));
            distinct.forEach(folder -> best.merge(folder, benchmark.measure(folder), Math::min));
        }
        return best;
    }
}
