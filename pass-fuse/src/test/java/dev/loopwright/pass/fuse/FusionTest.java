package dev.loopwright.pass.fuse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.mock;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.target.simd.SimdModule;
import dev.loopwright.testkit.TreeOutcome;
import org.junit.jupiter.api.Test;
import org.mockito.AdditionalAnswers;

class FusionTest {
    private static final String HEADER =
            "nest (i32 n, i32 m, float *restrict a, float *restrict b, float *restrict c) ";
    private static final String FILL = "for (i = 0; i < n; i++) b[i] = a[i] * 2.0; ";

    private final Target target = mock(
            Target.class,
            AdditionalAnswers.delegatesTo(TreeOutcome.target(SimdModule.target(), "x86_64", "+avx2", "+fma")));

    @Test
    void aConsumerIsShiftedBehindItsProducer() {
        assertThat(run(FILL + "for (j = 0; j < n - 2; j++) c[j] = b[j + 2];", true)
                        .steps())
                .containsExactly("fuse i, j shifted by 2");
    }

    @Test
    void aValuePassesInARegisterAndIsStillStored() {
        assertThat(run(FILL + "for (j = 0; j < n; j++) c[j] = b[j];", true).text())
                .containsOnlyOnce("for (")
                .containsOnlyOnce("b[");
    }

    @Test
    void aConsumerThatReadsBackwardsStays() {
        assertThat(run(FILL + "for (j = 0; j < n; j++) c[j] = b[n - 1 - j];", true)
                        .remarks())
                .containsExactly("missed Dependence");
    }

    @Test
    void loopsOverOtherArraysAreNoNeighbours() {
        assertThat(run(FILL + "for (j = 0; j < n; j++) c[j] = 1.0;", true).remarks())
                .containsExactly("note NoNeighbour");
    }

    @Test
    void theTestOfTheSizeFollowsTheCache() {
        String stages = FILL + "for (j = 0; j < n; j++) c[j] = b[j] + a[j];";
        doReturn(new Target.Caches(64, 32 << 10, 6 << 16)).when(target).caches();
        assertThat(run(stages, false).steps()).anyMatch(step -> step.contains("n >= 65536"));
        doReturn(new Target.Caches(64, 32 << 10, 6 << 17)).when(target).caches();
        assertThat(run(stages, false).steps()).anyMatch(step -> step.contains("n >= 131072"));
    }

    @Test
    void dataThatFitsTheCacheStays() {
        assertThat(run("known n < 1000;" + FILL + "for (j = 0; j < n; j++) c[j] = b[j] + a[j];", false)
                        .steps())
                .isEmpty();
    }

    private TreeOutcome run(String body, boolean ignoreCost) {
        return TreeOutcome.of(FuseModule.pass(), "", HEADER + body, target, ignoreCost);
    }
}
