package dev.loopwright.loader;

import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** The system, C library and processor that this JVM runs on, in the index's words. */
final class Machine {
    final String system;
    final String arch;
    final CLibrary libc;

    /** Whether the processor and the system support a feature, for each that can be asked about. */
    private final Map<String, Boolean> features;

    Machine(String system, String arch, CLibrary libc, Map<String, Boolean> features) {
        this.system = system;
        this.arch = arch;
        this.libc = libc;
        this.features = features;
    }

    static String currentSystem() {
        String name = System.getProperty("os.name", "").toLowerCase(Locale.ROOT);
        return name.startsWith("windows") ? "windows" : name.startsWith("mac") ? "macos" : name;
    }

    static Machine current() {
        String system = currentSystem();
        String arch = archNamed(System.getProperty("os.arch", ""));
        return new Machine(
                system,
                arch,
                system.equals("linux") ? CLibrary.ofThisProcess() : CLibrary.UNKNOWN,
                Features.of(system, arch));
    }

    static String archNamed(String name) {
        return name.replaceFirst("^amd64$", "x86_64")
                .replaceFirst("^arm64$", "aarch64")
                .replaceFirst("^i\\d86$", "x86");
    }

    boolean has(String feature) {
        return features.getOrDefault(feature, false);
    }

    /** Not the opposite of {@link #has}: LLVM also lists features that stand for no instruction. */
    boolean lacks(String feature) {
        return !features.getOrDefault(feature, true);
    }

    @Override
    public String toString() {
        String offered = features.keySet().stream().filter(this::has).sorted().collect(Collectors.joining(" "));
        return (system + " " + arch + " " + libc).trim() + (offered.isEmpty() ? "" : ", with " + offered);
    }
}
