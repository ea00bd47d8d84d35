package dev.loopwright.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.loopwright.cli.CompilerCall.Argument;
import dev.loopwright.engine.Controls;
import dev.loopwright.engine.Engine;
import dev.loopwright.pass.Remark;
import dev.loopwright.pipeline.Optimizer;
import dev.loopwright.pipeline.config.Config;
import dev.loopwright.pipeline.io.Hashes;
import dev.loopwright.pipeline.io.InputException;
import dev.loopwright.pipeline.io.InputFile;
import dev.loopwright.pipeline.io.Outputs;
import dev.loopwright.pipeline.io.Processes;
import dev.loopwright.pipeline.report.ClangStyle;
import dev.loopwright.pipeline.report.FileReport;
import dev.loopwright.pipeline.report.OptimizationRecord;
import dev.loopwright.pipeline.report.PlainText;
import dev.loopwright.pipeline.report.ProfileFile;
import dev.loopwright.pipeline.report.Reproducer;
import dev.loopwright.pipeline.report.Sources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes the outputs of a call that has succeeded once more, through the passes. If none changes a nest, they stay. */
final class Recompilation implements AutoCloseable {
    private static final String CONFIG = "loopwright.yaml";

    /** The least that any system allows. */
    private static final int LONGEST_COMMAND = 30_000;

    private final String compiler;
    private final CompilerCall call;
    private final Optimizer optimizer;
    private final CommonOptions options;
    private final ProfileOptions profile;
    private final Streams streams;
    private final boolean verbose;
    private final TemporaryFolder scratch = new TemporaryFolder();
    private final Map<Argument, Path> changed = new HashMap<>();

    private record Done(Path output, CompileRecord.Source source) {}

    Recompilation(
            String compiler,
            CompilerCall call,
            Optimizer optimizer,
            CommonOptions options,
            ProfileOptions profile,
            Streams streams,
            boolean verbose) {
        this.compiler = compiler;
        this.call = call;
        this.optimizer = optimizer;
        this.options = options;
        this.profile = profile;
        this.streams = streams;
        this.verbose = verbose;
    }

    /** Returns why the compiler's own outputs stay, if it is for anything but the loops. */
    Optional<String> run() {
        List<Done> done = new ArrayList<>();
        for (Argument source : call.sources()) {
            Path ir = scratch.file(source.stem() + ".ll");
            Processes.Result made = compile(call.toIr(source, ir));
            if (made.status() != 0 || !Files.exists(ir)) {
                return Optional.of(
                        compiler + " made no LLVM IR: " + made.output().strip());
            }
            Optional<Path> file = Optional.ofNullable(options.config).or(() -> configAbove(Path.of(source.first())));
            Config config = file.map(path -> optimizer.readConfig(path, path.toString()))
                    .orElseGet(optimizer::defaultConfig);
            Path measurements = profile.or(file.orElse(Path.of(CONFIG)).resolveSibling(ProfileFile.USUAL_NAME));
            try {
                done.add(new Done(
                        call.outputOf(source),
                        new CompileRecord.Source(
                                file.map(path ->
                                        path.toAbsolutePath().normalize().toString()),
                                config.fingerprint(),
                                measurements.toString(),
                                optimize(source, ir, config, measurements))));
            } catch (InputException e) {
                return giveUp(e.getMessage());
            }
        }
        Processes.Result again = changed.isEmpty()
                ? new Processes.Result(0, "")
                : compile(Stream.concat(
                                call.fromIr(changed).stream(),
                                new ThreadedLink(compiler, call, streams).flagsFor(changed.values()).stream())
                        .toList());
        if (again.status() != 0) {
            // Clang deletes the outputs of a call that fails.
            if (compile(call.fromIr(Map.of())).status() != 0) {
                throw InputException.in(compiler, "it failed on a call that had succeeded:\n" + again.output());
            }
            return giveUp(again.output());
        }
        done.stream().collect(groupingBy(Done::output)).forEach(Recompilation::record);
        return Optional.empty();
    }

    private FileReport optimize(Argument source, Path ir, Config config, Path measurements) {
        InputFile input = InputFile.read(ir, source.first() + ".ll", Optimizer.IR_LIMIT_IN_MIB);
        ProfileFile known = ProfileFile.read(measurements, measurements.toString());
        Controls controls = options.controls().describing().with(profile.with(known, measurements));
        Engine.Result result = optimizer.optimize(input, config, controls);
        FileReport report = new FileReport(source.first(), result.functions());
        known.warningsFor(List.of(report), false).forEach(warning -> streams.say(warning + "\n"));
        Sources lines = new Sources(Path.of(""));
        report.remarks().stream()
                .filter(remark -> verbose || remark.kind() == Remark.Kind.FAILED)
                .forEach(remark -> streams.say(ClangStyle.inFull(remark, lines)));
        Reproducer.of(input, result.functions(), config, controls).ifPresent(contents -> {
            Path file = Path.of(call.outputOf(source) + ".reproducer.ll");
            Outputs.write(file, contents);
            streams.say("loopwright: warning: " + Reproducer.announcement(file) + "\n");
        });
        if (report.nests().stream()
                .anyMatch(nest -> !nest.changedBy().isEmpty() || (profile.records && nest.standsForANest()))) {
            Outputs.write(ir, result.ir());
            changed.put(source, ir);
        }
        return report;
    }

    private Optional<String> giveUp(String cause) {
        if (options.strict) {
            throw InputException.all(List.of(cause.strip()));
        }
        String files = call.sources().stream().map(Argument::first).collect(joining(", "));
        streams.say(PlainText.lines("loopwright: warning: " + files
                        + " is compiled without Loopwright, because of this:\n" + cause.strip())
                + "\n");
        return Optional.of("Loopwright failed");
    }

    private static Optional<Path> configAbove(Path source) {
        for (Path folder = source.toAbsolutePath().normalize().getParent();
                folder != null;
                folder = folder.getParent()) {
            if (Files.isRegularFile(folder.resolve(CONFIG))) {
                return Optional.of(folder.resolve(CONFIG));
            }
        }
        return Optional.empty();
    }

    private static void record(Path output, List<Done> parts) {
        List<CompileRecord.Source> sources = parts.stream().map(Done::source).toList();
        Outputs.writeAll(Map.of(
                Path.of(output + ".opt.yaml"),
                sources.stream()
                        .map(source -> OptimizationRecord.of(
                                source.report().file(), source.report().remarks()))
                        .collect(joining())
                        .getBytes(UTF_8),
                Path.of(output + CompileRecord.ENDING),
                new CompileRecord(
                                CompileRecord.FORMAT,
                                Hashes.ofFile(output),
                                Path.of("").toAbsolutePath().toString(),
                                sources)
                        .bytes()));
    }

    private Processes.Result compile(List<String> arguments) {
        List<String> words = arguments;
        if (String.join(" ", arguments).length() > LONGEST_COMMAND) {
            Path file = scratch.file("arguments");
            Outputs.write(file, ResponseFiles.join(arguments));
            words = List.of("@" + file);
        }
        return new Processes(Path.of("."))
                .run(Stream.concat(Stream.of(compiler), words.stream()).toList());
    }

    @Override
    public void close() {
        scratch.close();
    }
}
