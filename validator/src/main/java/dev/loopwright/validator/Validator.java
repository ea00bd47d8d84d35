package dev.loopwright.validator;

import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/**
 * Compares two trees by running both at small sizes on symbolic values. It is a bounded check and no proof, but a
 * difference that it reports comes with an input that shows it.
 */
public final class Validator {
    private static final int STEPS_FOR_SMALL_SIZES = 30_000;
    private static final int STEPS_FOR_GOALS = 200_000;
    private static final int STEPS_FOR_OVERLAPS = 80_000;
    private static final int STEPS_FOR_LONG_LOOPS = 60_000;
    private static final int SMALL_INPUTS = 24;
    private static final int TRIES_FOR_A_GOAL = 3;
    private static final int MOST_SEARCHES = 120;
    private static final List<Integer> SHIFTS = List.of(1, -1, 0, 2, -2, 5, -5);

    /** More than the lanes of a short vector, and than the distance of a usual dependence. */
    private static final int LONG_LOOP = 19;

    private final Nest before;
    private final Nest after;
    private final List<Overlap> overlaps;
    private final List<Value> sizes;
    private final List<Goal> goals;
    private final Trials trials;
    private final SizeSearch search;
    private int searches;

    private Validator(Nest before, Nest after, BiPredicate<Node.Memory, Node.Memory> mayOverlap) {
        Unknowns unknowns = Unknowns.of(before, after);
        Numbers numbers = new Numbers();
        this.before = before;
        this.after = after;
        this.overlaps = Overlap.allIn(before, mayOverlap);
        this.sizes = unknowns.sizes();
        this.goals = Goal.allIn(after.body());
        this.trials = new Trials(before, after, mayOverlap, unknowns, numbers);
        this.search = new SizeSearch(unknowns, trials.required(), numbers, new Random(1));
    }

    /**
     * Both nests must pass the {@link TreeVerifier}, and have the same parameters. Only inputs count on which the
     * assumptions of both hold, and on which the old tree keeps its promises of parallel loops and separate arrays.
     *
     * @param mayOverlap asked about accesses of the old tree that have different bases, one of which is a store
     */
    public static Validation compare(Nest before, Nest after, BiPredicate<Node.Memory, Node.Memory> mayOverlap) {
        if (before.setting().results().size() != after.setting().results().size()) {
            return new Validation.Different("any input", "the nests have different numbers of results");
        }
        Validator validator = new Validator(before, after, mayOverlap);
        validator.trySmallSizes();
        validator.tryGoals();
        validator.tryOverlaps();
        validator.tryLongLoops();
        return validator.conclude();
    }

    /** Includes loops that do not run, and rows that are longer than their pitch. */
    private void trySmallSizes() {
        trials.allow(STEPS_FOR_SMALL_SIZES);
        for (Value size : sizes) {
            trials.attempt(search.randomInput(2, 3, 0).with(size, 0));
        }
        for (int seed = 0; seed < SMALL_INPUTS && trials.canGoOn(); seed++) {
            Input start = seed % 3 == 2 ? search.randomInput(-2, 2, seed) : search.randomInput(1, 4 + seed / 6, seed);
            search.find(start, List.of(), 0).ifPresent(trials::attempt);
        }
    }

    /** Each arm, and each loop for two iterations: more than one tile, and a remainder. */
    private void tryGoals() {
        trials.allow(STEPS_FOR_GOALS);
        for (int round = 0; round < TRIES_FOR_A_GOAL; round++) {
            for (Goal goal : goals) {
                if (!goal.isAmong(trials.reached())) {
                    pursue(goal, round == 0 ? 2 : 1);
                }
            }
        }
    }

    private void tryOverlaps() {
        trials.allow(STEPS_FOR_OVERLAPS);
        List<Input> inputs = telling();
        for (int shift : SHIFTS) {
            for (Overlap overlap : overlaps) {
                for (Input input : trials.canGoOn() ? inputs : List.<Input>of()) {
                    overlap.closest(input, shift, trials::admits).ifPresent(trials::attempt);
                }
            }
        }
    }

    /** The inputs that reached the most code, and that did so for the least cost. */
    private List<Input> telling() {
        Comparator<Trials.Agreement> byReach =
                Comparator.comparingInt(each -> each.reached().size());
        Comparator<Trials.Agreement> byCost = Comparator.comparingInt(Trials.Agreement::steps);
        Stream<Trials.Agreement> cheap =
                trials.agreements().stream().filter(each -> each.steps() < STEPS_FOR_OVERLAPS / 40);
        return Stream.of(
                        cheap.max(byReach.thenComparing(byCost)),
                        trials.agreements().stream().max(byReach.thenComparing(byCost.reversed())))
                .flatMap(Optional::stream)
                .map(Trials.Agreement::input)
                .toList();
    }

    /** A loop that has run may yet have had one tile, or fewer iterations than a dependence is long. */
    private void tryLongLoops() {
        trials.allow(STEPS_FOR_LONG_LOOPS);
        searches = 0;
        for (int trips : List.of(2, LONG_LOOP)) {
            for (Goal goal : goals) {
                if (goal.last().node() instanceof Node.Loop
                        && (trips == 2 || !Trees.hasLoop(goal.last().nodes()))) {
                    pursue(goal, trips);
                }
            }
        }
    }

    private void pursue(Goal goal, int trips) {
        if (trials.canGoOn() && searches++ < MOST_SEARCHES) {
            search.find(search.randomInput(2, 3, searches), goal.path(), trips).ifPresent(trials::attempt);
        }
    }

    private Validation conclude() {
        if (trials.difference().isPresent()) {
            return trials.difference().get();
        } else if (trials.agreements().isEmpty()) {
            return new Validation.Undecided("no input counts: " + trials.lastObstacle());
        }
        Optional<Node> missed = goals.stream()
                .filter(goal -> goal.isFastArm() && !goal.isAmong(trials.reached()))
                .map(goal -> goal.last().node())
                .findFirst()
                .or(this::unreachedWork);
        return missed.<Validation>map(node ->
                        new Validation.Undecided("no sizes within the budget reach the new code at " + node.location()))
                .orElseGet(() -> new Validation.Same(trials.agreements().size()));
    }

    /** A statement of the new tree, if none of those ran that stand in its new innermost loops. */
    private Optional<Node> unreachedWork() {
        Set<Node> old = Collections.newSetFromMap(new IdentityHashMap<>());
        old.addAll(Trees.all(before.body()));
        List<Node> work = Trees.all(after.body(), Node.Loop.class).stream()
                .filter(loop -> !old.contains(loop) && !Trees.hasLoop(loop.body()))
                .flatMap(loop -> loop.body().stream())
                .toList();
        return work.stream().anyMatch(trials.reached()::contains)
                ? Optional.empty()
                : work.stream().findFirst();
    }
}
