package dev.loopwright.pass.distribute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.mock;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.target.simd.SimdModule;
import dev.loopwright.testkit.TreeOutcome;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.mockito.AdditionalAnswers;

class DistributionTest {
    private static final String HEADER =
            "nest (i32 n, i32 m, i32 p, float *restrict a, float *restrict b, float *restrict c) ";
    private static final String I = "for (i = 0; i < n; i++) ";
    private static final String J = "for (j = 0; j < m; j++) ";
    private static final String COLUMN_SUMS = J + "{ float s = 0.0; " + I + "s = s + b[i*m + j]; a[j] = s; }";

    private final Target target = mock(
            Target.class,
            AdditionalAnswers.delegatesTo(TreeOutcome.target(SimdModule.target(), "x86_64", "+avx2", "+fma")));

    @Test
    void aSumDownAColumnLeavesTheStatementsAroundIt() {
        TreeOutcome outcome = run("", COLUMN_SUMS);
        assertThat(outcome.steps())
                .startsWith("split j by 2048 into strip", "expand s into copies", "distribute j into 3 loops")
                .last()
                .asString()
                .startsWith("version if m >= ");
        assertThat(outcome.remarks()).containsExactly("applied Distributed");
    }

    @Test
    void theStripFitsTheScratchMemory() {
        assertThat(run("scratch-kib=1", COLUMN_SUMS).steps()).startsWith("split j by 256 into strip");
    }

    @Test
    void withoutScratchMemoryNoScalarIsExpanded() {
        assertThat(run("scratch-kib=0", COLUMN_SUMS).steps()).isEmpty();
    }

    @Test
    void aRecurrenceIsSplitOffOnlyIfTheRestGainsFromLanes() {
        String mixed = I + "{ a[i + 1] = a[i] + 1.0; c[i] = b[i] / (b[i + 1] / (b[i + 2] / b[i + 3])); }";
        assertThat(run("", mixed).steps()).contains("distribute i into 2 loops");
        doReturn(Optional.empty()).when(target).vectors();
        assertThat(run("", mixed).remarks()).containsExactly("note NotProfitable");
    }

    @Test
    void statementsOnACycleStayTogether() {
        assertThat(run("", I + "{ a[i + 1] = b[i] * 2.0; b[i + 1] = a[i] * 2.0; }")
                        .remarks())
                .containsExactly("missed Cycle");
    }

    @Test
    void aPragmaForbidsOrDemandsIt() {
        assertThat(run("", COLUMN_SUMS.replace("j++)", "j++) [distribute_forbidden]"))
                        .remarks())
                .containsExactly("missed Disabled");
        assertThat(run("", "for (i = 0; i < n; i++) [distribute_forced] a[i] = 0.0;")
                        .remarks())
                .containsExactly("failed NothingToSplit");
    }

    private TreeOutcome run(String options, String body) {
        return TreeOutcome.of(DistributeModule.pass(), options, HEADER + body, target, false);
    }
}
