package dev.loopwright.pass.interchange;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.mock;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.target.simd.SimdModule;
import dev.loopwright.testkit.TreeOutcome;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.mockito.AdditionalAnswers;

class InterchangeTest {
    private static final String HEADER =
            "nest (i32 n, i32 m, i32 p, float *restrict a, float *restrict b, float *restrict c) ";
    private static final String I = "for (i = 0; i < n; i++) ";
    private static final String J = "for (j = 0; j < m; j++) ";

    private final Target target = mock(
            Target.class,
            AdditionalAnswers.delegatesTo(TreeOutcome.target(SimdModule.target(), "x86_64", "+avx2", "+fma")));

    @Test
    void columnsBecomeRowsFromTheWidthOn() {
        TreeOutcome outcome = run("", J + I + "a[i*m + j] = b[i*m + j] * 2.0;");
        assertThat(outcome.text())
                .containsPattern("version \\(SIZE .*m >= \\d+.*\\) \\{ for \\(i = 0; i < n; i\\+\\+\\) \\{ for \\(j");
        assertThat(outcome.remarks()).containsExactly("applied Interchanged");
    }

    @Test
    void rowsStay() {
        assertThat(run("", I + J + "a[i*m + j] = b[i*m + j] * 2.0;").remarks()).containsExactly("note BestOrder");
    }

    @Test
    void whereAnInstructionCostsFarMoreThanAMissTheOrderStays() {
        doReturn(Optional.empty()).when(target).vectors();
        doReturn(1000.0).when(target).scalarCycles(any());
        assertThat(run("", J + I + "a[i*m + j] = b[i*m + j] * 2.0;").remarks()).containsExactly("missed WouldLose");
    }

    @Test
    void aReversedDependenceIsNamed() {
        assertThat(run("", J + I + "a[1000*i + j + 1] = a[1000*i + j + 1000];").remarks())
                .containsExactly("missed Dependence");
    }

    @Test
    void aStoreBetweenTheLoopsEndsTheBand() {
        assertThat(run("", J + "{ c[j] = 0.0; " + I + "a[i*m + j] = 1.0; }").remarks())
                .containsExactly("missed StatementBetweenLoops");
    }

    private TreeOutcome run(String options, String body) {
        return TreeOutcome.of(InterchangeModule.pass(), options, HEADER + body, target, false);
    }
}
