package dev.loopwright.pipeline.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.engine.Stage;
import dev.loopwright.pipeline.Builds;
import dev.loopwright.pipeline.config.Config;
import dev.loopwright.pipeline.io.Folders;
import dev.loopwright.pipeline.io.InputFile;
import dev.loopwright.pipeline.io.Processes;
import dev.loopwright.testtools.NeedsLlvm;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@NeedsLlvm
class TunerTest {
    @TempDir
    Path folder;

    private Config tuned(String given) {
        InputFile ir = Builds.ir(Path.of("../benchmark/kernels/nests/column_scan.c"), Builds.AVX2);
        // On this make-believe machine, all new code is slow.
        Workload hatesChange = (trial, limit) ->
                InputFile.textOf(Folders.filesIn(trial, List.of(".ll")).get(0), StandardCharsets.UTF_8)
                                .contains("lw.")
                        ? 2
                        : 1;
        Config config = Builds.OPTIMIZER.readConfig(Builds.write(folder.resolve("given.yaml"), given), "given.yaml");
        String text = new Tuner(Builds.OPTIMIZER, Builds.STRICT, List.of(ir), step -> {})
                .tune(config, hatesChange, Duration.ofMinutes(5));
        return Builds.OPTIMIZER.readConfig(Builds.write(folder.resolve("tuned.yaml"), text), "tuned.yaml");
    }

    @Test
    void aGainJoinsTheUsersOwnSettings() {
        Config config = tuned("""
                passes: [distribute, interchange, tile: {rows: 3}, vplan: {tail-folding: mask}]
                functions: {"true": {passes: [flatten]}, "*debug: #x": {exclude: true}}
                target: {cpu: znver3}
                """);
        assertThat(config.passesFor("column_scan")).isEmpty();
        assertThat(config.passesFor("my debug: #x")).isEmpty();
        assertThat(Stage.spell(config.passesFor("true"))).isEqualTo("flatten");
        assertThat(Stage.spell(config.passes()))
                .isEqualTo("distribute,interchange,tile<rows=3>,vplan<tail-folding=mask>");
        assertThat(config.target().cpu()).contains("znver3");
    }

    @Test
    void anExpectationStillHolds() {
        assertThat(Stage.spell(tuned("functions: {'column_*': {expect: [interchange]}}")
                        .passesFor("column_scan")))
                .contains("interchange");
    }

    @Test
    void aBenchmarkThatHangsIsEnded() {
        Benchmark sleeper = new Benchmark(List.of("sh", "-c", "sleep 600; echo 1"), 1, new Processes(folder));
        assertThat(sleeper.measure(folder, Duration.ofMillis(100))).isInfinite();
    }
}
