package dev.loopwright.maven;

import dev.loopwright.pipeline.io.InputException;
import dev.loopwright.pipeline.io.Processes;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** What the goals that run clang share. */
abstract class NativeMojo extends LoopwrightMojo {
    /** The clang to run; by default the newest on the path. */
    @Parameter(property = "loopwright.clang")
    @Nullable
    String clang;

    /** The machines to build for, by default this machine's architecture. Each may have a name, a triple, a cpu or cpus, a sysroot, flags, linkFlags, sourceIncludes and sourceExcludes. */
    @Parameter
    List<NativeTarget> targets = List.of();

    Clang findClang() {
        return Clang.find(
                Optional.ofNullable(clang), System.getenv().getOrDefault("PATH", ""), new Processes(layout().base()));
    }

    List<NativeTarget.Resolved> resolveTargets(Clang compiler) {
        List<NativeTarget.Resolved> resolved = (given(targets).isEmpty() ? List.of(new NativeTarget()) : given(targets))
                .stream()
                        .flatMap(target -> target.resolve(compiler.hostTriple()).stream())
                        .toList();
        Set<String> names = new HashSet<>();
        for (NativeTarget.Resolved target : resolved) {
            if (!names.add(target.name())) {
                throw InputException.of("two targets are named '" + target.name() + "'; give each its own <name>");
            }
        }
        return resolved;
    }

    /** A file as an argument: relative, so that outputs do not depend on the project's place, and never an option. */
    String argument(Path file) {
        String name = layout().name(file);
        return name.startsWith("-") || name.startsWith("@") ? "./" + name : name;
    }
}
