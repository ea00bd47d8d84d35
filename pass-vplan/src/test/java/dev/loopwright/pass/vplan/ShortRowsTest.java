package dev.loopwright.pass.vplan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.target.simd.SimdModule;
import dev.loopwright.testkit.TreeOutcome;
import java.util.List;
import org.junit.jupiter.api.Test;

class ShortRowsTest {
    private static final String HEADER = "nest (i32 n, i32 p, float *restrict a, float *restrict b) ";
    private static final Target AVX2 = TreeOutcome.target(SimdModule.target(), "x86_64", "+avx2");

    @Test
    void independentColumnsRunInFourLanes() {
        assertThat(remarks("a[j + 100]")).contains("note ShortRows");
    }

    @Test
    void aShorterDependenceKeepsThemScalar() {
        assertThat(remarks("a[j + 2]")).doesNotContain("note ShortRows");
    }

    @Test
    void soDoesOneThatWouldNeedACheck() {
        assertThat(remarks("a[j + p]")).doesNotContain("note ShortRows");
    }

    /** Both arms hold the same loops, as if a pass had meant the first for large sizes. */
    private static List<String> remarks(String result) {
        String sums = "for (j = 0; j < n; j++) # { float s = a[j]; for (i = 0; i < 50; i++) # s = s / b[100*i + j]; "
                + result + " = s; }";
        String text = HEADER + "known n <= 100; version (SIZE n >= 32) { " + sums.replace("#", "[vectorized]")
                + " } else { " + sums.replace("#", "[small]") + " }";
        return TreeOutcome.of(VplanModule.pass(), "", text, AVX2, false).remarks();
    }
}
