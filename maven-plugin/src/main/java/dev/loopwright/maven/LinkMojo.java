package dev.loopwright.maven;

import static java.util.stream.Collectors.joining;

import dev.loopwright.pipeline.OpenMp;
import dev.loopwright.pipeline.io.Folders;
import dev.loopwright.pipeline.io.InputException;
import dev.loopwright.pipeline.io.InputFile;
import dev.loopwright.pipeline.io.Outputs;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Links the optimized IR of the C sources into one shared library for each target, among the project's classes. */
@Mojo(name = "link", defaultPhase = LifecyclePhase.GENERATE_TEST_SOURCES, threadSafe = true)
public class LinkMojo extends NativeMojo {
    private static final List<String> COMPILED = List.of(".ll", ".o");

    /** The library's name, without prefix and extension. */
    @Parameter(property = "loopwright.libraryName", defaultValue = "${project.artifactId}")
    String libraryName;

    /** Where each target gets a folder with its library. */
    @Parameter(property = "loopwright.libraryDirectory", defaultValue = "${project.build.outputDirectory}/native")
    File libraryDirectory;

    /** More arguments for clang, one word each, such as libraries to link. */
    @Parameter
    List<String> linkFlags = List.of();

    /** The only symbols that the library shows, such as Java_*; by default all. */
    @Parameter
    List<String> exports = List.of();

    /** Leaves out the symbol table and the line tables. */
    @Parameter(property = "loopwright.strip", defaultValue = "false")
    boolean strip;

    /** Makes a symbol that nothing defines an error, rather than a warning. */
    @Parameter(property = "loopwright.failOnUndefinedSymbols", defaultValue = "false")
    boolean failOnUndefinedSymbols;

    /** @param workshop where the linker writes, under the library's own name, which some formats record */
    private record Job(
            NativeTarget.Resolved target,
            List<Path> inputs,
            IrFacts facts,
            Path workshop,
            Path library,
            List<String> threadFlags) {
        Path made() {
            return workshop.resolve(library.getFileName());
        }

        Path exportsFile() {
            return workshop.resolve("exports.def");
        }

        Path linkersWords() {
            return workshop.resolve("output.txt");
        }
    }

    @Override
    void run() {
        Ledger ledger = layout().ledger("link");
        LibraryIndex index = new LibraryIndex(libraryDirectory.toPath(), libraryName);
        if (Folders.filesIn(layout().compiled(), COMPILED).isEmpty()) {
            ledger.keepOnly(List.of());
            index.update(List.of());
            getLog().info("Nothing to link: the compile goal made no IR");
            return;
        }
        Clang compiler = findClang();
        List<Job> jobs = resolveTargets(compiler).stream()
                .map(target -> jobFor(target, this::optimized, compiler))
                .toList();
        ledger.keepOnly(jobs.stream().map(job -> layout().name(job.library)).toList());
        Jobs.run(
                jobs,
                job -> ledger.run(
                        layout().name(job.library),
                        compiler.version() + arguments(job, compiler) + exports + failOnUndefinedSymbols,
                        () -> link(job, compiler)),
                "Linked",
                getLog());
        index.update(jobs.stream().map(this::announce).toList());
        warnOfRounding(jobs);
    }

    /**
     * Links other forms of the project's IR, for the targets that this machine could run.
     *
     * @return each new library, in {@code workshop}, by the place where the project's own lies
     */
    Map<Path, Path> linkTrial(UnaryOperator<Path> formOf, Path workshop) {
        if (Folders.filesIn(layout().compiled(), COMPILED).isEmpty()) {
            return Map.of();
        }
        Clang compiler = findClang();
        NativeTarget.Resolved host = new NativeTarget.Resolved("", compiler.hostTriple(), "", new NativeTarget());
        Map<Path, Path> libraries = new LinkedHashMap<>();
        for (NativeTarget.Resolved target : resolveTargets(compiler)) {
            if (target.architecture().equals(host.architecture()) && target.platform() == host.platform()) {
                Job usual = jobFor(target, formOf, compiler);
                Job trial = new Job(
                        target,
                        usual.inputs,
                        usual.facts,
                        workshop.resolve(target.name()),
                        usual.library,
                        usual.threadFlags);
                build(trial, compiler);
                libraries.put(trial.library, trial.made());
            }
        }
        return libraries;
    }

    private Path optimized(Path compiled) {
        return layout().optimizedCompiled().resolve(layout().compiled().relativize(compiled));
    }

    private Job jobFor(NativeTarget.Resolved target, UnaryOperator<Path> formOf, Clang compiler) {
        List<Path> compiled = Folders.filesIn(layout().compiled().resolve(target.name()), COMPILED);
        List<Path> inputs = compiled.stream()
                .map(file -> isIr(file) ? formOf.apply(file) : file)
                .toList();
        if (inputs.isEmpty() || !inputs.stream().allMatch(Files::isRegularFile)) {
            throw InputException.of("there is no optimized IR for the target '" + target.name()
                    + "'; run the goals compile and optimize first, with the same <targets>");
        }
        return new Job(
                target,
                inputs,
                IrFacts.of(compiled.stream().filter(LinkMojo::isIr).toList()),
                layout().work().resolve("link").resolve(target.name()),
                libraryDirectory
                        .toPath()
                        .resolve(target.name())
                        .resolve(target.platform().libraryFile(libraryName)),
                inputs.stream().anyMatch(OpenMp::isNeededBy) ? threadFlags(target, compiler) : List.of());
    }

