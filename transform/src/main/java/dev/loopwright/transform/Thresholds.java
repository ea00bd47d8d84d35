package dev.loopwright.transform;

import dev.loopwright.analysis.cost.Dimension;
import dev.loopwright.analysis.cost.Scenario;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Searches for the least value of each size from which one price beats another, whatever the other sizes are. */
final class Thresholds {
    /** Just past a power of two, vectors and tiles are at their emptiest. */
    private static final long[] LADDER = {
        1, 2, 3, 4, 5, 6, 8, 9, 12, 16, 17, 24, 32, 33, 48, 64, 65, 96, 129, 257, 385, 513, 769
    };

    private static final long[] CAPS = {4, 8, 16, 32, 64, 128};
    private static final long LARGE = 1000;
    private static final long MEDIUM = 72;

    /** Rows of this length share a few sets of the caches, and so do those of any multiple of the next. */
    private static final long CROWDED = 1024;

    private static final long CROWDING = 256;

    /** More large sizes than this would not fit any memory. */
    private static final int MOST_LARGE = 3;

    /** Code for only some of the large inputs must gain this much more. */
    private static final double FOR_A_NICHE = 0.55;

    /** Thresholds that leave out all nests of fewer iterations than this make a niche too. */
    private static final double MANY_ITERATIONS = 100_000;

    private final Match match;
    private final Facts facts;
    private final List<Dimension> dimensions;

    /** For each dimension: the lowest rung that the facts allow, and the rung of its threshold. */
    private final int[] lowest;

    private final int[] rungs;

    /** For each dimension: its largest value, and what its unknown is a multiple of. */
    private final long[] largest;

    private final long[] units;

    Thresholds(Match match, Facts facts) {
        this.match = match;
        this.facts = facts;
        this.dimensions = match.dimensions();
        this.lowest = dimensions.stream().mapToInt(this::lowestRung).toArray();
        this.rungs = lowest.clone();
        this.largest = dimensions.stream().mapToLong(this::largestSize).toArray();
        this.units = dimensions.stream().mapToLong(dimension -> 1).toArray();
    }

    private int lowestRung(Dimension dimension) {
        int rung = 0;
        while (rung + 1 < LADDER.length && facts.provesAtLeast(dimension.extent(), Polynomial.of(LADDER[rung + 1]))) {
            rung++;
        }
        return rung;
    }

    private long largestSize(Dimension dimension) {
        long wanted = dimensions.size() > MOST_LARGE ? 2 * MEDIUM : CROWDED;
        return !facts.provesAtLeast(Polynomial.of(wanted), dimension.extent())
                ? wanted
                : Arrays.stream(LADDER)
                        .filter(size -> facts.provesAtLeast(Polynomial.of(size), dimension.extent()))
                        .findFirst()
                        .orElse(wanted);
    }

    /**
     * Where the general tests would leave out the typical sizes, and ours wins around those, it gets just them.
     *
     * @param worthwhile the share of the other's time that ours may take at its best, to be worth its code
     */
    Verdict<List<Assumption>> find(Optional<Scenario> typical, double worthwhile, Predicate<Dimension> testable) {
        Verdict<List<Assumption>> general = find(worthwhile, testable);
        return typical.filter(sizes -> general.granted().isEmpty() || !admits(sizes))
                .filter(sizes -> dimensions.stream().allMatch(testable))
                .flatMap(sizes -> Neighbourhood.around(sizes, match, worthwhile))
                .map(Verdict::of)
                .orElse(general);
    }

    private boolean admits(Scenario sizes) {
        return IntStream.range(0, rungs.length)
                .allMatch(index -> sizes.tripsOf(dimensions.get(index)) >= LADDER[rungs[index]]
                        && (largest[index] > CAPS[CAPS.length - 1]
                                || sizes.tripsOf(dimensions.get(index)) <= largest[index])
                        && units[index] == 1);
    }

