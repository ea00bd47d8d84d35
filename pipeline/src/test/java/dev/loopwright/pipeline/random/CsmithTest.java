package dev.loopwright.pipeline.random;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.pipeline.Kits;
import dev.loopwright.testkit.Form;
import dev.loopwright.testkit.Input;
import dev.loopwright.testkit.Machine;
import dev.loopwright.testkit.Outcome;
import dev.loopwright.testkit.Program;
import dev.loopwright.testtools.NeedsLlvm;
import dev.loopwright.testtools.Scratch;
import dev.loopwright.testtools.Tools;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Csmith's programs, under random orders of passes. {@code -Dloopwright.csmith=1000} makes it a long run. */
class CsmithTest {
    private static final List<Machine> MACHINES = List.of(Machine.HOST, Machine.RISCV, Machine.HOST, Machine.AARCH64);
    private static final String INCLUDE = "-I/usr/include/csmith";

    /** Fewer calls and volatile variables than by default, since each keeps a loop from being touched. */
    private static final List<String> SHAPE = List.of(
            "--no-volatiles",
            "--no-argc",
            "--max-funcs",
            "3",
            "--max-block-depth",
            "4",
            "--max-block-size",
            "3",
            "--max-expr-complexity",
            "4");

    private static final String HARNESS = """
            #include "corpus.h"
            void setup(int n) {}
            void run(int n) {
              // The program changes its globals, so only its first run is free of undefined behaviour.
              static int runs;
              if (runs++ == 0) csmith_main();
              keep(crc32_context);
            }
            """;

    private final AtomicInteger endless = new AtomicInteger();
    private final AtomicInteger changed = new AtomicInteger();

    @Test
    @NeedsLlvm
    void resultsNeverChange() {
        Tools.leaveOutWithout("csmith");
        long first = Long.getLong("loopwright.seed", 1);
        int programs = Integer.getInteger("loopwright.csmith", 12);

        List<String> failures = LongStream.range(first, first + programs)
                .parallel()
                .mapToObj(this::failureOf)
                .flatMap(Optional::stream)
                .toList();

        System.out.printf(
                "Of %d programs, %s were changed and compared; %s more did not end%n", programs, changed, endless);
        assertThat(failures).isEmpty();
        assertThat(changed.get()).isGreaterThan(programs / 4);
    }

    private Optional<String> failureOf(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Machine machine = MACHINES.get((int) (seed % MACHINES.size()));
        Form form = List.of(Form.values()).get(random.nextInt(Form.values().length));
        String passes = String.join(",", Orders.random(random));
        boolean ignoreCost = random.nextInt(4) > 0;
        try (Scratch scratch = new Scratch()) {
            // Csmith writes a file of its own into the current folder.
            String text = Tools.run("env", "-C", scratch.folder(), "csmith", "--seed", seed, SHAPE);
            if (!ends(scratch, text)) {
                endless.incrementAndGet();
                return Optional.empty();
            }
            Input input = Program.of("csmith.c", "#define main csmith_main\n" + text + HARNESS)
                    .withFlags(List.of(INCLUDE))
                    .withSizes(List.of(1))
                    .compile(machine, form);
            Outcome outcome = Kits.ALL.optimize(input, passes, ignoreCost);
            outcome.run();
            changed.addAndGet(outcome.ir().equals(input.ir()) ? 0 : 1);
            return Optional.empty();
        } catch (AssertionError | RuntimeException failure) {
            String report = "FAILED: seed %d, %s, %s, --passes='%s'%s: %s %s"
                    .formatted(
                            seed,
                            machine,
                            form,
                            passes,
                            ignoreCost ? " --ignore-cost" : "",
                            failure,
                            failure.getCause());
            System.out.println(report);
            return Optional.of(report);
        }
    }

    private static boolean ends(Scratch scratch, String text) {
        Path program = scratch.file("program");
        Tools.run(
                Tools.CLANG,
                "-w",
                INCLUDE,
                "-fuse-ld=" + Tools.LINKER,
                scratch.write("program.c", text),
                "-o",
                program);
        return Tools.run("sh", "-c", "timeout 0.3 \"$0\" || true", program).contains("checksum");
    }
}
