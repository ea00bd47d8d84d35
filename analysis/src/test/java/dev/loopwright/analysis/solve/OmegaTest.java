package dev.loopwright.analysis.solve;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class OmegaTest {
    private static final int LIMIT = 4;

    @Property(tries = 2000, seed = "1")
    void agreesWithEnumeration(@ForAll long seed) {
        Random random = new Random(seed);
        List<long[]> zero = rows(random, random.nextInt(2));
        List<long[]> nonNegative = rows(random, 1 + random.nextInt(4));
        for (int variable = 1; variable <= 3; variable++) {
            for (int sign : List.of(-1, 1)) {
                long[] bound = {LIMIT, 0, 0, 0};
                bound[variable] = sign;
                nonNegative.add(bound);
            }
        }
        int side = 2 * LIMIT + 1;
        boolean solvable = IntStream.range(0, side * side * side)
                .mapToObj(point ->
                        new long[] {1, point % side - LIMIT, point / side % side - LIMIT, point / side / side - LIMIT})
                .anyMatch(point -> zero.stream().allMatch(row -> dot(row, point) == 0)
                        && nonNegative.stream().allMatch(row -> dot(row, point) >= 0));

        assertThat(Omega.maySolve(
                        3,
                        zero.stream().map(Row::of).toList(),
                        nonNegative.stream().map(Row::of).toList()))
                .isEqualTo(solvable);
    }

    private static List<long[]> rows(Random random, int count) {
        return Stream.generate(() -> random.longs(4, -6, 7).toArray())
                .limit(count)
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static long dot(long[] row, long[] point) {
        return IntStream.range(0, row.length).mapToLong(i -> row[i] * point[i]).sum();
    }
}