    private Verdict<List<Assumption>> find(double worthwhile, Predicate<Dimension> testable) {
        boolean general = Math.max(ratioAt(LARGE), ratioAt(CROWDED)) <= 1;
        List<Assumption> tests = new ArrayList<>();
        if (!general || Math.min(ratioAt(LARGE), ratioAt(MEDIUM)) > worthwhile) {
            IntStream.range(0, rungs.length)
                    .filter(index -> testable.test(dimensions.get(index)))
                    .boxed()
                    .flatMap(
                            index -> whileShort(index, worthwhile * FOR_A_NICHE)
                                    .or(() -> whileCrowded(index, worthwhile * FOR_A_NICHE))
                                    .stream())
                    .findFirst()
                    .ifPresent(tests::add);
            if (tests.isEmpty()) {
                return Verdict.refuse(general ? Contest.TOO_LITTLE : Contest.wouldLose("at large sizes"));
            }
        }
        List<Long> anchors = Stream.of(LARGE, CROWDED, MEDIUM)
                .filter(size -> ratioAt(size) <= 1)
                .toList();
        for (int index = 0; index < rungs.length; index++) {
            descend(index, anchors);
            skipWhatIsLeftOut(index, anchors);
        }
        // A ratio of 0 means that the schedule's own tests leave nothing above the thresholds.
        boolean found = anchors.contains(CROWDED) && raiseUntilCornersWin() && ratio(index -> LADDER[rungs[index]]) > 0;
        List<Integer> tested = IntStream.range(0, rungs.length)
                .filter(index -> rungs[index] > lowest[index])
                .boxed()
                .toList();
        if (!found || !tested.stream().map(dimensions::get).allMatch(testable)) {
            return Verdict.refuse(Contest.wouldLose("at some sizes, and no cheap test can tell those beforehand"));
        }
        if (tested.stream().mapToDouble(index -> LADDER[rungs[index]]).reduce(1, (product, size) -> product * size)
                        > MANY_ITERATIONS
                && Math.min(ratioAt(LARGE), ratioAt(CROWDED)) > worthwhile * FOR_A_NICHE) {
            return Verdict.refuse(Contest.TOO_LITTLE);
        }
        tested.forEach(index -> tests.addAll(testsOf(index)));
        // What remains between the borders of a window may be nothing, although the loop runs.
        dimensions.stream()
                .filter(each -> each.extent().factors().size() > 1 && testable.test(each))
                .forEach(each -> tests.add(Version.atLeast(each.extent(), 1)));
        match.unlessUnitStrides().ifPresent(tests::add);
        return Verdict.of(tests);
    }

    /** A threshold that is high need not hold for the smaller sizes that crowd. */
    private List<Assumption> testsOf(int index) {
        Polynomial extent = dimensions.get(index).extent();
        long least = LADDER[rungs[index]];
        boolean crowdedWins = least > 2 * CROWDING
                && mayCrowd(index)
                && LongStream.of(CROWDING, 2 * CROWDING, 3 * CROWDING)
                        .allMatch(size -> Stream.of(false, true)
                                .allMatch(large -> ratio(each -> each == index
                                                ? size + shortfall(index)
                                                : large ? LARGE : LADDER[rungs[each]])
                                        <= 1));
        return !crowdedWins
                ? List.of(Version.atLeast(extent, least))
                : List.of(
                        Version.atLeast(extent, CROWDING + shortfall(index)),
                        Version.atLeast(
                                extent.plus(-least).max(pastCrowding(index).negated()), 0));
    }

    private boolean mayCrowd(int index) {
        return largest[index] >= CROWDED
                && dimensions
                        .get(index)
                        .extent()
                        .minus(Polynomial.of(dimensions.get(index).symbol()))
                        .isConstant();
    }

    /** It is the pitch that crowds, and a loop may be a little shorter than that. */
    private long shortfall(int index) {
        return dimensions
                .get(index)
                .extent()
                .minus(Polynomial.of(dimensions.get(index).symbol()))
                .asLong()
                .orElse(0);
    }

    private Polynomial pastCrowding(int index) {
        Polynomial pitch = Polynomial.of(dimensions.get(index).symbol());
        return pitch.minus(pitch.floorDiv(CROWDING).times(CROWDING));
    }

