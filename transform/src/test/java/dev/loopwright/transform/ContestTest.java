package dev.loopwright.transform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.when;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Odds;
import dev.loopwright.ir.nest.Trees;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ContestTest {
    private static final String COLUMNS = "for (j = 0; j < m; j++) for (i = 0; i < n; i++) ";

    @Test
    void onlyTheSizeThatFillsTheLanesIsTested() {
        assertThat(interchanged(Written.of(COLUMNS + "b[i*m + j] = c[i*m + j] * 2.0;"))
                        .granted()
                        .orElseThrow()
                        .toString())
                .containsPattern("version if m >= (4|8|12|16)\\b");
    }

    @Test
    void aRewriteThatLosesAtLargeSizesIsRefused() {
        assertThat(Written.refusal(interchanged(Written.of(COLUMNS + "b[j*n + i] = c[j*n + i] * 2.0;"))))
                .isEqualTo("WouldLose");
    }

    @Test
    void theTargetsPricesDecide() {
        Target slow = Written.core();
        when(slow.vectors()).thenReturn(Optional.empty());
        when(slow.scalarCycles(any())).thenReturn(1000.0);
        assertThat(Written.refusal(interchanged(Written.of(COLUMNS + "b[i*m + j] = c[i*m + j] * 2.0;", slow))))
                .isEqualTo("WouldLose");
    }

    @Test
    void workUnderAConditionIsSampled() {
        Verdict<Schedule> guarded = interchanged(Written.of(
                "for (j = 0; j < m; j++) if (c[j] > 0.0) for (i = 0; i < n; i++) b[i*m + j] = b[i*m + j] * 2.0;"));
        assertThat(guarded.granted().orElseThrow().toString()).containsPattern("version if \\d+ of 16 samples");
    }

    @Test
    void aConditionThatTheLoopsChangeCannotBeSampled() {
        Written nest = Written.of("for (j = 0; j < m; j++) if (b[j] > 0.0) b[j + 1] = c[j] / c[0];");
        assertThat(nest.onLoop(loop ->
                                Sampling.of(loop).isEmpty() ? Verdict.refuse(Contest.TOO_LITTLE) : Verdict.of(loop))
                        .granted())
                .isEmpty();
    }

    @Test
    void knownOddsNeedNoSamples() {
        Written nest = Written.of(
                "for (j = 0; j < m; j++) if (c[j] > 0.0) for (i = 0; i < n; i++) b[i*m + j] = b[i*m + j] * 2.0;");
        assertThat(withOdds(nest, 0.99).granted().orElseThrow().toString())
                .contains("permute")
                .doesNotContain("samples");
        assertThat(Written.refusal(withOdds(nest, 0.001))).isEqualTo("WouldLose");
    }

    private static Verdict<Schedule> withOdds(Written nest, double share) {
        List<Node> body = Trees.rewrite(
                nest.source().nest().body(),
                node -> List.of(
                        node instanceof Node.If branch
                                ? new Node.If(
                                        branch.condition(),
                                        branch.then(),
                                        branch.otherwise(),
                                        branch.origin().with(new Odds(share, share)))
                                : node));
        return Schedule.of(nest.source().nest().withBody(body), nest.source().analyses())
                .at(nest.counter("j"), ContestTest::interchange);
    }

    private static Verdict<Schedule> interchanged(Written nest) {
        return nest.onLoop(ContestTest::interchange);
    }

    private static Verdict<Schedule> interchange(Schedule loop) {
        return Permute.apply(loop, List.of(1, 0)).then(Contest::guard);
    }

    @Test
    void aFunctionGetsOnlySoMuchNewCode() {
        Written nest = Written.of(COLUMNS + "b[i*m + j] = c[i*m + j] * 2.0;");
        nest.source()
                .analyses()
                .budget()
                .spend(Collections.nCopies(50, nest.source().loop("j")));
        assertThat(interchanged(nest).granted()).isPresent();
        nest.source()
                .analyses()
                .budget()
                .spend(Collections.nCopies(200, nest.source().loop("j")));
        assertThat(Written.refusal(interchanged(nest))).isEqualTo("CodeBudget");
    }
}
