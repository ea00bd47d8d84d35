package dev.loopwright.pass.vplan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.mock;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.target.riscv.RiscvModule;
import dev.loopwright.testkit.TreeOutcome;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.mockito.AdditionalAnswers;

class VplanTest {
    private static final String HEADER =
            "nest (i32 n, i32 m, i32 p, float *restrict a, float *restrict b, float *restrict c) ";
    private static final String I = "for (i = 0; i < n; i++) ";
    private static final String J = "for (j = 0; j < m; j++) ";

    private final Target riscv = TreeOutcome.target(RiscvModule.target(), "riscv64", "+v");
    private final VectorUnit unit =
            mock(VectorUnit.class, AdditionalAnswers.delegatesTo(riscv.vectors().orElseThrow()));
    private final Target target = mock(Target.class, AdditionalAnswers.delegatesTo(riscv));

    @BeforeEach
    void useTheMockedUnit() {
        doReturn(Optional.of(unit)).when(target).vectors();
    }

    @Test
    void anInnerLoopRunsInLanes() {
        assertThat(run("", I + "a[i] = b[i] * c[i];").text()).startsWith("vector for (i = 0; i < n; i++)");
    }

    @Test
    void aDependenceLimitsTheLanes() {
        assertThat(run("", I + "a[i + 16] = a[i] * c[i];").text()).startsWith("vector 16 for");
        assertThat(run("", I + "a[i + 1] = a[i] * c[i];").remarks()).containsExactly("missed Dependence");
    }

    @Test
    void sumsDownColumnsRunSideBySide() {
        assertThat(run("", J + "{ float s = 0.0; " + I + "s = s + b[i*m + j]; a[j] = s; }")
                        .steps())
                .singleElement()
                .asString()
                .startsWith("vectorize j by vscale");
    }

    @Test
    void anOrderedSumNeedsThatAbility() {
        String sum = "-> s float s = 0.0;" + I + "s = s + b[i] / c[i];";
        assertThat(run("", sum).remarks()).containsExactly("applied Vectorized");
        doReturn(false).when(unit).has(VectorUnit.Ability.ORDERED_SUM);
        assertThat(run("", sum).remarks()).containsExactly("missed StrictReduction");
    }

    @Test
    void dearVectorsAreNotUsed() {
        doReturn(10_000.0).when(unit).cycles(any(), anyInt(), anyInt());
        assertThat(run("", I + "a[i] = b[i] * c[i];").remarks()).containsExactly("missed NotProfitable");
    }

    @Test
    void innerLoopsAreLeftToLlvmWhereItDoesAsWell() {
        doReturn(new VectorUnit.Tuning(0, 0, 1, 1, 2048, true)).when(unit).tuning();
        assertThat(run("", I + "a[i] = b[i] * c[i];").remarks()).containsExactly("note LeftToLlvm");
    }

    @Test
    void whatLlvmWillNotVectorizeIsNotLeftToIt() {
        doReturn(new VectorUnit.Tuning(0, 0, 1, 1, 2048, true)).when(unit).tuning();
        assertThat(run("", "-> s float s = 0.0;" + I + "s = s + b[i] / c[i];").remarks())
                .containsExactly("applied Vectorized");
        assertThat(run("", I + "a[i] = b[i];").remarks()).containsExactly("note NoLoopLeft");
        assertThat(run("", I + "a[i] = b[2*i] * c[i];").remarks()).containsExactly("note UpToLlvm");
    }

    @Test
    void aLoopIsCutWhereTwoAccessesCross() {
        assertThat(run("", I + "a[i] = a[i] * a[m];").steps()).startsWith("cut i around m");
    }

    private TreeOutcome run(String options, String body) {
        return TreeOutcome.of(VplanModule.pass(), options, HEADER + body, target, false);
    }
}
