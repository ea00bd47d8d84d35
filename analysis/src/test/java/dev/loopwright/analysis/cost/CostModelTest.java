package dev.loopwright.analysis.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import dev.loopwright.analysis.WrittenNest;
import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.analysis.target.Work;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CostModelTest {
    private static final String HEADER =
            "nest (i32 n, i32 m, i32 p, float *restrict a, float *restrict b, i32 *restrict c) ";
    private static final String I = "for (i = 0; i < n; i++) ";
    private static final String J = "for (j = 0; j < m; j++) ";

    private final Target target = mock(Target.class);
    private final VectorUnit unit = mock(VectorUnit.class);

    @BeforeEach
    void describeACore() {
        when(target.caches()).thenReturn(new Target.Caches(64, 32 << 10, 512 << 10));
        when(target.scalarCycles(any())).thenReturn(1.0);
        when(target.scalarCycles(Work.CALL)).thenReturn(50.0);
        when(target.floatingLatency()).thenReturn(10);
        when(target.vectors()).thenReturn(Optional.of(unit));
        when(unit.registerBits()).thenReturn(256);
        when(unit.largestGroup()).thenReturn(4);
        when(unit.supports(any())).thenReturn(true);
        when(unit.masks(any())).thenReturn(true);
        when(unit.cycles(any(), anyInt(), anyInt()))
                .thenAnswer(call ->
                        call.<Integer>getArgument(2) * (call.getArgument(0) == Work.STRIDED_ACCESS ? 4 : 1 / 8.0));
    }

    @Test
    void thePriceFollowsEachSizeOnItsOwn() {
        Price price = price(I + J + "a[i*m + j] = @expf<float>(b[j]);");
        Scenario few = Scenario.LARGE.with(price.dimensions().get(0), 10);
        assertThat(price.dimensions()).hasSize(2);
        assertThat(price.in(Scenario.LARGE).work() / price.in(few).work()).isCloseTo(100, withinPercentage(2));
    }

    @Test
    void aSizeMayBeADifference() {
        assertThat(work("for (i = m; i < n; i++) a[i] = @expf<float>(b[i]);"))
                .isEqualTo(work(I + "a[i] = @expf<float>(b[i]);"));
    }

    @Test
    void aTriangleCostsHalfASquare() {
        assertThat(work(I + "for (j = 0; j < i; j++) a[j] = @expf<float>(b[j]);")
                        / work(I + J + "a[j] = @expf<float>(b[j]);"))
                .isCloseTo(0.5, withinPercentage(5));
    }

    @Test
    void stripsCostWhatTheirLoopDid() {
        String strips = "for (s = 0; s < floordiv(n + 299, 300); s++) for (i = 300*s; i < min(n, 300*s + 300); i++) ";
        WrittenNest whole = WrittenNest.of(HEADER + I + "a[i] = @expf<float>(b[i]);", target);
        double plain = whole.analyses().costs().cycles(whole.nest().body(), whole.top());
        assertThat(whole.analyses()
                        .costs()
                        .cycles(
                                whole.sibling(HEADER + strips + "a[i] = @expf<float>(b[i]);")
                                        .body(),
                                whole.top()))
                .isCloseTo(plain, withinPercentage(1));
    }

    @Test
    void workUnderARareConditionCostsLittleUnlessItRunsInLanes() {
        Price scalar = price(I + "if (b[i] > 0.0) a[i] = @expf<float>(b[i]);");
        Price inLanes = price(I + "if (b[i] > 0.0) a[i] = b[i] * b[i];");
        Scenario rare = Scenario.LARGE.withDensity(0.01);
        assertThat(scalar.in(rare).work()).isLessThan(scalar.in(Scenario.LARGE).work() / 5);
        assertThat(inLanes.in(rare).work()).isEqualTo(inLanes.in(Scenario.LARGE).work());
    }

    @Test
    void aConditionThatTheInnerLoopDoesNotChangeSkipsIt() {
        Price price = price(I + J + "if (b[i] > 0.0) a[i*m + j] = @expf<float>(1.0);");
        assertThat(price.in(Scenario.LARGE.withDensity(0)).work()).isLessThan(10 * 1000);
    }

    @Test
    void anOrderedSumWaitsButAnIntegerSumRunsInLanes() {
        assertThat(work("-> s float s = 0.0;" + I + "s = s + a[i];")).isGreaterThanOrEqualTo(10 * 1000);
        assertThat(work("-> s i32 s = 0;" + I + "s = s + c[i];")).isLessThan(1000);
        assertThat(work(I + "c[-1] = c[-1] + c[i];")).isLessThan(1000);
    }

    @Test
    void aCoreThatLooksAheadOverlapsShortSums() {
        String rows = I + "{ float s = 0.0; for (j = 0; j < 16; j++) s = s + b[16*i + j]; a[i] = s; }";
        double inOrder = work(rows);
        when(target.reorderWindow()).thenReturn(100.0);
        assertThat(work(rows)).isLessThan(inOrder / 2);
    }

    @Test
    void adviceCountsOnlyIfTheStatementsCanRunInLanes() {
        String sums = "for (j = 0; j < m; j++) # { float s = 0.0; " + I + "s = s + b[i*m + j]; a[j] = %s; }";
        assertThat(work(sums.formatted("s").replace("#", "[lanes 4]")))
                .isLessThan(work(sums.formatted("s").replace("#", "")) / 8);
        assertThat(work(sums.formatted("@expf<float>(s)").replace("#", "[lanes 4]")))
                .isEqualTo(work(sums.formatted("@expf<float>(s)").replace("#", "")));
    }

    @Test
    void llvmHasAVersionForAStrideOfOne() {
        Price price = price(I + "a[i] = b[i*p];");
        assertThat(price.unitStrides()).hasSize(1);
        assertThat(price.in(Scenario.LARGE.withUnit(price.unitStrides())).work())
                .isLessThan(price.in(Scenario.LARGE).work() / 4);
    }

    @Test
    void columnsMissMoreThanRowsAndMostAtAPowerOfTwo() {
        Price columns = price(J + I + "a[i*m + j] = 0.0;");
        assertThat(columns.in(Scenario.LARGE).memory())
                .isGreaterThan(5
                        * price(I + J + "a[i*m + j] = 0.0;").in(Scenario.LARGE).memory());
        assertThat(columns.in(Scenario.LARGE.withSizes(1024)).memory())
                .isGreaterThan(2 * columns.in(Scenario.LARGE).memory());
        assertThat(columns.in(Scenario.LARGE.withSizes(50)).memory()).isZero();
    }

    @Test
    void aVersionCostsWhatTheArmDoesThatTheSizesChoose() {
        Price price =
                price("version (SIZE n >= 100) { " + I + "a[i] = 0.0; } else { " + I + "a[i] = @expf<float>(b[i]); }");
        assertThat(price.in(Scenario.LARGE.withSizes(99)).work())
                .isGreaterThan(10 * price.in(Scenario.LARGE.withSizes(100)).work());
    }

    private double work(String body) {
        return price(body).in(Scenario.LARGE).work();
    }

    private Price price(String body) {
        WrittenNest nest = WrittenNest.of(HEADER + body, target);
        return nest.analyses().costs().price(nest.nest().body(), nest.top());
    }
}
