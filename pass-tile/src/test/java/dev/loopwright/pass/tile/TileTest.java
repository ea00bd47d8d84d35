package dev.loopwright.pass.tile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.mock;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.target.simd.SimdModule;
import dev.loopwright.testkit.TreeOutcome;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.mockito.AdditionalAnswers;

class TileTest {
    private static final String HEADER =
            "nest (i32 n, i32 m, i32 p, float *restrict a, float *restrict b, float *restrict c) ";
    private static final String I = "for (i = 0; i < n; i++) ";
    private static final String J = "for (j = 0; j < m; j++) ";
    private static final String PRODUCT = I + J
            + "{ float s = 0.0; for (k = 0; k < p; k++) s = fmuladd(b[i*p + k], c[k*m + j], s); a[i*m + j] = s; }";

    private final Target target = mock(
            Target.class,
            AdditionalAnswers.delegatesTo(TreeOutcome.target(SimdModule.target(), "x86_64", "+avx2", "+fma")));

    @Test
    void aProductIsSplitPackedAndJammed() {
        assertThat(run("", PRODUCT).steps())
                .map(step -> step.split(" ", 2)[0])
                .containsSubsequence("lanes", "split", "split", "split", "pack", "jam");
    }

    @Test
    void theOrderOfTheSourceDoesNotMatter() {
        assertThat(run(
                                "",
                                I + "for (k = 0; k < p; k++) " + J
                                        + "a[i*m + j] = fmuladd(b[i*p + k], c[k*m + j], a[i*m + j]);")
                        .steps())
                .contains("permute to j, k", "promote a[i*m + j] across k", "jam i by 6 into k");
    }

    @Test
    void theTileFillsTheTargetsRegisters() {
        VectorUnit unit = mock(
                VectorUnit.class, AdditionalAnswers.delegatesTo(target.vectors().orElseThrow()));
        doReturn(12).when(unit).registers();
        doReturn(Optional.of(unit)).when(target).vectors();
        assertThat(run("", PRODUCT).steps()).contains("jam i by 4 into k");
        assertThat(run("rows=3", PRODUCT).steps()).contains("jam i by 3 into k");
    }

    @Test
    void withoutScratchMemoryNothingIsPacked() {
        assertThat(run("scratch-kib=0", PRODUCT).text()).contains("lanes 2").doesNotContain("scratch");
    }

    @Test
    void aProductIsNotJammedWithWhatCannotRunInLanes() {
        String inRows = I + "{ for (k = 0; k < p; k++) " + J
                + "a[i*m + j] = fmuladd(b[i*p + k], c[k*m + j], a[i*m + j]);" + J + "a[i*m + j] = #(a[i*m + j]); }";
        assertThat(run("", inRows.replace("#", "fabs")).steps()).anyMatch(step -> step.startsWith("jam"));
        assertThat(run("", inRows.replace("#", "@expf<float>")).steps())
                .containsSubsequence("distribute i into 2 loops", "jam i by 6 into k");
    }

    @Test
    void aTransposeIsTiledForTheCache() {
        assertThat(run("", I + J + "a[i*m + j] = b[j*n + i];").remarks()).containsExactly("applied CacheTiled");
    }

    @Test
    void rowSumsAreUnrolledForTheLanes() {
        assertThat(run("", I + "{ float s = 0.0; " + J + "s = s + b[i*m + j]; a[i] = s; }")
                        .steps())
                .contains("lanes i", "unroll j by 8");
    }

    @Test
    void loopsWithoutReuseStay() {
        assertThat(run("", I + J + "a[i*m + j] = b[i*m + j];").remarks()).containsExactly("note NoReuse");
    }

    @Test
    void aWorkRowIsExpandedForTheTiles() {
        assertThat(run(
                                "",
                                I + "{ " + J
                                        + "{ float s = 0.0; for (k = 0; k < m; k++) s = fmuladd(a[i*m + k], c[k*m + j], s); b[j] = s; } for (l = 0; l < m; l++) a[i*m + l] = b[l]; }")
                        .steps())
                .contains("expand the rows at b[0]", "jam i by 6 into k");
    }

    @Test
    void theLanesOfATensorMayBeItsOutermostLoop() {
        assertThat(run(
                                "",
                                J + I
                                        + "for (l = 0; l < n; l++) for (q = 0; q < n; q++) { float s = 0.0; for (k = 0; k < p; k++) s = fmuladd(b[(i*n + l)*p + k], c[(q*p + k)*m + j], s); a[((i*n + l)*n + q)*m + j] = s; }")
                        .steps())
                .contains("lanes j")
                .anyMatch(step -> step.matches("jam [il] by 6 into k"));
    }

    private TreeOutcome run(String options, String body) {
        return TreeOutcome.of(TileModule.pass(), options, HEADER + body, target, false);
    }
}
