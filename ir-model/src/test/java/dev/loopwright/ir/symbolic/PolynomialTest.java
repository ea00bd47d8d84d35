package dev.loopwright.ir.symbolic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;

import java.util.List;
import java.util.Random;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class PolynomialTest {
    private static final List<Symbol> SYMBOLS = List.of(new Symbol.Counter("i"), new Symbol.Counter("j"));

    @Property(tries = 500, seed = "1")
    void operationsAgreeWithIntegers(
            @ForAll long seed,
            @ForAll @IntRange(min = -9, max = 9) int i,
            @ForAll @IntRange(min = -9, max = 9) int j,
            @ForAll @IntRange(min = 1, max = 9) int divisor) {
        Random random = new Random(seed);
        Polynomial left = any(random, 3);
        Polynomial right = any(random, 3);
        ToLongFunction<Polynomial> value = polynomial -> polynomial
                .substitute(SYMBOLS.get(0), Polynomial.of(i))
                .substitute(SYMBOLS.get(1), Polynomial.of(j))
                .asLong()
                .orElseThrow();
        long a = value.applyAsLong(left);
        long b = value.applyAsLong(right);

        assertThat(Stream.of(
                                left.plus(right),
                                left.minus(right),
                                left.times(right),
                                left.min(right),
                                left.max(right),
                                left.floorDiv(divisor),
                                left.ceilDiv(divisor))
                        .mapToLong(value))
                .containsExactly(
                        a + b,
                        a - b,
                        a * b,
                        Math.min(a, b),
                        Math.max(a, b),
                        Math.floorDiv(a, divisor),
                        -Math.floorDiv(-a, divisor));
    }

    @Property(tries = 200, seed = "1")
    void spellingDoesNotMatter(@ForAll long seed) {
        Random random = new Random(seed);
        Polynomial a = any(random, 2);
        Polynomial b = any(random, 2);
        Polynomial c = any(random, 2);

        assertThat(a.times(b.plus(c))).isEqualTo(c.times(a).plus(a.times(b)));
    }

    @Property(tries = 500, seed = "1")
    void divisionLosesNothingAndUndoesMultiplication(@ForAll long seed) {
        Random random = new Random(seed);
        Polynomial dividend = any(random, 3);
        Polynomial divisor = any(random, 2);
        Assume.that(!divisor.isZero());
        Polynomial.Division parts = dividend.dividedBy(divisor);

        assertThat(parts.quotient().times(divisor).plus(parts.remainder())).isEqualTo(dividend);
        assertThat(dividend.times(divisor).dividedBy(divisor))
                .isEqualTo(new Polynomial.Division(dividend, Polynomial.ZERO));
    }

    private static Polynomial any(Random random, int depth) {
        return switch (random.nextInt(depth == 0 ? 2 : 6)) {
            case 0 -> Polynomial.of(random.nextInt(-5, 6));
            case 1 -> Polynomial.of(SYMBOLS.get(random.nextInt(2)));
            case 2 -> any(random, depth - 1).plus(any(random, depth - 1));
            case 3 -> any(random, depth - 1).times(any(random, depth - 1));
            case 4 -> any(random, depth - 1).min(any(random, depth - 1));
            default -> any(random, depth - 1).floorDiv(1 + random.nextInt(4));
        };
    }
}
