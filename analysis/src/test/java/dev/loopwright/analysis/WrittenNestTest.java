package dev.loopwright.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.ir.nest.Assumption;
import java.util.List;
import org.junit.jupiter.api.Test;

class WrittenNestTest {
    @Test
    void onlyArraysWithoutRestrictNeedAnOverlapCheck() {
        assertThat(assumptionsWith("float *b")).extracting(Assumption::kind).contains(Assumption.Kind.OVERLAP);
        assertThat(assumptionsWith("float *restrict b")).isEmpty();
    }

    private static List<Assumption> assumptionsWith(String source) {
        WrittenNest copy = WrittenNest.of(
                "nest (i32 n, float *a, " + source + ") for (i = 0; i < n; i++) a[i] = b[i];", mock(Target.class));
        return copy.analyses()
                .dependences(copy.loop("i"), copy.top())
                .granted()
                .orElseThrow()
                .assumptions();
    }
}
