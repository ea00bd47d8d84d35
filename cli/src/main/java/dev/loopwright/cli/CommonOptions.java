package dev.loopwright.cli;

import dev.loopwright.engine.Controls;
import dev.loopwright.pipeline.Optimizer;
import dev.loopwright.pipeline.config.Config;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the commands that run passes. */
final class CommonOptions {
    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "Read passes, options and expectations from a YAML file.")
    @Nullable
    Path config;

    @Option(names = "--ignore-cost", description = "Apply each legal transformation, profitable or not. For tests.")
    boolean ignoreCost;

    @Option(names = "--strict", description = "Fail if a pass is at fault, rather than keep the function as it was.")
    boolean strict;

    @Option(
            names = {"--verify-each", "-verify-each"},
            description =
                    "After each pass, check the nest's tree, and compare it with the original on symbolic values.")
    boolean verifyEach;

    @Option(
            names = {"-q", "--quiet"},
            description = "Print only warnings and errors on standard error.")
    boolean quiet;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Print this help.")
    boolean help;

    Config config(Optimizer optimizer) {
        return config == null ? optimizer.defaultConfig() : optimizer.readConfig(config, config.toString());
    }

    Controls controls() {
        Controls controls = Controls.of(ignoreCost, strict);
        return verifyEach ? controls.verifyingEach() : controls;
    }
}
