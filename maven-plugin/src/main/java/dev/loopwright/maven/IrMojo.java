package dev.loopwright.maven;

import dev.loopwright.engine.Controls;
import dev.loopwright.pipeline.Optimizer;
import dev.loopwright.pipeline.config.Config;
import dev.loopwright.pipeline.io.Folders;
import dev.loopwright.pipeline.io.InputException;
import dev.loopwright.pipeline.io.InputFile;
import java.io.File;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.maven.plugins.annotations.Parameter;

/** What the goals that run passes share. */
abstract class IrMojo extends LoopwrightMojo {
    private static final String DEFAULT_CONFIG = "loopwright.yaml";

    /** The folder of the .ll files. */
    @Parameter(property = "loopwright.llvmDirectory", defaultValue = "${project.basedir}/src/main/llvm")
    File llvmDirectory;

    /** The config file. If the default one does not exist, the default passes run. */
    @Parameter(property = "loopwright.config", defaultValue = "${project.basedir}/" + DEFAULT_CONFIG)
    File config;

    /** Applies each legal transformation, profitable or not. For tests. */
    @Parameter(property = "loopwright.ignoreCost", defaultValue = "false")
    boolean ignoreCost;

    /** Fails the build if a pass is at fault, rather than keep the function as it was. */
    @Parameter(property = "loopwright.strict", defaultValue = "false")
    boolean strict;

    Optimizer optimizer() {
        return Optimizer.load(getClass().getClassLoader());
    }

    /** Empty if the default one does not exist. */
    Optional<File> configFile() {
        return Optional.of(config)
                .filter(file ->
                        file.exists() || !file.toPath().equals(layout().base().resolve(DEFAULT_CONFIG)));
    }

    Config readConfig(Optimizer optimizer) {
        return configFile()
                .map(File::toPath)
                .map(file -> optimizer.readConfig(file, layout().name(file)))
                .orElseGet(optimizer::defaultConfig);
    }

    Controls controls() {
        return Controls.of(ignoreCost, strict).describing();
    }

    /** Each IR file by the place of its optimized form. */
    Map<Path, Path> inputs() {
        Map<Path, Path> inputs = new LinkedHashMap<>();
        addInputs(llvmDirectory.toPath(), layout().output(), inputs);
        addInputs(layout().compiled(), layout().optimizedCompiled(), inputs);
        return inputs;
    }

    private void addInputs(Path from, Path to, Map<Path, Path> inputs) {
        if (to.toAbsolutePath().normalize().startsWith(from.toAbsolutePath().normalize())) {
            throw InputException.in(layout().name(to), "the output directory must not lie in the folder of the inputs");
        }
        for (Path file : Folders.filesIn(from, List.of(".ll"))) {
            Path output = to.resolve(from.relativize(file));
            Path other = inputs.put(output, file);
            if (other != null) {
                throw InputException.in(
                        layout().name(other), "its output would be that of " + layout().name(file) + "; rename one");
            }
        }
    }

    InputFile read(Path file) {
        return InputFile.read(file, layout().name(file), Optimizer.IR_LIMIT_IN_MIB);
    }
}
