package dev.loopwright.maven;

import dev.loopwright.pipeline.Optimizer;
import dev.loopwright.pipeline.config.Config;
import dev.loopwright.pipeline.io.Outputs;
import dev.loopwright.pipeline.io.Processes;
import dev.loopwright.pipeline.report.Expectations;
import dev.loopwright.pipeline.report.FileReport;
import dev.loopwright.pipeline.report.HtmlReport;
import dev.loopwright.pipeline.report.PlainText;
import dev.loopwright.pipeline.report.Reproducer;
import dev.loopwright.pipeline.report.Sources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Optimizes the loop nests of the project's LLVM IR, and of the IR that the compile goal made. */
@Mojo(name = "optimize", defaultPhase = LifecyclePhase.PROCESS_CLASSES, threadSafe = true)
public class OptimizeMojo extends IrMojo {
    private static final long BYTES_WORTH_A_WORKER = 1 << 20;

    /** Logs every remark, not just the totals and the misses worth acting on. */
    @Parameter(property = "loopwright.verbose", defaultValue = "false")
    boolean verbose;

    /** Adds counters, which append what they measure to the profile when the program ends. Not for a release. */
    @Parameter(property = "loopwright.profile", defaultValue = "false")
    boolean profile;

    /** The plugin's jars. */
    @Parameter(defaultValue = "${plugin.artifacts}", readonly = true)
    List<Artifact> pluginArtifacts = List.of();

    @Override
    void run() {
        Optimizer optimizer = optimizer();
        Optimization.Settings settings = new Optimization.Settings(
                basedir,
                outputDirectory,
                workDirectory,
                inputs().configFile(),
                profileFile(),
                profile,
                ignoreCost,
                strict);
        Optimization optimization = new Optimization(settings, optimizer);
        Config chosen = optimization.config();
        List<Optimization.Job> jobs = inputs().byOutput().entrySet().stream()
                .map(each -> new Optimization.Job(
                        each.getValue().toFile(), each.getKey().toFile()))
                .toList();
        Path page = layout().output().resolve("report.html");
        layout().ledger("optimize")
                .keepOnly(jobs.stream()
                        .map(job -> layout().name(job.source().toPath()))
                        .toList());
        Outputs.delete(page);
        if (jobs.isEmpty()) {
            getLog().info("No IR in " + layout().name(llvmDirectory.toPath()) + ", and none from the compile goal");
            Expectations.check(chosen, List.of(), getLog()::warn);
            return;
        }
        Map<String, String> versions = optimizer.versions(chosen);
        getLog().info("Loopwright " + Optimizer.version() + ": "
                + versions.entrySet().stream()
                        .map(each -> each.getKey() + " " + each.getValue())
                        .collect(Collectors.joining(", ")));
        List<Optimization.Job> open =
                jobs.stream().filter(job -> !optimization.isDone(job)).toList();
        if (isWorthAWorker(open, optimizer)) {
            startAhead(new Worker.Order(settings, open));
        }
        List<FileReport> reports = Jobs.run(
                        jobs,
                        job -> new Ledger.Outcome(
                                !open.contains(job), optimization.run(job).report()),
                        "Optimized",
                        getLog())
                .stream()
                .flatMap(outcome -> outcome.report().stream())
                .toList();
        open.stream()
                .map(Optimization::reproducerOf)
                .filter(Files::exists)
                .forEach(reproducer -> getLog().warn(Reproducer.announcement(layout().name(reproducer))));
        Sources sources = new Sources(layout().base());
        Outputs.write(
                page, HtmlReport.render(reports, optimization.profile().profile(), chosen, versions, file -> sources));
        new RemarkLog(getLog(), verbose)
                .write(reports, optimization.profile(), chosen.versions().keySet(), layout().name(page));
        if (profile) {
            getLog().info("The code has counters. Each run adds to "
                    + layout().name(profileFile().toPath()) + ", which the next build reads");
        }
        Expectations.check(chosen, reports, getLog()::warn);
    }

    /** A pass from outside may rely on Maven's JVM, as on its system properties. */
    private boolean isWorthAWorker(List<Optimization.Job> open, Optimizer optimizer) {
        return !pluginArtifacts.isEmpty()
                && open.stream().mapToLong(job -> job.source().length()).sum() >= BYTES_WORTH_A_WORKER
                && optimizer.catalog().providers().stream()
                        .allMatch(pass -> pass.getClass().getName().startsWith("dev.loopwright.pass."));
    }

    private void startAhead(Worker.Order order) {
        getLog().info("Optimizing " + PlainText.count(order.jobs().size(), "file") + " in a second JVM");
        Processes.Result result = Worker.run(
                order,
                pluginArtifacts.stream()
                        .map(artifact -> artifact.getFile().getPath())
                        .toList());
        if (result.status() != 0) {
            getLog().warn("The second JVM ended with status " + result.status() + ", so Maven's does the rest\n"
                    + result.output());
        }
    }
}
