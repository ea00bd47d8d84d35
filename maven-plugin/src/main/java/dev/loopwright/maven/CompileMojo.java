package dev.loopwright.maven;

import dev.loopwright.pipeline.io.Hashes;
import dev.loopwright.pipeline.io.InputException;
import dev.loopwright.pipeline.io.Outputs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Compiles the project's C and C++ sources to LLVM IR, for each target. */
@Mojo(name = "compile", defaultPhase = LifecyclePhase.COMPILE, threadSafe = true)
public class CompileMojo extends NativeMojo {
    static final List<String> CXX_ENDINGS = List.of(".cc", ".cpp", ".cxx");
    /** The pipeline before a link-time optimization inlines but does not vectorize, and forbids nothing for later. */
    private static final List<String> TO_IR = List.of(
            "-O2",
            "-flto=thin",
            // Otherwise a class with virtual functions gets a summary that clang cannot read back as text.
            "-Xclang",
            "-fno-lto-unit",
            "-gline-tables-only",
            "-fno-discard-value-names",
            "-fPIC",
            "-fdebug-compilation-dir=.",
            "-S",
            "-emit-llvm");

    /** The folder of the C and C++ sources. */
    @Parameter(property = "loopwright.sourceDirectory", defaultValue = "${project.basedir}/src/main/c")
    File sourceDirectory;

    /** Folders to search for headers, besides the JDK's. */
    @Parameter
    List<File> includes = List.of();

    /** Macros to define, each as NAME or NAME=VALUE. */
    @Parameter
    List<String> defines = List.of();

    /** More arguments for clang, one word each. */
    @Parameter
    List<String> flags = List.of();

    private record Job(Path source, NativeTarget.Resolved target, Path output) {}

    @Override
    void run() {
        Path folder = sourceDirectory.toPath();
        List<Path> sources = Layout.filesIn(
                folder, Stream.concat(Stream.of(".c"), CXX_ENDINGS.stream()).toList());
        Ledger ledger = layout().ledger("compile");
        if (sources.isEmpty()) {
            ledger.keepOnly(List.of());
            getLog().info("No sources in " + layout().name(folder));
            return;
        }
        Clang compiler = findClang();
        List<Job> jobs = new ArrayList<>();
        for (NativeTarget.Resolved target : resolveTargets(compiler)) {
            getLog().info("clang " + compiler.version() + " for " + target.describe());
            sources.forEach(source -> jobs.add(new Job(
                    source,
                    target,
                    layout().compiled().resolve(target.name()).resolve(folder.relativize(source) + ".ll"))));
        }
        ledger.keepOnly(jobs.stream().map(job -> layout().name(job.output)).toList());
        Jobs.run(
                jobs,
                job -> ledger.run(
                        layout().name(job.output), compiler.version() + arguments(job), () -> compile(job, compiler)),
                "Compiled",
                getLog());
    }

    private List<String> arguments(Job job) {
        List<String> arguments = new ArrayList<>(job.target.flags());
        arguments.addAll(TO_IR);
        given(includes).forEach(include -> arguments.add("-I" + layout().name(include.toPath())));
        Path jni = Path.of(System.getProperty("java.home", ""), "include");
        Layout.filesIn(jni, List.of("jni.h", "jni_md.h"))
                .forEach(header -> arguments.addAll(List.of("-isystem", String.valueOf(header.getParent()))));
        given(defines).forEach(define -> arguments.add("-D" + define));
        arguments.addAll(given(flags));
        arguments.add(argument(job.source));
        return arguments;
    }

    private Ledger.Done compile(Job job, Clang compiler) {
        String before = Hashes.ofFile(job.source);
        try (Outputs.Draft ir = Outputs.Draft.of(job.output);
                Outputs.Draft rule = Outputs.Draft.of(job.output.resolveSibling(job.output.getFileName() + ".d"))) {
            List<String> arguments = new ArrayList<>(arguments(job));
            arguments.addAll(List.of("-MD", "-MT", "ir", "-MF", argument(rule.path()), "-o", argument(ir.path())));
            compiler.run(arguments, getLog());
            Map<Path, String> inputs = new HashMap<>(Ledger.hashes(prerequisites(Files.readString(rule.path())).stream()
                    .map(layout().base()::resolve)
                    .toList()));
            inputs.put(job.source, before);
            ir.publish();
            return new Ledger.Done(inputs, List.of(job.output), Optional.empty());
        } catch (IOException e) {
            throw InputException.cannot("list the headers of", job.source, e);
        }
    }

    /** The files of a rule in make's syntax. */
    static List<String> prerequisites(String rule) {
        return Pattern.compile("(?<!\\\\)\\s+")
                .splitAsStream(rule.replaceAll("\\\\\\R", " "))
                .skip(1)
                .map(word -> word.replaceAll("\\\\([ #])", "$1").replace("$$", "$"))
                .toList();
    }
}
