package dev.loopwright.cli;

import dev.loopwright.engine.profile.Measurement;
import dev.loopwright.engine.profile.Profile;
import dev.loopwright.pipeline.Optimizer;
import dev.loopwright.pipeline.config.Config;
import dev.loopwright.pipeline.io.Folders;
import dev.loopwright.pipeline.io.Hashes;
import dev.loopwright.pipeline.io.InputException;
import dev.loopwright.pipeline.io.Outputs;
import dev.loopwright.pipeline.report.Expectations;
import dev.loopwright.pipeline.report.FileReport;
import dev.loopwright.pipeline.report.Highlights;
import dev.loopwright.pipeline.report.HtmlReport;
import dev.loopwright.pipeline.report.PlainText;
import dev.loopwright.pipeline.report.ProfileFile;
import dev.loopwright.pipeline.report.Sources;
import dev.loopwright.pipeline.report.Tally;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "loopwright report",
        sortOptions = false,
        description =
                "Joins the remarks that 'loopwright cc' left under a folder into one page, and checks the expectations"
                        + " of each config that it used.%n")
final class ReportCommand implements Runnable {
    @Parameters(paramLabel = "FOLDER", description = "The folder of the build.")
    Path folder = Path.of("");

    @Option(
            names = "-o",
            paramLabel = "FILE",
            description = "Where to write the page; by default FOLDER/loopwright-report.html.")
    @Nullable
    Path page;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Print this help.")
    boolean help;

    private final Streams streams;
    private final Supplier<Optimizer> loader;

    /** The sources that one config was used for. */
    private record Group(Config config, List<FileReport> reports) {}

    ReportCommand(Streams streams, Supplier<Optimizer> loader) {
        this.streams = streams;
        this.loader = loader;
    }

    @Override
    public void run() {
        Optimizer optimizer = loader.get();
        Map<Optional<String>, Group> groups = new LinkedHashMap<>();
        Map<String, Sources> byDirectory = new HashMap<>();
        IdentityHashMap<FileReport, Sources> lines = new IdentityHashMap<>();
        List<FileReport> all = new ArrayList<>();
        List<String> outdated = new ArrayList<>();
        Map<String, List<FileReport>> byProfile = new LinkedHashMap<>();
        for (CompileRecord record : currentRecords()) {
            for (CompileRecord.Source source : record.sources()) {
                Group group = groups.computeIfAbsent(
                        source.config(),
                        file -> new Group(
                                file.map(name -> optimizer.readConfig(Path.of(name), name))
                                        .orElseGet(optimizer::defaultConfig),
                                new ArrayList<>()));
                group.reports.add(source.report());
                all.add(source.report());
                byProfile
                        .computeIfAbsent(source.profile(), unused -> new ArrayList<>())
                        .add(source.report());
                lines.put(
                        source.report(),
                        byDirectory.computeIfAbsent(record.directory(), name -> new Sources(Path.of(name))));
                if (!group.config.fingerprint().equals(source.fingerprint())) {
                    outdated.add(source.report().file());
                }
            }
        }
        if (!outdated.isEmpty()) {
            streams.say(PlainText.line("loopwright: warning: the config has changed since "
                            + PlainText.count(outdated.size(), "source") + " last went through it, such as "
                            + outdated.get(0) + "; clean and build again")
                    + "\n");
        }
        Profile profile = joined(byProfile);
        Config main = Collections.max(groups.values(), Comparator.comparing(group -> group.reports.size())).config;
        Path file = Objects.requireNonNullElse(page, folder.resolve("loopwright-report.html"));
        Outputs.write(
                file,
                HtmlReport.render(
                        all,
                        profile,
                        main,
                        optimizer.versions(main),
                        report -> Objects.requireNonNull(lines.get(report))));
        Highlights.of(all, profile).forEach(line -> streams.print(line + "\n"));
        streams.print(Tally.headline(all) + "; see " + file + "\n");
        check(List.copyOf(groups.values()));
    }

    /** Runs may have added to them since the build. */
    private Profile joined(Map<String, List<FileReport>> byProfile) {
        List<Measurement> all = new ArrayList<>();
        byProfile.forEach((name, reports) -> {
            ProfileFile file = ProfileFile.read(Path.of(name), name);
            file.warningsFor(reports, true).forEach(warning -> streams.say(warning + "\n"));
            all.addAll(file.profile().nests().values());
        });
        return Profile.of(all);
    }

    private void check(List<Group> groups) {
        List<String> unmet = new ArrayList<>();
        for (Group group : groups) {
            try {
                Expectations.check(group.config, group.reports, warning -> streams.say(warning + "\n"));
            } catch (InputException e) {
                unmet.add(e.getMessage());
            }
        }
        if (!unmet.isEmpty()) {
            throw InputException.all(unmet);
        }
    }

    /** No build tool knows of the records, so one may outlive its output. */
    private List<CompileRecord> currentRecords() {
        List<CompileRecord> current = new ArrayList<>();
        if (!Files.isDirectory(folder)) {
            throw InputException.in(folder.toString(), "there is no such folder");
        }
        List<Path> files = Folders.filesIn(folder, List.of(CompileRecord.ENDING));
        for (Path file : files) {
            Path output =
                    Path.of(file.toString().substring(0, file.toString().length() - CompileRecord.ENDING.length()));
            if (Files.isRegularFile(output)) {
                Optional.of(CompileRecord.read(file))
                        .filter(record -> !record.sources().isEmpty()
                                && record.outputHash().equals(Hashes.ofFile(output)))
                        .ifPresent(current::add);
            }
        }
        if (current.size() < files.size()) {
            streams.say("loopwright: note: left out the remarks on "
                    + PlainText.count(files.size() - current.size(), "output")
                    + " that something else has since deleted or changed\n");
        }
        if (current.isEmpty()) {
            throw InputException.in(
                    folder.toString(),
                    "there are no remarks here; build through 'loopwright cc' with clang 15 or"
                            + " later and -O1 or more. LOOPWRIGHT_VERBOSE=1 shows why a call is passed through");
        }
        return current;
    }
}
