package dev.loopwright.pipeline.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.loopwright.engine.Engine;
import dev.loopwright.engine.profile.Profile;
import dev.loopwright.engine.profile.Profiling;
import dev.loopwright.pipeline.Builds;
import dev.loopwright.testtools.NeedsLlvm;
import dev.loopwright.testtools.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds programs with counters, runs them, and reads what they leave. */
@NeedsLlvm
class ProfileTest {
    private static final String HOT = """
            #include <stdio.h>
            #include <stdlib.h>
            #define OWN __attribute__((noinline))
            enum { N = 200 };
            float grid[N * N + 1];
            int order[4096];
            OWN void shifted(int n, float *out, const float *in) {
              for (int j = 0; j < n; j++)
                for (int i = 0; i < n; i++) out[i * n + j] = in[i * n + j] * 0.5f + 1;
            }
            OWN void scatter(int n, float *out, const float *in, const int *index) {
              for (int i = 1; i < n; i++) out[i] = in[index[i]] * 0.5f;
            }
            """;
    private static final String THREADS = """
            #include <pthread.h>
            #include <stdlib.h>
            #include <sys/wait.h>
            #include <unistd.h>
            __attribute__((noinline)) void clip(int n, int m, float *a, const float *limit) {
              for (int j = 0; j < m; j++)
                for (int i = 0; i < n; i++)
                  if (limit[i * m + j] > 0)
                    a[i * m + j] /= limit[i * m + j];
            }
            static float limit[64 * 48];
            int rows = 64, columns = 48;
            static void *work(void *unused) {
              float *a = calloc(64 * 48, sizeof *a);
              for (int call = 0; call < 3000; call++) clip(rows, columns, a, limit);
              return a;
            }
            __attribute__((destructor)) static void last(void) { write(1, "bye\\n", 4); }
            int main(void) {
              pthread_t threads[4];
              for (int i = 0; i < 64 * 48; i++) limit[i] = rand() % 4;
              work(0);
              int child = fork();
              for (int i = 0; i < 4; i++) pthread_create(&threads[i], 0, work, 0);
              for (int i = 0; i < 4; i++) pthread_join(threads[i], 0);
              if (child) wait(0);
            }
            """;

    @TempDir
    Path folder;

    private Path file() {
        return folder.resolve("it's a \"profile\"");
    }

    private Engine.Result build(String source, Profile known, boolean records, List<String> machine) {
        return Builds.optimize(
                Builds.ir(Builds.write(folder.resolve("k.c"), source), machine),
                Builds.STRICT.with(
                        new Profiling(known, Optional.of(file().toString()).filter(unused -> records))));
    }

    private static List<FileReport> reports(Engine.Result result) {
        return List.of(new FileReport("k.ll", result.functions()));
    }

    private ProfileFile read() {
        return ProfileFile.read(file(), "the.profile");
    }

    private String record(String source) {
        return Tools.run(Builds.compile(
                build(source, Profile.of(List.of()), true, Builds.AVX2).ir(), folder.resolve("k"), "-pthread"));
    }

    @Test
    void theHotNestsComeFirstEachWithItsCause() {
        String cold =
                IntStream.range(0, 100).mapToObj(index -> """
                OWN void cold%d(int n, float *a) {
                  for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) for (int k = 1; k < n; k++) a[k] += a[k - 1] * (i + j + %<d);
                }
                """.formatted(index)).collect(Collectors.joining());
        String program = HOT + cold
                + "int two = 2, side = N, many = 4096;\nint main(void) {\n  for (int round = 0; round < 3000; round++) {\n"
                + "    shifted(side, grid + 1, grid);\n    scatter(many, grid, grid + 9000, order), scatter(many, grid, grid + 9000, order);\n  }\n"
                + IntStream.range(0, 100)
                        .mapToObj("  cold%d(two, grid + 20000);\n"::formatted)
                        .collect(Collectors.joining())
                + "  printf(\"%a\", grid[77]);\n}\n";
        Engine.Result plain = build(program, Profile.of(List.of()), false, Builds.AVX2);
        assertThat(Standing.of(reports(plain), Profile.of(List.of())).get(0).function())
                .startsWith("cold");
        assertThat(record(program)).isEqualTo(Tools.run(Builds.compile(plain.ir(), folder.resolve("plain"))));

        assertThat(read().profile().nests()).hasSize(103);
        assertThat(read().warningsFor(reports(plain), true)).isEmpty();
        assertThat(Highlights.of(reports(plain), read().profile()).subList(1, 3))
                .satisfiesExactlyInAnyOrder(
                        line -> assertThat(line)
                                .contains(
                                        "k.c:8:3: @shifted",
                                        "falls back: in 100% of the calls",
                                        "two arrays do not overlap: out, in"),
                        line -> assertThat(line)
                                .contains("k.c:12:3: @scatter", "refused", "the load of in[index[i]]", "restrict"));
    }