    private List<String> threadFlags(NativeTarget.Resolved target, Clang compiler) {
        List<String> own = Stream.of(target.flags(), ownFlags(target), inheritedFlags(target))
                .flatMap(List::stream)
                .toList();
        return OpenMp.flags(
                own,
                question -> compiler.run(
                        Stream.concat(own.stream(), Stream.of("-Qunused-arguments", question))
                                .toList(),
                        getLog()));
    }

    private List<String> ownFlags(NativeTarget.Resolved target) {
        return Stream.concat(given(linkFlags).stream(), given(target.settings().linkFlags).stream())
                .toList();
    }

    private List<String> inheritedFlags(NativeTarget.Resolved target) {
        Path inherited = layout().inheritedLinkFlags(target.name());
        return Files.exists(inherited)
                ? InputFile.textOf(inherited, StandardCharsets.UTF_8).lines().toList()
                : List.of();
    }

    private static boolean isIr(Path file) {
        return file.toString().endsWith(".ll");
    }

    private List<String> arguments(Job job, Clang compiler) {
        Platform platform = job.target.platform();
        List<String> own = ownFlags(job.target);
        List<String> arguments = new ArrayList<>();
        if (job.inputs.stream()
                .anyMatch(input ->
                        Language.of(input.toString().replaceFirst("\\.ll$", "")).equals(Optional.of(Language.CXX)))) {
            arguments.add("--driver-mode=g++");
        }
        arguments.addAll(job.target.flags());
        arguments.add("-O3");
        arguments.addAll(platform.linkFlags(platform.libraryFile(libraryName)));
        if (!job.target.triple().equals(compiler.hostTriple())) {
            // The machine's own linker knows only its own architecture.
            arguments.add("-fuse-ld=lld");
        }
        arguments.addAll(UndefinedSymbols.flags(platform, own));
        arguments.addAll(strip ? platform.stripFlags() : List.of());
        exportsOf(job).ifPresent(list -> arguments.addAll(list.flags(argument(job.exportsFile()))));
        arguments.addAll(inheritedFlags(job.target));
        job.inputs.forEach(input -> arguments.add(argument(input)));
        arguments.addAll(own);
        if (platform == Platform.ELF) {
            arguments.addAll(job.threadFlags.isEmpty() ? List.of("-lm") : job.threadFlags);
        }
        arguments.addAll(List.of("-o", argument(job.made())));
        return arguments;
    }

    private Optional<Exports> exportsOf(Job job) {
        return Optional.of(given(exports).stream().map(String::strip).toList())
                .filter(patterns -> !patterns.isEmpty())
                .map(patterns -> new Exports(patterns, job.target.platform()));
    }

    private String build(Job job, Clang compiler) {
        Outputs.write(
                job.exportsFile(),
                exportsOf(job).map(list -> list.file(job.facts.defined())).orElse(""));
        return compiler.run(arguments(job, compiler), getLog());
    }

    private Ledger.Done link(Job job, Clang compiler) {
        Map<Path, String> inputs = Ledger.hashes(job.inputs);
        // Whatever lies in this folder goes into the jar.
        Outputs.deleteDrafts(libraryDirectory.toPath().resolve(job.target.name()));
        String output = build(job, compiler);
        UndefinedSymbols said = UndefinedSymbols.in(output);
        said.otherLines().forEach(getLog()::warn);
        if (failOnUndefinedSymbols && said.complaint().isPresent()) {
            throw InputException.in(layout().name(job.library), said.complaint().get());
        }
        Outputs.write(job.linkersWords(), output);
        Outputs.copy(job.made(), job.library);
        return new Ledger.Done(inputs, List.of(job.library, job.linkersWords()), Optional.empty());
    }

    /** Also for a library that was up to date, since the last build is the one that a release is made from. */
    private LibraryIndex.Entry announce(Job job) {
        String name = layout().name(job.library);
        Optional<String> glibc = LibraryIndex.glibcOf(job.library);
        if (job.target.triple().contains("linux-gnu")) {
            getLog().info(name + " needs "
                    + glibc.map(version -> "glibc " + version + " or later").orElse("no particular version of glibc"));
        }
        if (job.threadFlags.contains("-lgomp")) {
            getLog().info(name + " is " + OpenMp.ADDED + "; it needs libgomp.so.1 where it runs");
        }
        UndefinedSymbols.in(InputFile.textOf(job.linkersWords(), StandardCharsets.UTF_8))
                .complaint()
                .ifPresent(complaint -> getLog().warn(name + ": " + complaint));
        return new LibraryIndex.Entry(job.target, job.facts.features(), glibc);
    }

    private void warnOfRounding(List<Job> jobs) {
        List<Job> fusing = jobs.stream()
                .filter(job -> job.facts.mayFuse() && job.facts.fuses(job.target.architecture()))
                .toList();
        if (!fusing.isEmpty() && fusing.size() < jobs.size()) {
            getLog().warn("Results can differ between the targets, since only some round a*b + c once, with FMA: "
                    + fusing.stream().map(job -> job.target.name()).collect(joining(", "))
                    + ". <sameBits>true</sameBits> makes all of them round twice.");
        }
    }
}
