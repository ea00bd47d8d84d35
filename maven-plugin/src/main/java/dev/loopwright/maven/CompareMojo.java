package dev.loopwright.maven;

import dev.loopwright.pipeline.Optimizer;
import dev.loopwright.pipeline.compare.Benchmark;
import dev.loopwright.pipeline.compare.Comparison;
import dev.loopwright.pipeline.compare.ComparisonTable;
import dev.loopwright.pipeline.compare.Orders;
import dev.loopwright.pipeline.io.InputFile;
import dev.loopwright.pipeline.io.Outputs;
import dev.loopwright.pipeline.io.Processes;
import java.util.List;
import java.util.Optional;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Runs several pass orders over the project's IR, and tabulates how they differ. */
@Mojo(name = "compare", threadSafe = true)
public class CompareMojo extends IrMojo {
    /** The orders to try, each a list of passes such as "distribute,interchange". */
    @Parameter
    List<String> orders = List.of();

    /** Passes whose every order is tried, such as "distribute,interchange,flatten". */
    @Parameter(property = "loopwright.permute")
    String permute = "";

    /** The words of a command that gets a folder of optimized IR as one more, and prints a time in seconds last. */
    @Parameter(property = "loopwright.benchmark")
    List<String> benchmark = List.of();

    /** How often each order is measured; the best time counts. */
    @Parameter(property = "loopwright.rounds", defaultValue = "3")
    int rounds;

    @Override
    void run() {
        Optimizer optimizer = optimizer();
        List<InputFile> files = inputs().readAll();
        String table = ComparisonTable.render(new Comparison(
                        optimizer, inputs().readConfig(optimizer), controls(), getLog()::info)
                .run(
                        files,
                        Orders.of(optimizer, given(orders), permute),
                        given(benchmark).isEmpty()
                                ? Optional.empty()
                                : Optional.of(
                                        new Benchmark(given(benchmark), rounds, new Processes(layout().base())))));
        Outputs.write(layout().output().resolve("comparison.md"), table);
        table.lines().forEach(getLog()::info);
    }
}
