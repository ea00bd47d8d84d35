package dev.loopwright.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.loopwright.engine.Controls;
import dev.loopwright.engine.Engine;
import dev.loopwright.engine.PassCatalog;
import dev.loopwright.engine.Stage;
import dev.loopwright.pipeline.Optimizer;
import dev.loopwright.pipeline.config.Config;
import dev.loopwright.pipeline.config.ConfigSchema;
import dev.loopwright.pipeline.io.InputFile;
import dev.loopwright.pipeline.io.Outputs;
import dev.loopwright.pipeline.report.ClangStyle;
import dev.loopwright.pipeline.report.Expectations;
import dev.loopwright.pipeline.report.FileReport;
import dev.loopwright.pipeline.report.HtmlReport;
import dev.loopwright.pipeline.report.OptimizationRecord;
import dev.loopwright.pipeline.report.ProfileFile;
import dev.loopwright.pipeline.report.Reproducer;
import dev.loopwright.pipeline.report.Sources;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "loopwright",
        sortOptions = false,
        customSynopsis = {
            "loopwright [IN.ll] [-o OUT.ll] [--passes=a,b,c | --config FILE] [OPTION...]",
            "       loopwright (cc | report | compare | tune) --help"
        },
        description = "Restructures and vectorizes the loop nests of textual LLVM IR, without changing any result.%n",
        footer = "%nExit status: 0 done, 1 bad input or config, 2 bad usage, 3 a fault of Loopwright.")
final class OptimizeCommand implements Runnable {
    private static final Path STANDARD = Path.of("-");

    @Parameters(
            arity = "0..1",
            paramLabel = "IN.ll",
            description = "The IR to read; standard input if it is - or left out.")
    Path input = STANDARD;

    @Option(
            names = "-o",
            paramLabel = "OUT.ll",
            description = "Where to write the IR; standard output if it is - or left out.")
    Path output = STANDARD;

    @Option(
            names = "--passes",
            paramLabel = "ORDER",
            description = "The passes to run: 'a,b<flag;no-flag;option=value>'. None copies the input.")
    @Nullable
    String passes;

    @Mixin
    CommonOptions common = new CommonOptions();

    @Mixin
    MachineOptions machine = new MachineOptions();

    @Mixin
    ProfileOptions profile = new ProfileOptions();

    @Mixin
    RemarkOptions remarks = new RemarkOptions();

    @Mixin
    DebugOptions debug = new DebugOptions();

    @Option(names = "--disable-output", description = "Write no IR.")
    boolean disableOutput;

    @Option(names = "-S", description = "Accepted as in opt; the output is always text.")
    boolean text;

    @Option(names = "--print-passes", description = "List the passes and their options.")
    boolean printPasses;

    @Option(names = "--print-pipeline-passes", description = "Print the order that would run.")
    boolean printOrder;

    @Option(names = "--print-schema", description = "Print the JSON Schema of the config.")
    boolean printSchema;

    @Option(names = "--version", description = "Print the versions of Loopwright, its passes and its targets.")
    boolean printVersions;

    @Spec
    @Nullable
    CommandSpec spec;

    private final Streams streams;
    private final Supplier<Optimizer> loader;

    OptimizeCommand(Streams streams, Supplier<Optimizer> loader) {
        this.streams = streams;
        this.loader = loader;
    }

    @Override
    public void run() {
        if (passes != null && common.config != null) {
            throw misuse("--passes and --config cannot be used together");
        }
        Optimizer optimizer = loader.get();
        Config config = passes == null ? common.config(optimizer) : Config.of(optimizer.parseOrder(passes, "--passes"));
        if (printPasses) {
            streams.print(Listings.passes(optimizer));
        } else if (printVersions) {
            streams.print(Listings.versions(optimizer));
        } else if (printSchema) {
            streams.print(ConfigSchema.of(optimizer.catalog()));
        } else if (printOrder) {
            streams.print(Stage.spell(config.passes()) + "\n");
        } else {
            requireDistinctFiles();
            debug.printAfter.stream()
                    .filter(name -> !name.equals(PassCatalog.LIFT))
                    .forEach(name -> optimizer.parseOrder(name, "--print-after"));
            optimize(optimizer, config);
        }
    }

