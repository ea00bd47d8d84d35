package dev.loopwright.maven;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.testtools.NeedsLlvm;
import dev.loopwright.testtools.Tools;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@NeedsLlvm
class MeasuringTest {
    private static final String COLUMNS = """
            void columns(int n, float *a) {
              for (int j = 0; j < n; j++)
                for (int i = 1; i < n; i++) a[i * n + j] += a[i * n + j - n];
            }
            """;

    @TempDir
    Path base;

    private static NativeTarget host() {
        return NativeProject.target("host", null);
    }

    @Test
    void aLaterBuildReadsTheProfileAndHasNoCounters() throws Exception {
        NativeProject project = new NativeProject(base);
        project.write("c/k.c", COLUMNS);
        project.optimize.profile = true;
        project.build(host());
        Path library = project.built("host/libk.so");
        Tools.run(
                Tools.CLANG,
                project.write(
                        "main.c", "float a[10000];\nvoid columns(int, float *);\nint main(void) { columns(100, a); }"),
                library,
                "-o",
                base.resolve("main"));
        Tools.run(base.resolve("main"));

        project.optimize.profile = false;
        project.build(host());
        assertThat(project.infos).anyMatch(line -> line.startsWith("c/k.c:2:3: @columns: 100%, optimized"));
        assertThat(project.warnings).isEmpty();
        assertThat(base.resolve("out/report.html")).content().contains("typically makes 99 trips");
        assertThat(Tools.run("llvm-nm-22", library)).doesNotContain("loopwright.profile");
    }

    @Test
    void tuningTriesEachLibraryInPlaceAndPutsTheOwnOneBack() throws Exception {
        NativeProject project = new NativeProject(base);
        project.write("c/k.c", COLUMNS);
        project.build(host());
        byte[] own = Files.readAllBytes(project.built("host/libk.so"));
        project.tune.targets = List.of(host());
        project.tune.benchmark =
                List.of("sh", "-c", "grep -q columns.loopwright classes/native/host/libk.so && echo 2 || echo 1");
        project.tune.execute();
        assertThat(base.resolve("tuned.yaml")).content().contains("columns:\n    exclude: true");
        assertThat(base.resolve("loopwright.yaml")).doesNotExist();
        assertThat(project.built("host/libk.so")).hasBinaryContent(own);
    }
}
