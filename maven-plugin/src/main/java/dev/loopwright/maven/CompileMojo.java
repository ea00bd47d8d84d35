package dev.loopwright.maven;

import dev.loopwright.pipeline.IrFlags;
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

/** Compiles the project's C and C++ sources to LLVM IR, and its assembly to objects, for each target. */
@Mojo(name = "compile", defaultPhase = LifecyclePhase.COMPILE, threadSafe = true)
public class CompileMojo extends NativeMojo {

    /** The flags that choose a runtime library or an ABI. */
    private static final Pattern FOR_THE_LINK_TOO = Pattern.compile(
            "-fopenmp(=.*)?|-pthread|-(stdlib|mabi|mmacosx?-version-min|-sysroot|-gcc-toolchain|-gcc-install-dir)=.*");

    /** The folder of the C and C++ sources. */
    @Parameter(property = "loopwright.sourceDirectory", defaultValue = "${project.basedir}/src/main/c")
    File sourceDirectory;

    /** More folders of sources. */
    @Parameter
    List<File> sourceDirectories = List.of();

    /** Patterns for the sources to build, relative to their folder; by default all C and C++, and no assembly. */
    @Parameter
    List<String> sourceIncludes = List.of();

    /** Patterns for the sources to leave out. */
    @Parameter
    List<String> sourceExcludes = List.of();

    /** Folders to search for headers, besides the JDK's. */
    @Parameter
    List<File> includes = List.of();

    /** Macros to define, each as NAME or NAME=VALUE. */
    @Parameter
    List<String> defines = List.of();

    /** More arguments for clang, one word each. A -std= goes only to its own language. */
    @Parameter
    List<String> flags = List.of();

    /** More arguments for C sources. */
    @Parameter
    List<String> cFlags = List.of();

    /** More arguments for C++ sources. */
    @Parameter
    List<String> cxxFlags = List.of();

    /** More arguments for assembly sources. */
    @Parameter
    List<String> asmFlags = List.of();

    /** Rounds each product before it is added, so that targets with and without FMA give the same bits. */
    @Parameter(property = "loopwright.sameBits", defaultValue = "false")
    boolean sameBits;

    private record Job(Path source, NativeTarget.Resolved target, List<String> arguments, Path output) {}

    @Override
    void run() {
        SourceSet sources = SourceSet.in(folders(), sourceIncludes, sourceExcludes, layout());
        Ledger ledger = layout().ledger("compile");
        if (sources.all().isEmpty()) {
            ledger.keepOnly(List.of());
            getLog().info("No sources in " + layout().name(sourceDirectory.toPath()));
            return;
        }
        Clang compiler = findClang();
        List<Job> jobs = new ArrayList<>();
        for (NativeTarget.Resolved target : resolveTargets(compiler)) {
            getLog().info("clang " + compiler.version() + " for " + target.describe());
            jobs.addAll(jobsFor(target, sources.of(target.settings()), compiler));
        }
        if (given(sourceIncludes).isEmpty()
                && sources.all().stream().anyMatch(source -> source.language() == Language.ASSEMBLY)
                && jobs.stream().noneMatch(job -> job.output.toString().endsWith(".o"))) {
            getLog().info("Assembly files are left out until a pattern in <sourceIncludes> names them");
        }
        ledger.keepOnly(jobs.stream().map(job -> layout().name(job.output)).toList());
        Jobs.run(
                jobs,
                job -> ledger.run(
                        layout().name(job.output), compiler.version() + job.arguments, () -> compile(job, compiler)),
                "Compiled",
                getLog());
    }

    private List<Path> folders() {
        for (File folder : given(sourceDirectories)) {
            if (!folder.isDirectory()) {
                throw InputException.in(
                        layout().name(folder.toPath()), "this entry of <sourceDirectories> is no folder");
            }
        }
        return Stream.concat(Stream.of(sourceDirectory), given(sourceDirectories).stream())
                .map(File::toPath)
                .toList();
    }

    private List<Job> jobsFor(NativeTarget.Resolved target, List<SourceSet.Source> sources, Clang compiler) {
        List<Path> jni = Headers.jniFolders(target.platform(), Platform.of(compiler.hostTriple()), layout());
        List<Job> jobs = sources.stream()
                .map(source -> new Job(
                        source.file(),
                        target,
                        arguments(source, target, jni),
                        layout().compiled()
                                .resolve(target.name())
                                .resolve(source.output() + (source.language() == Language.ASSEMBLY ? ".o" : ".ll"))))
                .toList();
        Outputs.write(
                layout().inheritedLinkFlags(target.name()),
                String.join(
                        "\n",
                        sources.stream()
                                .flatMap(source -> usersFlags(source.language(), target).stream())
                                .filter(FOR_THE_LINK_TOO.asMatchPredicate())
                                .distinct()
                                .toList()));
        return jobs;
    }

    private List<String> arguments(SourceSet.Source source, NativeTarget.Resolved target, List<Path> jni) {
        List<String> arguments = new ArrayList<>(target.flags());
        if (source.language() != Language.ASSEMBLY) {
            arguments.addAll(List.of("-O2", "-gline-tables-only", "-fdebug-compilation-dir=."));
            arguments.addAll(IrFlags.TO_IR);
        } else {
            arguments.addAll(List.of("-c", "-Qunused-arguments"));
            if (target.platform() == Platform.ELF) {
                // A library with an executable stack would cost the JVM its guard pages.
                arguments.add("-Wa,--noexecstack");
            }
        }
        given(includes).forEach(include -> arguments.add("-I" + layout().name(include.toPath())));
        jni.forEach(folder -> arguments.addAll(List.of("-isystem", argument(folder))));
        given(defines).forEach(define -> arguments.add("-D" + define));
        arguments.addAll(usersFlags(source.language(), target));
        if (source.language() != Language.ASSEMBLY) {
            arguments.addAll(IrFlags.forNames(arguments));
        }
        if (sameBits) {
            arguments.add("-ffp-contract=off");
        }
        arguments.add(argument(source.file()));
        return arguments;
    }

    private List<String> usersFlags(Language language, NativeTarget.Resolved target) {
        List<String> own = switch (language) {
            case C -> cFlags;
            case CXX -> cxxFlags;
            case ASSEMBLY -> asmFlags;
        };
        return Stream.of(flags, own, target.settings().flags)
                .flatMap(list -> given(list).stream())
                .filter(flag -> language.takes(flag) || own.contains(flag))
                .toList();
    }

    private Ledger.Done compile(Job job, Clang compiler) {
        String before = Hashes.ofFile(job.source);
        try (Outputs.Draft made = Outputs.Draft.of(job.output);
                Outputs.Draft rule = Outputs.Draft.of(job.output.resolveSibling(job.output.getFileName() + ".d"))) {
            List<String> arguments = new ArrayList<>(job.arguments);
            arguments.addAll(List.of("-MD", "-MT", "ir", "-MF", argument(rule.path()), "-o", argument(made.path())));
            compiler.run(arguments, getLog()).lines().forEach(getLog()::warn);
            // Assembly that is not preprocessed gets no rule.
            List<String> read = Files.exists(rule.path()) ? prerequisites(Files.readString(rule.path())) : List.of();
            Map<Path, String> inputs = new HashMap<>(
                    Ledger.hashes(read.stream().map(layout().base()::resolve).toList()));
            inputs.put(job.source, before);
            made.publish();
            return new Ledger.Done(inputs, List.of(job.output), Optional.empty());
        } catch (IOException e) {
            throw InputException.cannot("list the headers of", job.source, e);
        } catch (InputException e) {
            throw Headers.withRemedy(e, job.target);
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
