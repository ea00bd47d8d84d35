package dev.loopwright.pass.flatten;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.spy;

import dev.loopwright.analysis.Analyses;
import dev.loopwright.analysis.WrittenNest;
import dev.loopwright.analysis.cost.CostModel;
import dev.loopwright.analysis.target.Target;
import dev.loopwright.target.simd.SimdModule;
import dev.loopwright.testkit.TreeOutcome;
import org.junit.jupiter.api.Test;
import org.mockito.AdditionalAnswers;

class FlattenTest {
    private static final String HEADER =
            "nest (i32 n, i32 m, i32 p, float *restrict a, float *restrict b, float *restrict c) ";
    private static final String I = "for (i = 0; i < n; i++) ";
    private static final String J = "for (j = 0; j < m; j++) ";

    private final Target target = mock(
            Target.class,
            AdditionalAnswers.delegatesTo(TreeOutcome.target(SimdModule.target(), "x86_64", "+avx2", "+fma")));

    @Test
    void threeLoopsBecomeOne() {
        TreeOutcome outcome = run(
                "", "known n < 1000; known m < 1000;" + I + J + "for (k = 0; k < 3; k++) a[3*i*m + 3*j + k] = 0.0;");
        assertThat(outcome.steps()).containsExactly("merge i, j, k");
        assertThat(outcome.text()).containsOnlyOnce("for (");
    }

    @Test
    void aPitchNeedsVersioning() {
        assertThat(run("", I + J + "a[i*p + j] = 0.0;").text()).contains("version (PITCH");
        assertThat(run("no-versioning", I + J + "a[i*p + j] = 0.0;").remarks())
                .containsExactly("missed NeedsVersioning");
    }

    @Test
    void theInnerPairIsMergedWhenTheOuterLoopCannotJoin() {
        assertThat(run("", "for (k = 0; k < p; k++) " + I + J + "a[i*m + j] = a[i*m + j] * b[k];")
                        .remarks())
                .containsExactly("applied Flattened", "missed CounterUsedAlone");
    }

    @Test
    void rowsThatVectorizeStayIfOneLongLoopWouldNot() {
        WrittenNest nest = WrittenNest.of(HEADER + I + J + "a[i*m + j] = 0.0;", target);
        CostModel costs = spy(nest.analyses().costs());
        doReturn(false).when(costs).vectorizesFreely(any(), any());
        Analyses analyses = spy(nest.analyses());
        doReturn(costs).when(analyses).costs();
        assertThat(TreeOutcome.of(FlattenModule.pass(), "", nest.nest(), analyses, false)
                        .remarks())
                .containsExactly("missed NotProfitable");
        assertThat(TreeOutcome.of(FlattenModule.pass(), "", nest.nest(), analyses, true)
                        .remarks())
                .containsExactly("applied Flattened");
    }

    private TreeOutcome run(String options, String body) {
        return TreeOutcome.of(FlattenModule.pass(), options, HEADER + body, target, false);
    }
}
