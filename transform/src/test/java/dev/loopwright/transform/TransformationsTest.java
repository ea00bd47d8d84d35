package dev.loopwright.transform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;
import org.junit.jupiter.api.Test;

class TransformationsTest {
    private static final String I = "for (i = 0; i < n; i++) ";
    private static final String J = "for (j = 0; j < m; j++) ";

    @Test
    void permuteFindsTheBoundsOfATriangle() {
        assertThat(Written.text(Written.of(I + "for (j = 0; j < i; j++) b[64*j + i] = 1.0;")
                        .onLoop(loop -> Permute.apply(loop, List.of(1, 0)))))
                .contains("for (j = 0; j < n - 1; j++) { for (i = j + 1; i < n; i++) {");
    }

    @Test
    void permuteNamesTheDependenceThatItWouldReverse() {
        assertThat(Written.refusal(Written.of(I + J + "b[64*i + j + 64] = b[64*i + j + 1];")
                        .onLoop(loop -> Permute.apply(loop, List.of(1, 0)))))
                .isEqualTo("Dependence");
    }

    @Test
    void fuseAllowsOnlyWhatAnEarlierIterationLeft() {
        assertThat(Written.text(Written.of(I + "b[i + 1] = 1.0; for (k = 0; k < n; k++) c[k] = b[k];")
                        .onAll(Fuse::apply)))
                .containsOnlyOnce("for (");
        assertThat(Written.refusal(Written.of(I + "b[i] = 1.0; for (k = 0; k < n; k++) c[k] = b[k + 1];")
                        .onAll(Fuse::apply)))
                .isEqualTo("Dependence");
    }

    @Test
    void cutDropsTheConditionsThatItDecides() {
        Written nest = Written.of(I + "if (i < 3) { b[i] = 1.0; } else { c[i] = 2.0; }");
        assertThat(Written.text(nest.onLoop(loop -> Cut.apply(loop, Polynomial.of(3)))))
                .doesNotContain("if (")
                .contains("for (i = 3; i < n; i++) { c[i] =");
    }

    @Test
    void mergeTestsAPitchThatOnlyTheRunKnows() {
        assertThat(Written.text(Written.of(I + J + "b[i*m + j] = 1.0;").onLoop(loop -> Merge.apply(loop, 2))))
                .doesNotContain("version")
                .containsOnlyOnce("for (");
        assertThat(Written.text(Written.of(I + J + "b[i*p + j] = 1.0;").onLoop(loop -> Merge.apply(loop, 2))))
                .contains("version (PITCH");
        assertThat(Written.refusal(Written.of(I + J + "b[i*m*p + j] = 1.0;").onLoop(loop -> Merge.apply(loop, 2))))
                .isEqualTo("NotInRowOrder");
    }

    @Test
    void promoteTestsThatTheLoopRunsUnlessTheCellIsStoredAnyway() {
        assertThat(Written.text(Written.of(J + "b[0] = b[0] + c[j];").onAll(Promote::apply)))
                .contains("version (SIZE m >= 1)");
        assertThat(Written.text(
                        Written.of("b[0] = 0.0;" + J + "b[0] = b[0] + c[j];").onAll(Promote::apply)))
                .doesNotContain("version");
    }

    @Test
    void aStatementKeepsItsIdentityInAllItsCopies() {
        Written nest = Written.of(I + "b[i] = 1.0;");
        List<Node.Store> copies = Trees.all(
                nest.onLoop(loop -> Jam.unroll(loop, 3)).granted().orElseThrow().body(), Node.Store.class);
        assertThat(copies)
                .hasSize(4)
                .extracting(store -> store.origin().statement())
                .containsOnly(Trees.all(nest.source().nest().body(), Node.Store.class)
                        .get(0)
                        .origin()
                        .statement());
    }

    @Test
    void aScheduleListsItsStepsAndMarksThoseThatWereReplaced() {
        Written nest = Written.of(I + "{ float s = 0.0; " + J + "s = s + c[64*j + i]; b[i] = s; }");
        Schedule distributed = nest.onLoop(loop -> Distribute.ways(loop, true)
                        .map(ways -> ways.get(0).apply(8).applied(loop.loop().location(), Message.named("Done"))))
                .granted()
                .orElseThrow();
        assertThat(distributed.toString()).contains("test, line 1: distribute i into 3 loops\n");
        assertThat(distributed.findings().get(0).holdsIn(distributed.nest())).isTrue();
    }

    @Test
    void aPassMayGoBackToBeforeAnExpansion() {
        Written nest = Written.of(I + "{ float s = 0.0; " + J + "s = s + c[64*j + i]; b[i] = s; }");
        Schedule distributed = nest.schedule()
                .mapLoops(loop -> Distribute.ways(loop, true)
                        .granted()
                        .orElseThrow()
                        .get(0)
                        .apply(8)
                        .applied(loop.loop().location(), Message.named("Done")));
        Schedule back = distributed.forPass("later").beforeExpansions();
        assertThat(back.body()).isEqualTo(nest.source().nest().body());
        assertThat(back.toString()).contains("distribute i into 3 loops (replaced)");
        assertThat(back.findings().get(0).holdsIn(back.nest())).isFalse();
    }

    @Test
    void fuseMovesInNoLoadThatTheLoopsOverwrite() {
        assertThat(Written.refusal(
                        Written.of("float x = b[1];" + I + "b[i] = x * c[i];").onAll(Fuse::apply)))
                .isEqualTo("Dependence");
    }

    @Test
    void noStripPassesALoopThatCarriesAScalar() {
        Written nest = Written.of("-> s float s = 0.0;" + I + J + "s = s + b[64*i + j];");
        assertThat(Written.refusal(
                        nest.onLoop(loop -> Split.apply(loop, nest.counter("j"), 2, new Symbol.Counter("strip")))))
                .isEqualTo("CarriedValue");
    }

    @Test
    void theLanesOfAJammedTriangleKeepTheirOrder() {
        Written nest = Written.of(
                I
                        + "for (j = i; j < 9; j++) { float s = b[64*i + j + 1]; for (k = 0; k < p; k++) s = s + c[k]; b[64*i + j] = s; }");
        assertThat(nest.onLoop(loop -> Jam.apply(loop, 3)).granted()).isPresent();
    }

    @Test
    void aVersionKeepsTheLoopsFromBeforeForSmallSizes() {
        Written nest = Written.of(I + "b[i] = 1.0;");
        assertThat(Written.text(nest.onLoop(loop -> Jam.unroll(loop, 2)
                        .map(unrolled -> Version.fromSize(unrolled, loop.loop().trips(), 4)))))
                .startsWith("version (SIZE n >= 4)")
                .contains("else { for (i_2 = 0; i_2 < n; i_2++) [small]");
    }
}
