package dev.loopwright.testkit;

import static java.util.Objects.requireNonNull;

import dev.loopwright.testtools.Scratch;
import dev.loopwright.testtools.Tools;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns programs into IR, and IR into processes. */
final class Toolchain {
    private static final Scratch SUPPORT = unpack("corpus.h", "bare.h", "driver.c", "short-evl.c");
    private static final Map<Machine, List<Path>> DRIVERS = new ConcurrentHashMap<>();
    private static final Pattern TRIPLE = Pattern.compile("(?m)^target triple");

    /** The same team on every machine. Threads that spin would starve the tests beside them. */
    private static final List<String> THREADS = List.of("env", "OMP_NUM_THREADS=3", "OMP_WAIT_POLICY=passive");

    private Toolchain() {}

    private static Scratch unpack(String... names) {
        Scratch folder = new Scratch();
        Runtime.getRuntime().addShutdownHook(new Thread(folder::close));
        for (String name : names) {
            try (InputStream resource = requireNonNull(Toolchain.class.getResourceAsStream(name))) {
                Files.copy(resource, folder.file(name));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return folder;
    }

    static String emit(Program program, Machine machine, Form form) {
        if (program.isIr() && TRIPLE.matcher(program.text()).find()) {
            return program.text();
        }
        try (Scratch scratch = new Scratch()) {
            Path source = scratch.write(program.name(), program.text());
            String ir = program.isIr()
                    ? Tools.run(Tools.OPT, "-S", machine.optFlags(), source, "-o", "-")
                    : Tools.run(
                            Tools.CLANG,
                            machine.compilerFlags(),
                            form.flags(),
                            program.flags(),
                            "-w",
                            "-I" + SUPPORT.folder(),
                            "-S",
                            "-emit-llvm",
                            source,
                            "-o",
                            "-");
            // A constant string has its length in its type.
            return ir.replaceAll("(?<!c\";)" + Pattern.quote(scratch.folder() + File.separator), "");
        }
    }

    static void verify(String ir) {
        try (Scratch scratch = new Scratch()) {
            // Left to itself, the reader drops invalid debug information with a mere warning.
            Tools.run(
                    Tools.OPT,
                    "-passes=verify",
                    "-disable-upgrade-debug-info",
                    "-disable-output",
                    scratch.write("optimized.ll", ir));
        }
    }

    /** Builds once, and returns the output under each runner. */
    static List<String> run(
            String ir, Machine machine, List<String> flags, List<List<String>> runners, List<?> arguments) {
        if (machine == Machine.AVX512 && !HostCpu.HAS_AVX512) {
            // QEMU has no AVX-512 either.
            return run(
                    optimizedForAnyCpu(ir, machine, flags),
                    Machine.AVX2,
                    List.of(flags.get(0), "-Xclang", "-disable-llvm-passes"),
                    runners,
                    arguments);
        }
        try (Scratch scratch = new Scratch()) {
            Path executable = scratch.file("program" + flags.get(0));
            Tools.run(
                    Tools.CLANG,
                    machine.compilerFlags(),
                    flags,
                    "-w",
                    scratch.write("program.ll", ir),
                    DRIVERS.computeIfAbsent(machine, Toolchain::compileDriver),
                    machine.linkerFlags(),
                    "-o",
                    executable);
            return runners.stream()
                    .map(runner -> Tools.run(
                            ir.contains("@GOMP_parallel") ? THREADS : List.of(), runner, executable, arguments))
                    .toList();
        }
    }

    private static String optimizedForAnyCpu(String ir, Machine machine, List<String> flags) {
        try (Scratch scratch = new Scratch()) {
            return Tools.run(
                            Tools.CLANG,
                            machine.compilerFlags(),
                            flags,
                            "-w",
                            "-S",
                            "-emit-llvm",
                            scratch.write("program.ll", ir),
                            "-o",
                            "-")
                    .replaceAll("\"target-cpu\"=\"[^\"]*\"", "\"target-cpu\"=\"x86-64-v3\"")
                    .replaceAll("\"target-features\"=\"[^\"]*\"", "");
        }
    }

    private static final class HostCpu {
        static final boolean HAS_AVX512 = Tools.run(Tools.CLANG, "-march=native", "-dM", "-E", "-x", "c", "-")
                .contains("__AVX512VL__");
    }

    private static List<Path> compileDriver(Machine machine) {
        return (machine == Machine.RISCV || machine == Machine.RISCV32
                        ? Stream.of("driver.c", "short-evl.c")
                        : Stream.of("driver.c"))
                .map(source -> {
                    Path object = SUPPORT.file(source + "." + machine + ".o");
                    Tools.run(
                            Tools.CLANG,
                            machine.compilerFlags(),
                            "-O2",
                            "-fno-vectorize",
                            "-fno-slp-vectorize",
                            "-c",
                            SUPPORT.file(source),
                            "-o",
                            object);
                    return object;
                })
                .toList();
    }
}