    /** Some code wins only while one loop is too short for LLVM's vectors. */
    private Optional<Assumption> whileShort(int index, double worthwhile) {
        long[] winning = Arrays.stream(CAPS)
                .takeWhile(cap -> ratio(each -> each == index ? cap : LARGE) <= worthwhile)
                .toArray();
        if (winning.length < 2 || winning[winning.length - 1] < LADDER[lowest[index]]) {
            return Optional.empty();
        }
        largest[index] = winning[winning.length - 1];
        return Optional.of(Version.atLeast(dimensions.get(index).extent().negated(), -largest[index]));
    }

    /** And some only where the rows of the loops as they are push each other out of the caches. */
    private Optional<Assumption> whileCrowded(int index, double worthwhile) {
        // Under a condition, the misses that it would save may not happen.
        if (match.dependsOnConditions()
                || !mayCrowd(index)
                || ratio(each -> each == index ? CROWDED : LARGE) > worthwhile) {
            return Optional.empty();
        }
        units[index] = CROWDING;
        return Optional.of(new Assumption(Assumption.Kind.SIZE, Condition.equal(pastCrowding(index), Polynomial.ZERO)));
    }

    /** Shrinks one size until that loses, with the others at each anchor. */
    private void descend(int index, List<Long> anchors) {
        for (int rung = LADDER.length - 2; rung >= lowest[index]; rung--) {
            long size = LADDER[rung];
            if (anchors.stream().anyMatch(anchor -> ratio(each -> each == index ? size : anchor) > 1)) {
                rungs[index] = rung + 1;
                return;
            }
        }
    }

    /** The schedule's own tests may ask for more than the price does. */
    private void skipWhatIsLeftOut(int index, List<Long> anchors) {
        IntStream.range(rungs[index], LADDER.length)
                .filter(rung ->
                        anchors.stream().anyMatch(anchor -> ratio(each -> each == index ? LADDER[rung] : anchor) > 0))
                .findFirst()
                .ifPresent(rung -> rungs[index] = rung);
    }

    /** Several small sizes at once may lose though each alone wins. The one whose growth helps most has to grow. */
    private boolean raiseUntilCornersWin() {
        for (Optional<BitSet> losing = losingCorner(); losing.isPresent(); losing = losingCorner()) {
            BitSet small = losing.get();
            Optional<Integer> best = small.stream()
                    .boxed()
                    .filter(index -> rungs[index] + 1 < LADDER.length)
                    .min(Comparator.comparingDouble(index ->
                            ratio(each -> !small.get(each) ? LARGE : LADDER[rungs[each]] * (each == index ? 2 : 1))));
            if (best.isEmpty()) {
                return false;
            }
            rungs[best.get()]++;
        }
        return IntStream.range(0, rungs.length).allMatch(index -> LADDER[rungs[index]] <= largest[index]);
    }

    /** The sizes that are at their thresholds, or just above, in a case that loses: all of them, or all but one. */
    private Optional<BitSet> losingCorner() {
        for (int large = -1; large < (rungs.length > 1 ? rungs.length : 0); large++) {
            BitSet small = new BitSet();
            small.set(0, rungs.length);
            if (large >= 0) {
                small.clear(large);
            }
            if (IntStream.of(0, 1)
                    .anyMatch(above -> ratio(each -> small.get(each) ? LADDER[rungs[each]] + above : LARGE) > 1)) {
                return Optional.of(small);
            }
        }
        return Optional.empty();
    }

    private double ratioAt(long size) {
        return ratio(index -> size);
    }

    private double ratio(IntToLongFunction wanted) {
        return match.ratio(IntStream.range(0, rungs.length)
                .mapToObj(index -> possible(index, wanted.applyAsLong(index)))
                .toList());
    }

    private long possible(int index, long wanted) {
        long size = Math.max(LADDER[lowest[index]], Math.min(largest[index], wanted));
        long unit = size == CROWDED ? CROWDING : units[index];
        return unit == 1 ? size : (size + unit - 1) / unit * unit + shortfall(index);
    }
}
