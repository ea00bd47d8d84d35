package dev.loopwright.maven;

import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.mock;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.maven.plugin.AbstractMojoExecutionException;
import org.apache.maven.plugin.logging.Log;

/** A project whose sources are in {@code c}, and whose library {@code k} goes to {@code classes/native}. */
final class NativeProject {
    final CompileMojo compile = new CompileMojo();
    final LinkMojo link = new LinkMojo();
    final List<String> infos = Collections.synchronizedList(new ArrayList<>());
    final List<String> warnings = Collections.synchronizedList(new ArrayList<>());

    final TuneMojo tune = new TuneMojo();
    final OptimizeMojo optimize = new OptimizeMojo();
    private final Path base;

    NativeProject(Path base) {
        this.base = base;
        Log log = mock(Log.class);
        doAnswer(call -> infos.add(call.getArgument(0).toString())).when(log).info(any(CharSequence.class));
        doAnswer(call -> warnings.add(call.getArgument(0).toString())).when(log).warn(any(CharSequence.class));
        for (LoopwrightMojo mojo : List.of(compile, optimize, link, tune)) {
            mojo.setLog(log);
            mojo.basedir = base.toFile();
            mojo.outputDirectory = base.resolve("out").toFile();
            mojo.workDirectory = base.resolve("work").toFile();
        }
        compile.sourceDirectory = base.resolve("c").toFile();
        optimize.llvmDirectory = base.resolve("none").toFile();
        optimize.config = base.resolve("loopwright.yaml").toFile();
        link.libraryName = "k";
        link.libraryDirectory = base.resolve("classes/native").toFile();
        tune.libraryName = link.libraryName;
        tune.libraryDirectory = link.libraryDirectory;
        tune.llvmDirectory = optimize.llvmDirectory;
        tune.config = optimize.config;
        tune.tunedConfig = base.resolve("tuned.yaml").toFile();
        tune.budget = "5m";
    }

    static NativeTarget target(String name, String triple, String... cpus) {
        NativeTarget target = new NativeTarget();
        target.name = name;
        target.triple = triple;
        target.cpus = List.of(cpus);
        return target;
    }

    Path write(String name, String text) throws IOException {
        Files.createDirectories(base.resolve(name).getParent());
        return Files.writeString(base.resolve(name), text);
    }

    void build(NativeTarget... targets) throws AbstractMojoExecutionException {
        infos.clear();
        warnings.clear();
        compile.targets = List.of(targets);
        link.targets = List.of(targets);
        compile.execute();
        optimize.execute();
        link.execute();
    }

    Path built(String name) {
        return link.libraryDirectory.toPath().resolve(name);
    }
}
