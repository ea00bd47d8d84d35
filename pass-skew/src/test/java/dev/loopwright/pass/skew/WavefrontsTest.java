package dev.loopwright.pass.skew;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.mock;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.target.simd.SimdModule;
import dev.loopwright.testkit.TreeOutcome;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mockito.AdditionalAnswers;

class WavefrontsTest {
    private static final String TABLE =
            "nest (i32 n, i32 m, float *restrict a, float *restrict b) known m < 900; for (i = 1; i < n; i++) for (j = 1; j < m; j++) a[1000*i + j] = ";

    private final Target target = mock(
            Target.class,
            AdditionalAnswers.delegatesTo(TreeOutcome.target(SimdModule.target(), "x86_64", "+avx2", "+fma")));

    @ParameterizedTest
    @CsvSource({"0, 1", "1, 2", "3, 4"})
    void theLagIsOneMoreThanTheReachIntoTheRowAbove(int reach, int lag) {
        assertThat(run("", "a[1000*i + j - 1] * a[1000*i + j - 1000 + " + reach + "];")
                        .steps())
                .contains("skew j by " + lag + " against i, in bands of 8");
    }

    @Test
    void theOptionSetsTheRows() {
        assertThat(run("rows=16", "a[1000*i + j - 1] * a[1000*i + j - 1000];").steps())
                .contains("skew j by 1 against i, in bands of 16");
    }

    @Test
    void aCellThatNeedsTheEndOfTheRowAboveStays() {
        assertThat(run("", "a[1000*i + j - 1] * a[1000*i + m - 1001];").remarks())
                .containsExactly("missed Dependence");
    }

    @Test
    void aTableWithOneFreeDirectionIsLeftToOtherPasses() {
        assertThat(run("", "a[1000*i + j - 1] * b[j];").remarks()).containsExactly("note NoWavefront");
        assertThat(run("", "a[1000*i + j - 1000] * b[j];").remarks()).containsExactly("note NoWavefront");
    }

    @Test
    void aTargetWithoutVectorsGetsNoWavefront() {
        doReturn(Optional.empty()).when(target).vectors();
        assertThat(run("", "a[1000*i + j - 1] * a[1000*i + j - 1000];").steps()).isEmpty();
    }

    private TreeOutcome run(String options, String cell) {
        return TreeOutcome.of(SkewModule.pass(), options, TABLE + cell, target, false);
    }
}
