package dev.loopwright.maven;

import dev.loopwright.engine.Controls;
import dev.loopwright.engine.Engine;
import dev.loopwright.engine.profile.Profiling;
import dev.loopwright.pipeline.Optimizer;
import dev.loopwright.pipeline.config.Config;
import dev.loopwright.pipeline.io.Hashes;
import dev.loopwright.pipeline.io.InputFile;
import dev.loopwright.pipeline.io.Outputs;
import dev.loopwright.pipeline.report.FileReport;
import dev.loopwright.pipeline.report.OptimizationRecord;
import dev.loopwright.pipeline.report.ProfileFile;
import dev.loopwright.pipeline.report.Reproducer;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The work of the goal optimize on single files. It knows nothing of Maven, so a {@link Worker} can do it too. */
final class Optimization {
    /** All that decides the outputs. */
    record Settings(
            File base,
            File output,
            File work,
            Optional<File> config,
            File profile,
            boolean records,
            boolean ignoreCost,
            boolean strict) {}

    record Job(File source, File output) {}

    private final Settings settings;
    private final Layout layout;
    private final Optimizer optimizer;
    private final Config config;
    private final ProfileFile profile;
    private final Ledger ledger;
    private final String fingerprint;

    Optimization(Settings settings, Optimizer optimizer) {
        this.settings = settings;
        this.layout = new Layout(settings.base.toPath(), settings.output.toPath(), settings.work.toPath());
        this.optimizer = optimizer;
        this.config = settings.config
                .map(File::toPath)
                .map(file -> optimizer.readConfig(file, layout.name(file)))
                .orElseGet(optimizer::defaultConfig);
        this.profile = ProfileFile.read(settings.profile.toPath(), layout.name(settings.profile.toPath()));
        this.ledger = layout.ledger("optimize");
        this.fingerprint = Hashes.of(List.of(
                        Optimizer.version(),
                        optimizer.versions(config),
                        config.fingerprint(),
                        profiling(),
                        settings.ignoreCost,
                        settings.strict)
                .toString());
    }

    Config config() {
        return config;
    }

    ProfileFile profile() {
        return profile;
    }

    private Profiling profiling() {
        return new Profiling(
                profile.profile(),
                Optional.of(settings.profile.getAbsolutePath()).filter(unused -> settings.records));
    }

    boolean isDone(Job job) {
        return ledger.isCurrent(nameOf(job.source), fingerprint + nameOf(job.output));
    }

    Ledger.Outcome run(Job job) {
        return ledger.run(nameOf(job.source), fingerprint + nameOf(job.output), () -> optimize(job));
    }

    static Path reproducerOf(Job job) {
        return beside(job, ".reproducer.ll");
    }

    private static Path beside(Job job, String ending) {
        return job.output.toPath().resolveSibling(job.output.getName().replaceFirst("\\.ll$", "") + ending);
    }

    private String nameOf(File file) {
        return layout.name(file.toPath());
    }

    private Ledger.Done optimize(Job job) {
        InputFile input = InputFile.read(job.source.toPath(), nameOf(job.source), Optimizer.IR_LIMIT_IN_MIB);
        Controls controls =
                Controls.of(settings.ignoreCost, settings.strict).describing().with(profiling());
        Engine.Result result = optimizer.optimize(input, config, controls);
        FileReport report = new FileReport(input.name(), result.functions());
        Map<Path, byte[]> files = new LinkedHashMap<>();
        files.put(job.output.toPath(), result.ir());
        files.put(
                beside(job, ".opt.yaml"),
                OptimizationRecord.of(input.name(), report.remarks()).getBytes(StandardCharsets.UTF_8));
        Reproducer.of(input, result.functions(), config, controls)
                .ifPresent(contents -> files.put(reproducerOf(job), contents));
        Outputs.writeAll(files);
        return new Ledger.Done(
                Map.of(job.source.toPath(), Hashes.of(input.bytes())),
                List.copyOf(files.keySet()),
                Optional.of(report));
    }
}
