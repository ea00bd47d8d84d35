package dev.loopwright.maven;

import dev.loopwright.pipeline.io.InputException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A machine to build for, as the POM describes it. Maven sets the fields. */
public class NativeTarget {
    private static final Map<String, String> BASELINES = Map.of(
            "x86_64",
            "x86-64-v3",
            "amd64",
            "x86-64-v3",
            "aarch64",
            "armv8-a",
            "arm64",
            "armv8-a",
            "riscv64",
            "rv64gcv");

    /** The name of the target's folder; by default the triple's architecture. */
    @Nullable
    String name;

    /** By default that of the build machine. */
    @Nullable
    String triple;

    /** A CPU or an instruction set level; by default x86-64-v3, armv8-a or rv64gcv. */
    @Nullable
    String cpu;

    /** A target with its defaults filled in. */
    record Resolved(String name, String triple, String cpu) {
        List<String> flags() {
            // On x86, -march takes processors too.
            boolean level =
                    triple.matches("(x86_64|amd64|i\\d86).*") || cpu.matches("armv\\d.*|rv(32|64|[a-z]\\d\\d[us]).*");
            return List.of("--target=" + triple, (level ? "-march=" : "-mcpu=") + cpu);
        }

        String libraryFile(String library) {
            return triple.contains("windows")
                    ? library + ".dll"
                    : "lib" + library + (triple.contains("apple") ? ".dylib" : ".so");
        }

        String describe() {
            return name + " (" + triple + ", " + cpu + ")";
        }
    }

    Resolved resolve(String hostTriple) {
        String chosenTriple = Objects.requireNonNullElse(triple, hostTriple);
        String architecture = chosenTriple.split("-", -1)[0];
        String chosenName = Objects.requireNonNullElse(name, architecture);
        if (!chosenName.matches("\\w[\\w.+-]*")) {
            throw InputException.of(
                    "the target name '" + chosenName + "' names a folder, so use only letters, digits and . + - _");
        }
        String chosenCpu = cpu != null ? cpu : BASELINES.get(architecture);
        if (chosenCpu == null) {
            throw InputException.of(
                    "the target '" + chosenName + "' needs a <cpu>, since " + architecture + " has no default");
        }
        return new Resolved(chosenName, chosenTriple, chosenCpu);
    }
}