    @Test
    void threadsAndProcessesAddUp() {
        assertThat(record(THREADS)).isEqualTo("bye\nbye\n");
        assertThat(read().warnings()).isEmpty();
        Engine.Result later = build("\n\n" + THREADS, read().profile(), false, Builds.RISCV);
        Standing clip = Standing.of(reports(later), read().profile()).stream()
                .filter(each -> each.function().equals("clip"))
                .findFirst()
                .orElseThrow();
        assertThat(clip.measured().orElseThrow().calls()).isCloseTo(9 * 3000, withinPercentage(20));
        assertThat(clip.facts())
                .contains("the loop at line 8 typically makes 48 trips", "the loop at line 9 typically makes 64 trips")
                .anyMatch(fact -> fact.matches(
                        "the condition at line 10 leads to the code at line 11 in [678]\\d% of its tests"));
    }

    @Test
    void aProfileSettlesWhatThePriceCouldNot() throws IOException {
        String program = Files.readString(Path.of("src/test/resources/remedies/WouldLose.c"))
                        .replace("void f", "__attribute__((noinline)) void f")
                + "float a[90000];\nint n = 300;\nint main(void) { __builtin_memset(a, 0x50, sizeof a); f(n, a); }\n";
        record(program);
        assertThat(build(program, Profile.of(List.of()), false, Builds.AVX2)
                        .functions()
                        .get(0)
                        .nests()
                        .get(0)
                        .changedBy())
                .isEmpty();
        assertThat(build(program, read().profile(), false, Builds.AVX2)
                        .functions()
                        .get(0)
                        .nests()
                        .get(0)
                        .changedBy())
                .isNotEmpty();
    }

    @Test
    void aStaleOrDamagedProfileIsAWarning() throws IOException {
        record(THREADS);
        String whole = Files.readString(file());
        Profile clean = read().profile();
        Files.writeString(file(), "\uFEFF" + whole.replace("\n", "\r\n") + "\r\n");
        assertThat(read()).isEqualTo(new ProfileFile("the.profile", clean, List.of()));

        Engine.Result edited = build(THREADS.replace("if (limit", "\nif (limit"), clean, false, Builds.AVX2);
        assertThat(read().warningsFor(reports(edited), true))
                .singleElement()
                .asString()
                .contains("stale for 1 nest", "clip (k.c)");

        Files.writeString(
                file(),
                whole.substring(0, 40) + "\n[]\nnull\n{\"format\":2}\n"
                        + whole.lines().findFirst().orElseThrow().replace("\"calls\":", "\"calls\":-") + "\n" + whole);
        assertThat(read())
                .isEqualTo(new ProfileFile(
                        "the.profile",
                        clean,
                        List.of("the.profile:1: warning: this line is damaged; it is left out, as are 4 more lines")));
    }

    @Test
    void theCountersRunOnRiscv() {
        Path program = Builds.compile(
                build(
                                HOT + "int n = N;\nint main(void) { shifted(n, grid, calloc(N * N, 4)); }",
                                Profile.of(List.of()),
                                true,
                                Builds.RISCV)
                        .ir(),
                folder.resolve("k"),
                Builds.RISCV.get(0),
                Builds.RISCV.get(1),
                "-static",
                "-fuse-ld=" + Tools.LINKER);
        Tools.run("qemu-riscv64", "-cpu", "rv64,v=true,vext_spec=v1.0", program);
        assertThat(read().profile().nests().values())
                .singleElement()
                .matches(nest ->
                        nest.calls() == 1 && nest.loops().stream().allMatch(loop -> Math.round(loop.value()) == 200));
    }
}
