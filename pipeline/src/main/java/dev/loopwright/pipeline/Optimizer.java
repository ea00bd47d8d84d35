package dev.loopwright.pipeline;

import dev.loopwright.analysis.target.TargetProvider;
import dev.loopwright.engine.Controls;
import dev.loopwright.engine.Engine;
import dev.loopwright.engine.InvalidIrException;
import dev.loopwright.engine.InvalidSettingException;
import dev.loopwright.engine.PassCatalog;
import dev.loopwright.engine.Stage;
import dev.loopwright.pass.PassApi;
import dev.loopwright.pass.PassProvider;
import dev.loopwright.pipeline.config.Config;
import dev.loopwright.pipeline.config.ConfigReader;
import dev.loopwright.pipeline.io.InputException;
import dev.loopwright.pipeline.io.InputFile;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;

/** Reads configs and optimizes files. One instance serves any number of threads. */
public final class Optimizer {
    public static final int IR_LIMIT_IN_MIB = 128;

    private static final List<String> DEFAULT_ORDER =
            List.of("distribute", "interchange", "skew", "fuse", "flatten", "tile", "vplan");

    private final PassCatalog catalog;
    private final List<TargetProvider> targets;
    private final Engine engine;

    public Optimizer(Collection<? extends PassProvider> passes, Collection<TargetProvider> targets) {
        this.catalog = new PassCatalog(passes);
        this.targets = targets.stream()
                .sorted(Comparator.comparing(TargetProvider::name))
                .toList();
        this.engine = new Engine(this.targets);
    }

    /** With the bundled passes, and those that the class loader offers as services. */
    public static Optimizer load(ClassLoader loader) {
        try {
            OptimizerComponent component = DaggerOptimizerComponent.factory().create(loader);
            return new Optimizer(component.passes(), component.targets());
        } catch (InvalidSettingException e) {
            throw InputException.of(String.valueOf(e.getMessage()));
        } catch (ServiceConfigurationError | LinkageError e) {
            throw InputException.of("a pass or target cannot be loaded; it must be built for pass API "
                    + PassApi.VERSION + " (Loopwright " + version() + "): " + e
                    + (e.getCause() == null ? "" : ", caused by " + e.getCause()));
        }
    }

    public static String version() {
        return PassApi.versionOf(Optimizer.class);
    }

    public PassCatalog catalog() {
        return catalog;
    }

    public List<TargetProvider> targets() {
        return targets;
    }

    /** The name and version of each pass that the config may run, and of each target. */
    public Map<String, String> versions(Config config) {
        Map<String, String> versions = new LinkedHashMap<>(config.versions());
        targets.forEach(target -> versions.put("target " + target.name(), target.version()));
        return versions;
    }

    public Config defaultConfig() {
        return Config.of(catalog.providers().stream()
                .filter(pass -> DEFAULT_ORDER.contains(pass.name()))
                .sorted(Comparator.comparing(pass -> DEFAULT_ORDER.indexOf(pass.name())))
                .map(Stage::of)
                .toList());
    }

    public Config readConfig(Path file, String name) {
        return new ConfigReader(catalog, defaultConfig().passes())
                .read(InputFile.read(file, name, ConfigReader.LIMIT_IN_MIB));
    }

    /** @param where the flag or parameter that gave the order, for the error */
    public List<Stage> parseOrder(String order, String where) {
        try {
            return catalog.parse(order);
        } catch (InvalidSettingException e) {
            throw InputException.of(where + ": " + e.getMessage());
        }
    }

    /** @throws InputException if the IR is malformed */
    public Engine.Result optimize(InputFile input, Config config, Controls controls) {
        try {
            return engine.optimize(input.name(), input.bytes(), config::passesFor, config.target(), controls);
        } catch (InvalidIrException e) {
            throw InputException.in(e.place(), e.problem());
        }
    }
}
