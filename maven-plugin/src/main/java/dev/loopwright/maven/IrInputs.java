package dev.loopwright.maven;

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

/** What the passes are given in a project: its IR and its config. */
record IrInputs(Layout layout, File llvmDirectory, File config) {
    static final String DEFAULT_CONFIG = "loopwright.yaml";

    /** Empty if the default one does not exist. */
    Optional<File> configFile() {
        return Optional.of(config)
                .filter(file ->
                        file.exists() || !file.toPath().equals(layout.base().resolve(DEFAULT_CONFIG)));
    }

    Config readConfig(Optimizer optimizer) {
        return configFile()
                .map(File::toPath)
                .map(file -> optimizer.readConfig(file, layout.name(file)))
                .orElseGet(optimizer::defaultConfig);
    }

    /** Each IR file by the place of its optimized form. */
    Map<Path, Path> byOutput() {
        Map<Path, Path> inputs = new LinkedHashMap<>();
        addInputs(llvmDirectory.toPath(), layout.output(), inputs);
        addInputs(layout.compiled(), layout.optimizedCompiled(), inputs);
        return inputs;
    }

    private void addInputs(Path from, Path to, Map<Path, Path> inputs) {
        if (to.toAbsolutePath().normalize().startsWith(from.toAbsolutePath().normalize())) {
            throw InputException.in(layout.name(to), "the output directory must not lie in the folder of the inputs");
        }
        for (Path file : Folders.filesIn(from, List.of(".ll"))) {
            Path output = to.resolve(from.relativize(file));
            Path other = inputs.put(output, file);
            if (other != null) {
                throw InputException.in(
                        layout.name(other), "its output would be that of " + layout.name(file) + "; rename one");
            }
        }
    }

    /** @throws InputException if there is none */
    List<InputFile> readAll() {
        List<InputFile> files = byOutput().values().stream()
                .map(file -> InputFile.read(file, layout.name(file), Optimizer.IR_LIMIT_IN_MIB))
                .toList();
        if (files.isEmpty()) {
            throw InputException.in(
                    layout.name(llvmDirectory.toPath()),
                    "there is no IR to work on; for C sources, run loopwright:compile first");
        }
        return files;
    }
}
