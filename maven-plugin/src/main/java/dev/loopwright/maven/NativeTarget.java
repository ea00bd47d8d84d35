package dev.loopwright.maven;

import static dev.loopwright.maven.LoopwrightMojo.given;

import dev.loopwright.pipeline.io.InputException;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A machine to build for, as the POM describes it. Maven sets the fields. */
public class NativeTarget {
    private static final Map<String, String> BASELINES =
            Map.of("x86_64", "x86-64-v3", "aarch64", "armv8-a", "riscv64", "rv64gcv");

    /** The name of the target's folder; by default the triple's architecture. */
    @Nullable
    String name;

    /** By default that of the build machine. */
    @Nullable
    String triple;

    /** A CPU or an instruction set level; by default x86-64-v3, armv8-a or rv64gcv. */
    @Nullable
    String cpu;

    /** Several of them. Each gets a folder that is named after it, behind the target's name if it has one. */
    List<String> cpus = List.of();

    /** The root of the headers and libraries of the target's system. */
    @Nullable
    File sysroot;

    /** These four are added to the goals' parameters of the same names. */
    List<String> flags = List.of();

    List<String> linkFlags = List.of();
    List<String> sourceIncludes = List.of();
    List<String> sourceExcludes = List.of();

    /** A target for one CPU, with its defaults filled in. */
    record Resolved(String name, String triple, String cpu, NativeTarget settings) {
        /** For compiling and linking alike. */
        List<String> flags() {
            // On x86, -march takes processors too.
            boolean level = architecture().startsWith("x86") || cpu.matches("armv\\d.*|rv(32|64|[a-z]\\d\\d[us]).*");
            List<String> flags = new ArrayList<>(List.of("--target=" + triple, (level ? "-march=" : "-mcpu=") + cpu));
            if (settings.sysroot != null) {
                flags.add("--sysroot=" + settings.sysroot);
            }
            flags.addAll(platform().codeFlags());
            return flags;
        }

        Platform platform() {
            return Platform.of(triple);
        }

        String architecture() {
            return architectureOf(triple);
        }

        String describe() {
            return name + " (" + triple + ", " + cpu + ")";
        }
    }

    List<Resolved> resolve(String hostTriple) {
        String chosenTriple = Objects.requireNonNullElse(triple, hostTriple);
        String chosenName = Objects.requireNonNullElse(name, chosenTriple.split("-", -1)[0]);
        if (sysroot != null && !sysroot.isDirectory()) {
            throw InputException.in(
                    sysroot.toString(), "the <sysroot> of the target '" + chosenName + "' is no folder");
        }
        if (!given(cpus).isEmpty()) {
            if (cpu != null) {
                throw InputException.of("the target '" + chosenName + "' has both <cpu> and <cpus>; keep one");
            }
            return given(cpus).stream()
                    .map(String::strip)
                    .map(level -> resolved((name == null ? "" : name + "-") + level, chosenTriple, level))
                    .toList();
        }
        String architecture = architectureOf(chosenTriple);
        String chosenCpu = cpu != null ? cpu : BASELINES.get(architecture);
        if (chosenCpu == null) {
            throw InputException.of(
                    "the target '" + chosenName + "' needs a <cpu>, since " + architecture + " has no default");
        }
        return List.of(resolved(chosenName, chosenTriple, chosenCpu));
    }

    private Resolved resolved(String folder, String chosenTriple, String chosenCpu) {
        if (!folder.matches("\\w[\\w.+-]*")) {
            throw InputException.of(
                    "the target name '" + folder + "' names a folder, so use only letters, digits and . + - _");
        }
        return new Resolved(folder, chosenTriple, chosenCpu, this);
    }

    /** As the loader calls it, which is Java's name where that is unique. */
    private static String architectureOf(String triple) {
        return triple.split("-", -1)[0]
                .replaceFirst("^amd64$", "x86_64")
                .replaceFirst("^arm64$", "aarch64")
                .replaceFirst("^i\\d86$", "x86")
                .replaceFirst("^armv\\d.*", "arm")
                .replaceFirst("^powerpc", "ppc");
    }
}
