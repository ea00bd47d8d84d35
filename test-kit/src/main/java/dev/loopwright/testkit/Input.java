package dev.loopwright.testkit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A program as IR for one machine. Optimize it in many ways, and its own results are still computed only once. */
public final class Input {
    private final Program program;
    private final Machine machine;
    private final String ir;
    private final Map<String, Execution> checked = new HashMap<>();
    private @Nullable List<String> expected;

    Input(Program program, Machine machine, String ir) {
        this.program = program;
        this.machine = machine;
        this.ir = ir;
    }

    public Program program() {
        return program;
    }

    public String ir() {
        return ir;
    }

    /**
     * Has LLVM verify another version of this IR, builds it at {@code -O0} and {@code -O3}, and runs it.
     *
     * @throws AssertionError unless every build computes the same bits as this IR does at {@code -O0}
     */
    public synchronized Execution assertSameResults(String optimized) {
        return optimized.equals(ir) ? Execution.NOTHING : checked.computeIfAbsent(optimized, this::check);
    }

    private Execution check(String optimized) {
        Toolchain.verify(optimized);
        // -O0 runs the IR as it is written. -O3 also acts on each flag or annotation that no longer holds.
        ArmCounters counters = new ArmCounters(optimized);
        Execution execution = counters.read(compare("-O0", counters.instrumented(), List.of("-O0")));
        compareAtO3(optimized);
        ShortEvl.rewrite(optimized).ifPresent(text -> compare("short-EVL", text, List.of("-O1")));
        return execution;
    }

    /** Whether LLVM on its own changes this program's results at {@code -O3}. */
    public boolean isMiscompiledByLlvm() {
        expected();
        try {
            compareAtO3(ir);
            return false;
        } catch (AssertionError differs) {
            return true;
        }
    }

    /** Off x86, LLVM's vectorizer would split the fused sums of untouched loops, and so round them differently. */
    private void compareAtO3(String text) {
        compare(
                "-O3",
                text,
                switch (machine) {
                    case RISCV, RISCV32 -> List.of("-O3", "-fno-vectorize", "-fno-slp-vectorize");
                    case AARCH64, ARMV7, I386 -> List.of("-O3", "-fno-vectorize");
                    case HOST, AVX2, AVX512 -> List.of("-O3");
                });
    }

    /** Returns what the first run printed. */
    private String compare(String build, String text, List<String> flags) {
        List<String> wanted = expected();
        List<Object> arguments = new ArrayList<>(program.sizes());
        if (flags.contains("-O3")) {
            program.stackKib().ifPresent(kib -> arguments.add(0, "stack=" + kib));
        }
        List<String> outputs = Toolchain.run(text, machine, flags, machine.runners(), arguments);
        for (int runner = 0; runner < outputs.size(); runner++) {
            List<String> results = results(outputs.get(runner));
            if (!results.equals(wanted)) {
                List<String> sizes = wanted.stream()
                        .filter(line -> Collections.frequency(results, line) != Collections.frequency(wanted, line))
                        .map(line -> line.split(" ", -1)[1])
                        .distinct()
                        .toList();
                throw new AssertionError(program.name() + ": wrong result in the " + build + " build for " + machine
                        + " at sizes " + sizes + " "
                        + String.join(" ", machine.runners().get(runner)));
            }
        }
        return outputs.get(0);
    }

    private List<String> expected() {
        if (expected == null) {
            expected = results(
                    Toolchain.run(ir, machine, List.of("-O0"), machine.runners().subList(0, 1), program.sizes())
                            .get(0));
            if (expected.isEmpty()) {
                throw new AssertionError(program.name() + " printed no result to compare with");
            }
        }
        return expected;
    }

    private static List<String> results(String output) {
        return output.lines().filter(line -> line.startsWith("result ")).toList();
    }
}
