package dev.loopwright.pass.parallelize;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.spy;

import dev.loopwright.analysis.Analyses;
import dev.loopwright.analysis.WrittenNest;
import dev.loopwright.analysis.target.Target;
import dev.loopwright.target.simd.SimdModule;
import dev.loopwright.testkit.TreeOutcome;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;

class SharingTest {
    private static final String HEADER =
            "nest (i32 n, i32 m, float *restrict a, float *restrict b, float *c, float *d) ";
    private static final String GRID = "for (i = 0; i < n; i++) for (j = 0; j < m; j++) ";

    private final Target target = TreeOutcome.target(SimdModule.target(), "x86_64", "+avx2", "+fma");

    @Test
    void theOutermostIndependentLoopIsShared() {
        assertThat(run("", GRID + "a[i*m + j] = b[j];").steps())
                .contains("share i among threads")
                .doesNotContain("share j among threads");
        assertThat(run("", GRID + "a[i*m + j + m] = a[i*m + j];").steps())
                .contains("share j among threads")
                .doesNotContain("share i among threads");
    }

    @Test
    void aFewIterationsLeaveTheThreadsToTheLoopInside() {
        assertThat(run("", "for (i = 0; i < 3; i++) for (j = 0; j < m; j++) a[i*m + j] = b[j];")
                        .steps())
                .contains("share j among threads");
    }

    @Test
    void theTestOfTheWorkFollowsTheOption() {
        assertThat(leastSize("least-cycles=8000000") / leastSize("least-cycles=1000000"))
                .isCloseTo(8, Offset.offset(0.01));
    }

    private double leastSize(String options) {
        Matcher test = Pattern.compile("version if [nm]\\*[nm] >= (\\d+)")
                .matcher(String.join(
                        "\n", run(options, GRID + "a[i*m + j] = b[j];").steps()));
        assertThat(test.find()).isTrue();
        return Double.parseDouble(test.group(1));
    }

    @Test
    void smallWorkStaysAsItIs() {
        assertThat(run("", "for (i = 0; i < 100; i++) a[i] = b[i];").remarks()).containsExactly("note NothingToShare");
    }

    @Test
    void anOverlapSendsTheInputToOneThreadAndNotToTheFallback() {
        assertThat(run("", "for (i = 0; i < n; i++) c[i] = d[i];").text())
                .startsWith("version (")
                .contains("OVERLAP");
    }

    @Test
    void aSystemWithoutTheRuntimeIsToldSo() {
        WrittenNest nest = WrittenNest.of(HEADER + GRID + "a[i*m + j] = b[j];", target);
        Analyses analyses = spy(nest.analyses());
        doReturn(false).when(analyses).hasThreads();
        assertThat(TreeOutcome.of(ParallelizeModule.pass(), "", nest.nest(), analyses, false)
                        .remarks())
                .containsExactly("missed NoThreads");
    }

    private TreeOutcome run(String options, String body) {
        return TreeOutcome.of(ParallelizeModule.pass(), options, HEADER + body, target, false);
    }
}
