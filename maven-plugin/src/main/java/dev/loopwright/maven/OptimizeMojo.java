package dev.loopwright.maven;

import dev.loopwright.engine.Engine;
import dev.loopwright.pipeline.Optimizer;
import dev.loopwright.pipeline.config.Config;
import dev.loopwright.pipeline.io.Hashes;
import dev.loopwright.pipeline.io.InputFile;
import dev.loopwright.pipeline.io.Outputs;
import dev.loopwright.pipeline.report.Expectations;
import dev.loopwright.pipeline.report.FileReport;
import dev.loopwright.pipeline.report.HtmlReport;
import dev.loopwright.pipeline.report.OptimizationRecord;
import dev.loopwright.pipeline.report.Reproducer;
import dev.loopwright.pipeline.report.Sources;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Optimizes the loop nests of the project's LLVM IR, and of the IR that the compile goal made. */
@Mojo(name = "optimize", defaultPhase = LifecyclePhase.PROCESS_CLASSES, threadSafe = true)
public class OptimizeMojo extends IrMojo {
    /** Logs every remark, not just the totals and the misses worth acting on. */
    @Parameter(property = "loopwright.verbose", defaultValue = "false")
    boolean verbose;

    @Override
    void run() {
        Optimizer optimizer = optimizer();
        Config settings = readConfig(optimizer);
        Map<Path, Path> inputs = inputs();
        Ledger ledger = layout().ledger("optimize");
        Path page = layout().output().resolve("report.html");
        ledger.keepOnly(inputs.keySet().stream().map(layout()::name).toList());
        Outputs.delete(page);
        if (inputs.isEmpty()) {
            getLog().info("No IR in " + layout().name(llvmDirectory.toPath()) + ", and none from the compile goal");
            Expectations.check(settings, List.of(), getLog()::warn);
            return;
        }
        Map<String, String> versions = optimizer.versions(settings);
        getLog().info("Loopwright " + Optimizer.version() + ": "
                + versions.entrySet().stream()
                        .map(each -> each.getKey() + " " + each.getValue())
                        .collect(Collectors.joining(", ")));
        String fingerprint = List.of(Optimizer.version(), versions, settings.fingerprint(), ignoreCost, strict)
                .toString();
        List<FileReport> reports = Jobs.run(
                        List.copyOf(inputs.entrySet()),
                        job -> ledger.run(
                                layout().name(job.getKey()),
                                fingerprint + layout().name(job.getValue()),
                                () -> optimize(job.getValue(), job.getKey(), optimizer, settings)),
                        "Optimized",
                        getLog())
                .stream()
                .flatMap(outcome -> outcome.report().stream())
                .toList();
        Outputs.write(page, HtmlReport.render(reports, settings, versions, new Sources(layout().base())));
        new RemarkLog(getLog(), verbose).write(reports, settings.versions().keySet(), layout().name(page));
        Expectations.check(settings, reports, getLog()::warn);
    }

    private Ledger.Done optimize(Path source, Path output, Optimizer optimizer, Config settings) {
        InputFile input = read(source);
        Engine.Result result = optimizer.optimize(input, settings, controls());
        FileReport report = new FileReport(input.name(), result.functions());
        String stem = output.getFileName().toString().replaceFirst("\\.ll$", "");
        Map<Path, byte[]> files = new LinkedHashMap<>();
        files.put(output, result.ir());
        files.put(
                output.resolveSibling(stem + ".opt.yaml"),
                OptimizationRecord.of(input.name(), report.remarks()).getBytes(StandardCharsets.UTF_8));
        Reproducer.of(input, result.functions(), settings, controls()).ifPresent(contents -> {
            Path reproducer = output.resolveSibling(stem + ".reproducer.ll");
            files.put(reproducer, contents);
            getLog().warn(Reproducer.announcement(layout().name(reproducer)));
        });
        Outputs.writeAll(files);
        return new Ledger.Done(
                Map.of(source, Hashes.of(input.bytes())), List.copyOf(files.keySet()), Optional.of(report));
    }
}
