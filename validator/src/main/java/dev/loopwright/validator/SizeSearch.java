package dev.loopwright.validator;

import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Operand;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;

/**
 * Looks for small sizes that meet the nests' assumptions and lead to a goal. It starts from random ones, and mends the
 * first demand that fails, by the least change, until none does.
 */
final class SizeSearch {
    private static final int MOST_REPAIRS = 16;
    private static final long[] LADDER = {
        0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 13, 16, 17, 19, 25, 32, 33, 37, 49, 64, 67, 99, 131, 195, 259, 387, 515, 1027,
        2051, 4099
    };

    /** A condition on the way to a goal, or a loop on it that must run so many times. */
    private interface Demand {
        /** Also binds the loop's counter, for the demands that follow. */
        boolean isMet();
    }

    private final Unknowns unknowns;
    private final List<Condition> required;
    private final Numbers numbers;
    private final Random random;

    SizeSearch(Unknowns unknowns, List<Condition> required, Numbers numbers, Random random) {
        this.unknowns = unknowns;
        this.required = required;
        this.numbers = numbers;
        this.random = random;
    }

    /** Sizes from {@code least} to {@code most}, and arrays that lie far apart. */
    Input randomInput(int least, int most, int seed) {
        Map<Value, Long> values = new LinkedHashMap<>();
        unknowns.sizes().forEach(size -> values.put(size, Integers.wrap(random.nextInt(least, most + 1), size.type())));
        for (int i = 0; i < unknowns.arrays().size(); i++) {
            values.put(unknowns.arrays().get(i), Input.addressOfArray(i));
        }
        return new Input(values, seed);
    }

    /** @param trips how often the last loop of the path should run, if the path ends in one */
    Optional<Input> find(Input start, List<Goal.Turn> path, int trips) {
        List<Demand> demands = demands(path, trips);
        Input input = start;
        for (int repair = 0; repair < MOST_REPAIRS; repair++) {
            int failed = outcomes(input, demands).indexOf(false);
            Optional<Input> mended = failed < 0 ? Optional.of(input) : mend(input, demands, failed);
            if (failed < 0 || mended.isEmpty()) {
                return mended;
            }
            input = mended.get();
        }
        return Optional.empty();
    }

    private List<Demand> demands(List<Goal.Turn> path, int trips) {
        List<Demand> demands = new ArrayList<>();
        addEach(required, true, demands);
        for (int i = 0; i < path.size(); i++) {
            Goal.Turn turn = path.get(i);
            if (turn.node() instanceof Node.Loop loop && !readsData(loop.operands())) {
                demands.add(running(loop, i == path.size() - 1 ? trips : 1, random.nextBoolean()));
            } else if (turn.node() instanceof Node.If branch) {
                addEach(List.of(branch.condition()), turn.body() == 0, demands);
            } else if (turn.node() instanceof Node.Version version) {
                List<Condition> all = version.assumptions().stream()
                        .map(Assumption::condition)
                        .toList();
                addEach(
                        turn.body() == 0 ? all : List.of(all.get(random.nextInt(all.size()))),
                        turn.body() == 0,
                        demands);
            }
        }
        return demands;
    }

    private void addEach(List<Condition> conditions, boolean expected, List<Demand> demands) {
        for (Condition condition : conditions) {
            if (!(condition instanceof Condition.Truth) && !readsData(condition.operands())) {
                demands.add(() -> numbers.holds(condition) == expected);
            }
        }
    }

    private static boolean readsData(List<Operand> operands) {
        return !Trees.scalarsIn(operands).isEmpty();
    }

    private Demand running(Node.Loop loop, int trips, boolean inLastIteration) {
        return () -> {
            long lower = numbers.of(loop.lower());
            long upper = numbers.of(loop.upper());
            numbers.bind(loop.counter(), inLastIteration ? upper - 1 : lower);
            return upper - lower >= trips;
        };
    }

    private List<Boolean> outcomes(Input input, List<Demand> demands) {
        numbers.bind(input);
        return outcomes(demands);
    }

    private static List<Boolean> outcomes(List<Demand> demands) {
        List<Boolean> outcomes = new ArrayList<>();
        for (Demand demand : demands) {
            try {
                outcomes.add(demand.isMet());
            } catch (Stop overflow) {
                outcomes.add(false);
            }
        }
        return outcomes;
    }

    /** Of the changes to one size that meet the demand, the one that breaks the fewest others. */
    private Optional<Input> mend(Input input, List<Demand> demands, int failed) {
        List<Demand> upToFailed = demands.subList(0, failed + 1);
        List<Input> mended = new ArrayList<>();
        for (Value size : unknowns.sizes()) {
            numbers.bind(input);
            for (long value : candidates(input, size)) {
                numbers.bind(size, Integers.wrap(value, size.type()));
                if (outcomes(upToFailed).get(failed)) {
                    mended.add(input.with(size, value));
                    break;
                }
            }
        }
        Collections.shuffle(mended, random);
        return mended.stream()
                .max(Comparator.comparingInt(each -> Collections.frequency(outcomes(each, demands), true)))
                .or(() -> raiseAll(input, upToFailed));
    }

    /** For a demand on the least of several sizes, which no single change meets. */
    private Optional<Input> raiseAll(Input input, List<Demand> upToFailed) {
        Input raised = input;
        for (long floor : LADDER) {
            for (Value size : unknowns.sizes()) {
                raised = raised.with(size, Math.max(floor, raised.valueOf(size)));
            }
            if (outcomes(raised, upToFailed).get(upToFailed.size() - 1)) {
                return Optional.of(raised);
            }
        }
        return Optional.empty();
    }

    /** Nearest first. The values of the other sizes serve demands such as that a pitch equals a row. */
    private List<Long> candidates(Input input, Value size) {
        Set<Long> values = new TreeSet<>(List.of(-1L));
        Arrays.stream(LADDER).forEach(values::add);
        for (Value other : unknowns.sizes()) {
            long value = input.valueOf(other);
            values.addAll(List.of(value - 1, value, value + 1, value + 2));
            unknowns.sizes().forEach(third -> values.add(value * input.valueOf(third)));
        }
        long now = input.valueOf(size);
        return values.stream()
                .sorted(Comparator.comparingLong(value -> Math.abs(value - now)))
                .toList();
    }
}
