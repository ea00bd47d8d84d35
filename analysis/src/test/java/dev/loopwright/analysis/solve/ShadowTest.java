package dev.loopwright.analysis.solve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ShadowTest {
    private static final Symbol.Counter I = new Symbol.Counter("i");
    private static final Symbol.Counter J = new Symbol.Counter("j");

    @Test
    void itsEndsAreTheValuesThatAreReallyTaken() {
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            int rows = random.nextInt(6);
            int slope = random.nextInt(3) - 1;
            int end = random.nextInt(8) - 2;
            int weight = random.nextInt(2);
            Facts facts = Facts.NONE
                    .inside(new Facts.Range(I, Polynomial.ZERO, Polynomial.of(rows)))
                    .inside(new Facts.Range(
                            J, Polynomial.ZERO, Polynomial.of(I).times(slope).plus(end)));
            IntSummaryStatistics taken = IntStream.range(0, rows)
                    .flatMap(i -> IntStream.range(0, slope * i + end).map(j -> 8 * (weight == 0 ? i : j) + 3))
                    .summaryStatistics();

            Shadow shadow = Shadow.of(
                            Polynomial.of(weight == 0 ? I : J).times(8).plus(3), facts)
                    .orElseThrow();

            assertThat(shadow.needs().stream().allMatch(Facts.NONE::proves)).isEqualTo(taken.getCount() > 0);
            if (taken.getCount() > 0) {
                assertThat(List.of(shadow.least(), shadow.most()))
                        .containsExactly(Polynomial.of(taken.getMin()), Polynomial.of(taken.getMax()));
            }
        }
    }

    @Test
    void aSteeperBoundHasNoExactShadow() {
        Facts facts = Facts.NONE
                .inside(new Facts.Range(I, Polynomial.ZERO, Polynomial.of(9)))
                .inside(new Facts.Range(
                        J, Polynomial.ZERO, Polynomial.of(I).times(2).plus(-3)));

        assertThat(Shadow.of(Polynomial.of(J), facts)).isEmpty();
    }
}
