package dev.loopwright.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.pass.Remark;
import dev.loopwright.testkit.Arm;
import dev.loopwright.testkit.Form;
import dev.loopwright.testkit.Machine;
import dev.loopwright.testkit.Outcome;
import dev.loopwright.testkit.Program;
import dev.loopwright.testkit.TestKit;
import dev.loopwright.testtools.NeedsLlvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Runs the default order over programs written to trip an optimizer, and over the benchmark's kernels. */
@NeedsLlvm
@Execution(ExecutionMode.CONCURRENT)
class CorpusTest {
    private static final List<Integer> SIZES = List.of(0, 1, 2, 3, 5, 8, 17, 33, 67);

    private static final Map<String, String> STAGED =
            Map.of("fuse", "Fused", "steps", "TimeTiled", "wave", "Skewed", "lines", "LinesInLanes");

    /** Some single loops only pay from about a hundred iterations. */
    private static final List<Integer> LONG_SIZES = List.of(0, 1, 2, 3, 5, 8, 17, 33, 131);

    @TestFactory
    Stream<DynamicTest> trapsKeepTheirResults() {
        return each(TestKit.filesUnder("traps"), (program, form) -> {
            Machine machine = program.name().matches("(reverse|inactive|short|scatter|unmasked).*")
                    ? Machine.RISCV
                    : Machine.HOST;
            Kits.ALL
                    .optimize(program.compile(machine, form), Kits.ALL.allPasses(), true)
                    .run();
        });
    }

    @TestFactory
    Stream<DynamicTest> nestsAreOptimized() throws IOException {
        return each(kernels("nests"), (program, form) -> assertOptimized(program.withSizes(SIZES), Machine.HOST, form));
    }

    @TestFactory
    Stream<DynamicTest> factorizationsAreTiled() throws IOException {
        return each(schedules(name -> !STAGED.containsKey(name.split("_", 2)[0])), (program, form) -> {
            Outcome outcome = Kits.ALL.optimize(
                    program.withSizes(List.of(0, 1, 2, 33, program.name().startsWith("tensor") ? 40 : 401))
                            .compile(Machine.AVX2, form),
                    Kits.ALL.allPasses(),
                    false);
            assertThat(outcome.remarks()).anyMatch(remark -> remark.name().equals("RegisterTiled"));
            assertThat(outcome.run().ran(Arm.FAST)).isTrue();
        });
    }

    /** The price keeps small grids in their plain loops, so the new code runs only without it. */
    @TestFactory
    Stream<DynamicTest> stagesStepsAndWavesAreRescheduled() throws IOException {
        return each(schedules(name -> STAGED.containsKey(name.split("_", 2)[0])), (program, form) -> {
            Program small = program.withSizes(List.of(0, 1, 2, 5, 21, 38));
            assertThat(Kits.ALL
                            .optimize(small.compile(Machine.AVX512, Form.LTO), Kits.ALL.allPasses(), false)
                            .remarks())
                    .extracting(Remark::name)
                    .contains(STAGED.get(program.name().split("_", 2)[0]));
            assertThat(Kits.ALL
                            .optimize(small.compile(Machine.AVX2, form), Kits.ALL.allPasses(), true)
                            .run()
                            .ran(Arm.FAST))
                    .isTrue();
        });
    }

    @TestFactory
    Stream<DynamicTest> vectorKernelsAreOptimized() throws IOException {
        return each(
                Stream.concat(kernels("vector").stream(), kernels("lanes").stream())
                        .toList(),
                (program, form) -> assertOptimized(program.withSizes(LONG_SIZES), Machine.RISCV, form));
    }

    @TestFactory
    Stream<DynamicTest> everydayLoopsKeepTheirResults() throws IOException {
        return each(
                kernels("everyday"),
                (program, form) -> Kits.ALL
                        .optimize(program.withSizes(SIZES).compile(Machine.AVX2, form), Kits.ALL.allPasses(), false)
                        .run());
    }

    @TestFactory
    Stream<DynamicTest> narrowMachinesRunTheKernels() throws IOException {
        List<Path> all = Stream.concat(kernels("nests").stream(), kernels("vector").stream())
                .toList();
        List<Machine> machines = List.of(Machine.RISCV32, Machine.ARMV7, Machine.RISCV32, Machine.I386);
        int every = Integer.getInteger("loopwright.every", 3);
        return IntStream.range(0, all.size() / every).mapToObj(index -> {
            Program program = Program.read(all.get(index * every)).withSizes(SIZES);
            // The bare machine has no headers.
            Machine machine =
                    program.text().contains("#include <") ? Machine.ARMV7 : machines.get(index % machines.size());
            return DynamicTest.dynamicTest(
                    program.name() + " [" + machine + "]",
                    () -> Kits.ALL
                            .optimize(program.compile(machine, Form.LTO), Kits.ALL.allPasses(), index % 2 == 0)
                            .run());
        });
    }

    @Test
    void interchangeNeedsAClosedFormForTheExitTest() {
        List<Remark> remarks = Stream.of("skipped_innermost_loop.ll", "latch_phi_feeds_exit_test.ll")
                .map(name -> Program.read(TestKit.filesUnder("traps").get(0).resolveSibling(name))
                        .compile(Machine.HOST, Form.RAW))
                .flatMap(input -> Kits.ALL.optimize(input, "interchange", true).remarks().stream())
                .toList();

        assertThat(remarks.stream().map(remark -> remark.function() + " " + remark.name()))
                .contains("weigh Interchanged", "counted Interchanged", "measured ExitTest")
                .doesNotContain("measured Interchanged");
    }

    private static void assertOptimized(Program program, Machine machine, Form form) {
        boolean fineAsItIs =
                program.name().startsWith("fine_") || program.name().startsWith("sparse_");
        assertThat(Kits.ALL
                                .optimize(program.compile(machine, form), Kits.ALL.allPasses(), false)
                                .run()
                                .ran(Arm.FAST)
                        || fineAsItIs)
                .isTrue();
    }

    private static List<Path> schedules(Predicate<String> name) throws IOException {
        return Stream.concat(kernels("schedules").stream(), kernels("variants").stream())
                .filter(file -> name.test(file.getFileName().toString()))
                .toList();
    }

    private static List<Path> kernels(String folder) throws IOException {
        try (Stream<Path> files = Files.list(Path.of("..", "benchmark", "kernels", folder))) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    /** The forms take turns, which keeps the run short. */
    private static Stream<DynamicTest> each(List<Path> files, BiConsumer<Program, Form> check) {
        return IntStream.range(0, files.size())
                .mapToObj(index -> {
                    Form form = Form.USUAL.get(index % Form.USUAL.size());
                    return DynamicTest.dynamicTest(
                            files.get(index).getFileName() + " [" + form + "]",
                            () -> check.accept(Program.read(files.get(index)), form));
                })
                .filter(test -> test.getDisplayName().contains(System.getProperty("loopwright.case", "")));
    }
}
