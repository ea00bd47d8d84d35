package dev.loopwright.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.engine.Engine;
import dev.loopwright.pipeline.config.Config;
import dev.loopwright.pipeline.io.InputFile;
import dev.loopwright.pipeline.io.Processes;
import dev.loopwright.testtools.NeedsLlvm;
import dev.loopwright.testtools.Tools;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs other passes with {@code parallelize}, which runs last wherever it is listed, on real threads. */
@NeedsLlvm
class ThreadsTest {
    private static final Path KERNELS = Path.of("src/test/resources/threads/kernels.c");
    private static final Path MAIN = KERNELS.resolveSibling("main.c");

    @TempDir
    static Path folder;

    private static String shared;
    private static Path plain;

    @BeforeAll
    static void build() {
        InputFile ir = Builds.ir(KERNELS, List.of());
        Config config = Builds.OPTIMIZER.readConfig(
                Builds.write(
                        folder.resolve("loopwright.yaml"),
                        "passes: [parallelize, distribute, interchange, tile, vplan]\n"),
                "loopwright.yaml");
        Engine.Result result = Builds.OPTIMIZER.optimize(ir, config, Builds.STRICT);
        assertThat(result.functions())
                .hasSize(4)
                .allSatisfy(function -> assertThat(function.nests())
                        .anyMatch(nest -> nest.changedBy().contains("parallelize")));
        shared = new String(result.ir(), StandardCharsets.UTF_8);
        plain = folder.resolve("plain");
        Tools.run(Tools.CLANG, "-O3", KERNELS, MAIN, "-lm", "-o", plain);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-lgomp", "-fopenmp"})
    void resultsAndErrnoAreThoseOfOneThread(String runtime) {
        Path program = compile(shared, "with" + runtime, MAIN, runtime);
        String expected = Tools.run(plain);
        assertThat(expected).contains("errno 9", "errno 33");
        for (int threads : new int[] {1, 2, 7}) {
            assertThat(Tools.run("env", "OMP_NUM_THREADS=" + threads, program)).isEqualTo(expected);
        }
    }

    @TestFactory
    Stream<DynamicTest> cases() {
        return Kits.WITH_THREADS.casesUnder("threads/cases");
    }

    @Test
    void smallWorkNeverCallsTheRuntime() {
        Path tripwire = Builds.write(
                folder.resolve("tripwire.c"), "void _exit(int); int omp_in_parallel(void) { _exit(42); }\n");
        Path program = compile(shared, "small", MAIN, tripwire, "-lgomp");
        assertThat(Tools.run(program, 40)).isEqualTo(Tools.run(plain, 40));
        assertThat(run(program, "400").status()).isEqualTo(42);
    }

    @Test
    void aNestInTheUsersOwnRegionStaysOnItsThread() {
        Path main = Builds.write(folder.resolve("nested.c"), """
            #include <stdlib.h>
            #include <stdio.h>
            long count(long n, const float *a);
            int main(void) {
              float *a = calloc(4000000, 4);
            #pragma omp parallel num_threads(2)
              count(4000000, a);
              char line[200];
              for (FILE *status = fopen("/proc/self/status", "r"); fgets(line, sizeof line, status);) fputs(line, stdout);
            }
            """);
        assertThat(Tools.run(
                        "env",
                        "OMP_NUM_THREADS=4,4",
                        "OMP_MAX_ACTIVE_LEVELS=2",
                        compile(shared, "nested", main, "-fopenmp")))
                .contains("Threads:\t2\n");
    }

    /** It sees no vector wider than 16 bytes, so this is built for the baseline. The planted race takes the order out of a pipeline's waiting. */
    @Test
    void threadSanitizerFindsOnlyAPlantedRace() {
        String instrumented = shared.replaceAll("(?m)^(attributes #\\d+ = \\{)", "$1 sanitize_thread");
        Processes.Result clean = run(compile(instrumented, "clean", MAIN, "-fopenmp", "-fsanitize=thread"), "600");
        assertThat(clean.output()).isEqualTo(Tools.run(plain, 600));
        String racing = instrumented.replace("%theirs acquire", "%theirs monotonic");
        assertThat(run(compile(racing, "racing", MAIN, "-fopenmp", "-fsanitize=thread"), "600")
                        .output())
                .contains("ThreadSanitizer: data race", "eliminate");
    }

    private static Path compile(String ir, String name, Object... more) {
        return Builds.compile(
                ir.getBytes(StandardCharsets.UTF_8),
                folder.resolve(name),
                Stream.concat(Stream.of(more), Stream.of("-lm")).toArray());
    }

    /** Archer, which libomp loads by itself, tells the sanitizer how OpenMP's threads wait for each other. */
    private static Processes.Result run(Path program, String size) {
        return new Processes(folder)
                .run(List.of(
                        "env",
                        "OMP_NUM_THREADS=3",
                        "TSAN_OPTIONS=ignore_noninstrumented_modules=1 halt_on_error=1",
                        program.toString(),
                        size));
    }
}