    private void optimize(Optimizer optimizer, Config config) {
        InputFile ir = input.equals(STANDARD)
                ? InputFile.read(streams.in(), "<stdin>", Optimizer.IR_LIMIT_IN_MIB)
                : InputFile.read(input, input.toString(), Optimizer.IR_LIMIT_IN_MIB);
        DebugObserver observer = new DebugObserver(debug, streams);
        ProfileFile known = ProfileOptions.read(profile.file, profile.records);
        Controls controls = common.controls()
                .on(machine.machine(this::misuse))
                .observedBy(observer)
                .with(profile.with(known, profile.or(Path.of(ProfileFile.USUAL_NAME))));
        Engine.Result result =
                optimizer.optimize(ir, config, remarks.reportFile == null ? controls : controls.describing());
        FileReport report = new FileReport(ir.name(), result.functions());

        Sources sources = new Sources(Path.of(""));
        report.remarks().stream()
                .filter(remark -> remarks.shows(remark, common.quiet))
                .forEach(remark -> streams.say(ClangStyle.inFull(remark, sources)));
        observer.printTimes();
        known.warningsFor(List.of(report), false).forEach(warning -> streams.say(warning + "\n"));
        Reproducer.of(ir, result.functions(), config, controls).ifPresent(this::saveReproducer);
        Expectations.check(config, List.of(report), warning -> streams.say(warning + "\n"));

        Map<Path, byte[]> files = new LinkedHashMap<>();
        if (remarks.recordFile != null) {
            files.put(
                    remarks.recordFile,
                    OptimizationRecord.of(
                                    ir.name(),
                                    report.remarks().stream()
                                            .filter(remarks::records)
                                            .toList())
                            .getBytes(UTF_8));
        }
        if (remarks.reportFile != null) {
            files.put(
                    remarks.reportFile,
                    HtmlReport.render(
                                    List.of(report),
                                    known.profile(),
                                    config,
                                    optimizer.versions(config),
                                    file -> sources)
                            .getBytes(UTF_8));
        }
        if (!disableOutput) {
            files.put(output, result.ir());
        }
        byte[] printed = files.remove(STANDARD);
        Outputs.writeAll(files);
        if (printed != null) {
            streams.print(printed);
        }
    }

    private void saveReproducer(byte[] contents) {
        boolean hasFolder = !output.equals(STANDARD) && !Outputs.isSpecial(output);
        Path file = hasFolder
                ? Path.of(output + ".reproducer.ll")
                : Path.of(
                        System.getProperty("java.io.tmpdir", "."),
                        "loopwright-" + UUID.randomUUID() + ".reproducer.ll");
        Outputs.write(file, contents);
        streams.say("loopwright: warning: " + Reproducer.announcement(file) + "\n");
    }

    /** No output may overwrite an input or another output. */
    private void requireDistinctFiles() {
        List<Path> used = new ArrayList<>(Stream.of(input, common.config, profile.file)
                .filter(file -> file != null && !file.equals(STANDARD))
                .toList());
        for (Path file : Arrays.asList(disableOutput ? null : output, remarks.recordFile, remarks.reportFile)) {
            if (file != null && !Outputs.isSpecial(file)) {
                if (used.stream().anyMatch(other -> Outputs.isSameFile(file, other))) {
                    throw misuse("'" + file + "' is named twice; each output needs a file of its own");
                }
                used.add(file);
            }
        }
    }

    private ParameterException misuse(String cause) {
        return new ParameterException(requireNonNull(spec).commandLine(), cause);
    }
}
