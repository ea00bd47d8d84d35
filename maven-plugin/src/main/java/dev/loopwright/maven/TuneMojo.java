package dev.loopwright.maven;

import static java.util.Objects.requireNonNull;

import dev.loopwright.engine.Controls;
import dev.loopwright.engine.profile.Profiling;
import dev.loopwright.pipeline.Optimizer;
import dev.loopwright.pipeline.compare.Benchmark;
import dev.loopwright.pipeline.compare.Tuner;
import dev.loopwright.pipeline.compare.Workload;
import dev.loopwright.pipeline.compare.Workspace;
import dev.loopwright.pipeline.io.InputException;
import dev.loopwright.pipeline.io.InputFile;
import dev.loopwright.pipeline.io.Outputs;
import dev.loopwright.pipeline.io.Processes;
import dev.loopwright.pipeline.report.ProfileFile;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/**
 * Tries other pass orders and tile sizes on the hottest functions, and writes the gains as a config. For each trial it
 * links the library as the goal link does, and puts it in that one's place while the benchmark runs.
 */
@Mojo(name = "tune", threadSafe = true)
public class TuneMojo extends LinkMojo {
    /** The folder of the .ll files. */
    @Parameter(property = "loopwright.llvmDirectory", defaultValue = "${project.basedir}/src/main/llvm")
    File llvmDirectory;

    /** The config to start from, which is left as it is. */
    @Parameter(property = "loopwright.config", defaultValue = "${project.basedir}/" + IrInputs.DEFAULT_CONFIG)
    File config;

    /** Where to write the config with the gains. */
    @Parameter(property = "loopwright.tunedConfig", defaultValue = "${project.basedir}/" + Tuner.USUAL_OUTPUT)
    File tunedConfig;

    /** The words of a command that prints a time in seconds last, or else is timed as a whole. It gets a folder of the optimized IR as one more. */
    @Parameter(property = "loopwright.benchmark")
    List<String> benchmark = List.of();

    /** How long to search, such as 90s, 10m or 1h. */
    @Parameter(property = "loopwright.budget", defaultValue = "10m")
    String budget;

    @Override
    void run() {
        String output = layout().name(tunedConfig.toPath());
        if (given(benchmark).isEmpty()) {
            throw InputException.of(
                    "tune needs a command, as in -Dloopwright.benchmark=java,-cp,target/classes,example.Timing");
        } else if (Outputs.isSameFile(config.toPath(), tunedConfig.toPath())) {
            throw InputException.in(
                    output, "this is the config to start from; name another file with -Dloopwright.tunedConfig");
        }
        Optimizer optimizer = Optimizer.load(getClass().getClassLoader());
        IrInputs project = new IrInputs(layout(), llvmDirectory, config);
        List<InputFile> files = project.readAll();
        ProfileFile known = ProfileFile.read(
                profileFile().toPath(), layout().name(profileFile().toPath()));
        known.warnings().forEach(getLog()::warn);
        Tuner tuner = new Tuner(
                optimizer,
                Controls.of(false, false).with(new Profiling(known.profile(), Optional.empty())),
                files,
                getLog()::info);
        Outputs.write(
                tunedConfig.toPath(),
                tuner.tune(project.readConfig(optimizer), workload(Workspace.placesOf(files)), Tuner.budget(budget)));
        getLog().info("Wrote " + output + "; build with -Dloopwright.config=" + output);
    }

    private Workload workload(Map<String, Path> places) {
        Benchmark command = new Benchmark(given(benchmark), 1, new Processes(layout().base()));
        Map<Path, Map<Path, Path>> linked = new HashMap<>();
        return (folder, limit) -> {
            Map<Path, Path> libraries = linked.computeIfAbsent(
                    folder,
                    unused -> linkTrial(
                            ir -> folder.resolve(requireNonNull(places.get(layout().name(ir)))),
                            folder.resolve(".link")));
            libraries.keySet().stream()
                    .filter(library -> !Files.exists(library))
                    .findFirst()
                    .ifPresent(library -> {
                        throw InputException.in(
                                layout().name(library),
                                "there is no library yet; build first, as with 'mvn test-compile loopwright:tune'");
                    });
            libraries.forEach((library, trial) -> Outputs.copy(library, original(trial)));
            try {
                libraries.forEach((library, trial) -> Outputs.copy(trial, library));
                return command.measure(folder, limit);
            } finally {
                libraries.forEach((library, trial) -> Outputs.copy(original(trial), library));
            }
        };
    }

    private static Path original(Path trial) {
        return trial.resolveSibling("original");
    }
}
