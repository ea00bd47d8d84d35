package dev.loopwright.maven;

import dev.loopwright.pipeline.io.InputException;
import dev.loopwright.pipeline.io.Outputs;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Links the optimized IR of the C sources into one shared library for each target, among the project's classes. */
@Mojo(name = "link", defaultPhase = LifecyclePhase.GENERATE_TEST_SOURCES, threadSafe = true)
public class LinkMojo extends NativeMojo {
    /** The library's name, without prefix and extension. */
    @Parameter(property = "loopwright.libraryName", defaultValue = "${project.artifactId}")
    String libraryName;

    /** Where each target gets a folder with its library. */
    @Parameter(property = "loopwright.libraryDirectory", defaultValue = "${project.build.outputDirectory}/native")
    File libraryDirectory;

    /** More arguments for clang, one word each, such as libraries to link. */
    @Parameter
    List<String> linkFlags = List.of();

    private record Job(NativeTarget.Resolved target, List<Path> inputs, Path library) {}

    @Override
    void run() {
        Ledger ledger = layout().ledger("link");
        if (Layout.filesIn(layout().compiled(), List.of(".ll")).isEmpty()) {
            ledger.keepOnly(List.of());
            getLog().info("Nothing to link: the compile goal made no IR");
            return;
        }
        Clang compiler = findClang();
        List<Job> jobs = resolveTargets(compiler).stream()
                .map(target -> new Job(
                        target,
                        inputsOf(target),
                        libraryDirectory.toPath().resolve(target.name()).resolve(target.libraryFile(libraryName))))
                .toList();
        ledger.keepOnly(jobs.stream().map(job -> layout().name(job.library)).toList());
        Jobs.run(
                jobs,
                job -> ledger.run(
                        layout().name(job.library),
                        compiler.version() + arguments(job, compiler),
                        () -> link(job, compiler)),
                "Linked",
                getLog());
    }

    private List<Path> inputsOf(NativeTarget.Resolved target) {
        List<Path> inputs = Layout.filesIn(layout().compiled().resolve(target.name()), List.of(".ll")).stream()
                .map(compiled ->
                        layout().optimizedCompiled().resolve(layout().compiled().relativize(compiled)))
                .toList();
        if (inputs.isEmpty() || !inputs.stream().allMatch(Files::isRegularFile)) {
            throw InputException.of("there is no optimized IR for the target '" + target.name()
                    + "'; run the goals compile and optimize first, with the same <targets>");
        }
        return inputs;
    }

    private List<String> arguments(Job job, Clang compiler) {
        List<String> arguments = new ArrayList<>();
        if (job.inputs.stream()
                .anyMatch(input -> CompileMojo.CXX_ENDINGS.stream()
                        .anyMatch(ending -> input.toString().endsWith(ending + ".ll")))) {
            arguments.add("--driver-mode=g++");
        }
        arguments.addAll(job.target.flags());
        arguments.addAll(List.of("-O3", "-shared", "-fPIC"));
        if (!job.target.triple().equals(compiler.hostTriple())) {
            // The machine's own linker knows only its own architecture.
            arguments.add("-fuse-ld=lld");
        }
        job.inputs.forEach(input -> arguments.add(argument(input)));
        arguments.addAll(given(linkFlags));
        if (!job.target.triple().contains("windows")) {
            arguments.add("-lm");
        }
        return arguments;
    }

    private Ledger.Done link(Job job, Clang compiler) {
        Map<Path, String> inputs = Ledger.hashes(job.inputs);
        // Whatever lies in this folder goes into the jar.
        Outputs.deleteDrafts(libraryDirectory.toPath().resolve(job.target.name()));
        try (Outputs.Draft library = Outputs.Draft.of(job.library)) {
            compiler.run(
                    Stream.concat(arguments(job, compiler).stream(), Stream.of("-o", argument(library.path())))
                            .toList(),
                    getLog());
            library.publish();
        }
        return new Ledger.Done(inputs, List.of(job.library), Optional.empty());
    }
}
