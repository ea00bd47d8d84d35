package dev.loopwright.analysis.lift;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PragmasTest {
    private static final String LOOP = Lifted.loopAround("""
            %at = getelementptr inbounds i32, ptr %a, i64 %i
            store i32 7, ptr %at, !llvm.access.group !2
            """) + "!2 = distinct !{}\n";

    @Test
    void aLoopWithoutPragmasHasNoHints() {
        assertThat(hintsOf(LOOP)).isEqualTo(LoopHints.NONE);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "vectorize.enable | i1 true | VECTORIZE_FORCED",
                "vectorize.enable | i1 false | VECTORIZE_FORBIDDEN",
                "vectorize.width | i32 1 | VECTORIZE_FORBIDDEN",
                "distribute.enable | i1 true | DISTRIBUTE_FORCED",
                "distribute.enable | i1 false | DISTRIBUTE_FORBIDDEN",
            })
    void aPragmaBecomesAMark(String name, String value, String mark) {
        assertThat(hintsWith(name, value).marks()).extracting(Object::toString).containsExactly(mark);
    }

    @Test
    void aWidthIsReadButNotPassedOnToLlvm() {
        LoopHints hints = hintsWith("vectorize.width", "i32 8");

        assertThat(hints.width()).isEqualTo(8);
        assertThat(hints.carried()).isEmpty();
    }

    @Test
    void aHintForLlvmIsCarriedAlong() {
        assertThat(hintsWith("unroll.count", "i32 4").carried()).containsExactly("!1");
    }

    @Test
    void aPromiseOfParallelismCountsOnlyIfItCoversEachAccess() {
        String ir = Lifted.hinted(LOOP.replace(", !llvm.access.group !2", ""), "!\"llvm.loop.parallel_accesses\", !2");

        assertThat(hintsWith("parallel_accesses", "!2")).isNotEqualTo(LoopHints.NONE);
        assertThat(hintsOf(ir)).isEqualTo(LoopHints.NONE);
    }

    private static LoopHints hintsWith(String name, String value) {
        return hintsOf(Lifted.hinted(LOOP, "!\"llvm.loop." + name + "\", " + value));
    }

    private static LoopHints hintsOf(String ir) {
        return ((Node.Loop) Lifted.from(ir).nest().body().get(0)).hints();
    }
}
