package dev.loopwright.analysis.solve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ConstraintsTest {
    private static final int LIMIT = 3;
    private static final int SIDE = 2 * LIMIT + 1;

    private final List<Symbol> symbols =
            Stream.of("x", "y", "z").<Symbol>map(Symbol.Counter::new).toList();

    @Property(tries = 1000, seed = "1")
    void allowsTheValuesThatEnumerationFindsWhetherProjectedOrNot(@ForAll long seed) {
        List<Condition.Sign> conditions = conditions(new Random(seed));
        Polynomial subject = Polynomial.of(symbols.get(0));
        Constraints whole = Constraints.of(conditions);
        Set<Integer> found = enumerate(conditions);

        assertThat(allowed(whole, subject)).isEqualTo(found);
        assertThat(allowed(whole.projectedOn(List.of(subject)), subject)).isEqualTo(found);
    }

    /** A box and two conditions, which stay within the case splits that are made. */
    private List<Condition.Sign> conditions(Random random) {
        List<Condition.Sign> conditions = new ArrayList<>();
        for (Symbol symbol : symbols) {
            conditions.add(Condition.atLeast(Polynomial.of(symbol), Polynomial.of(-LIMIT)));
            conditions.add(Condition.atLeast(Polynomial.of(LIMIT), Polynomial.of(symbol)));
        }
        Polynomial shared = derived(linear(random), random);
        for (Polynomial inner : List.of(shared, derived(shared, random))) {
            Polynomial value = linear(random).plus(inner.times(random.nextInt(5) - 2));
            conditions.add(new Condition.Sign(
                    value, List.of(Condition.Relation.values()).get(random.nextInt(3))));
        }
        return conditions;
    }

    private Polynomial derived(Polynomial argument, Random random) {
        return switch (random.nextInt(4)) {
            case 0 -> argument.min(linear(random));
            case 1 -> argument.max(linear(random));
            case 2 -> argument.floorDiv(2 + random.nextInt(2));
            default -> linear(random);
        };
    }

    private Polynomial linear(Random random) {
        Polynomial sum = Polynomial.of(random.nextInt(9) - 4);
        for (Symbol symbol : symbols) {
            sum = sum.plus(Polynomial.of(symbol).times(random.nextInt(5) - 2));
        }
        return sum;
    }

    private Set<Integer> enumerate(List<Condition.Sign> conditions) {
        Set<Integer> found = new HashSet<>();
        for (int index = 0; index < SIDE * SIDE * SIDE; index++) {
            int[] point = {index % SIDE - LIMIT, index / SIDE % SIDE - LIMIT, index / SIDE / SIDE - LIMIT};
            if (conditions.stream().allMatch(condition -> holds(condition, point))) {
                found.add(point[0]);
            }
        }
        return found;
    }

    private boolean holds(Condition.Sign condition, int[] point) {
        int sign = condition
                .value()
                .substitute(symbol -> Polynomial.of(point[symbols.indexOf(symbol)]))
                .constantTerm()
                .signum();
        return switch (condition.relation()) {
            case ZERO -> sign == 0;
            case NON_ZERO -> sign != 0;
            case NON_NEGATIVE -> sign >= 0;
        };
    }

    private static Set<Integer> allowed(Constraints system, Polynomial subject) {
        Set<Integer> allowed = new HashSet<>();
        for (int value = -LIMIT - 1; value <= LIMIT + 1; value++) {
            if (system.and(List.of(Condition.equal(subject, Polynomial.of(value))))
                    .maySatisfy()) {
                allowed.add(value);
            }
        }
        return allowed;
    }
}
