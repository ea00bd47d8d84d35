package dev.loopwright.validator;

import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** Runs both trees on one input after another, within a budget of steps, and keeps what that showed. */
final class Trials {
    private static final int STEPS_OF_A_RUN = 100_000;

    /** An input on which the trees agreed. */
    record Agreement(Input input, int steps, Set<Node> reached) {}

    private final Nest before;
    private final Nest after;
    private final BiPredicate<Node.Memory, Node.Memory> mayOverlap;
    private final Unknowns unknowns;
    private final Numbers numbers;
    /** Only where a pass has made such operations of choices. Elsewhere a choice may have become a branch. */
    private final boolean readsExtremes;

    private final List<Condition> required;
    private final Set<Input> tried = new HashSet<>();
    private final List<Agreement> agreements = new ArrayList<>();
    private final Set<Node> reached = Collections.newSetFromMap(new IdentityHashMap<>());
    private Optional<Validation.Different> difference = Optional.empty();
    private String lastObstacle = "no small sizes meet the assumptions";
    private int stepsLeft;

    Trials(
            Nest before,
            Nest after,
            BiPredicate<Node.Memory, Node.Memory> mayOverlap,
            Unknowns unknowns,
            Numbers numbers) {
        this.before = before;
        this.after = after;
        this.mayOverlap = mayOverlap;
        this.unknowns = unknowns;
        this.numbers = numbers;
        this.readsExtremes = !extremesIn(before).containsAll(extremesIn(after));
        this.required = Stream.of(before, after)
                .flatMap(nest -> Unknowns.conditionsOf(nest).stream())
                .distinct()
                .toList();
    }

    private static List<String> extremesIn(Nest nest) {
        return Trees.all(nest.body(), Node.Compute.class).stream()
                .filter(compute -> compute.operation().callee().matches("llvm\\.[su]m(in|ax)\\..*"))
                .map(compute -> compute.operation().callee() + compute.location())
                .toList();
    }

    List<Condition> required() {
        return required;
    }

    List<Agreement> agreements() {
        return agreements;
    }

    /** The nodes of the new tree that ran in any agreement. */
    Set<Node> reached() {
        return reached;
    }

    Optional<Validation.Different> difference() {
        return difference;
    }

    /** Why the last input that did not count was dropped. */
    String lastObstacle() {
        return lastObstacle;
    }

    /** Starts a phase with a budget of its own. Its last trial may overdraw it. */
    void allow(int steps) {
        stepsLeft = steps;
    }

    boolean canGoOn() {
        return stepsLeft > 0 && difference.isEmpty();
    }

    boolean admits(Input input) {
        Run idle = new Run(input, readsExtremes, numbers, (node, address) -> {}, Set.of(), 0);
        try {
            return required.stream().allMatch(idle::holds);
        } catch (Stop overflow) {
            return false;
        }
    }

    void attempt(Input input) {
        if (!canGoOn() || !tried.add(input) || !admits(input)) {
            return;
        }
        Promises promises = new Promises(mayOverlap, basesMayMeet(input));
        Run old = new Run(input, readsExtremes, numbers, promises, unknowns.scalars(), STEPS_OF_A_RUN);
        if (execute(old, before).isPresent()) {
            return;
        }
        // Copies through scratch and tests of tiles take steps, but not many times as many.
        Run changed = new Run(
                input,
                readsExtremes,
                numbers,
                promises.fence(input),
                unknowns.scalars(),
                4 * old.steps() + STEPS_OF_A_RUN / 4);
        Optional<Stop> stop = execute(changed, after);
        Optional<String> found =
                stop.isPresent() ? stop.filter(Stop::isFault).map(Stop::why) : compare(old, changed, input);
        difference = found.map(what -> new Validation.Different(input.toString(), what));
        if (stop.isEmpty()) {
            agreements.add(new Agreement(input, old.steps() + changed.steps(), changed.reached()));
            reached.addAll(changed.reached());
        }
    }

    private boolean basesMayMeet(Input input) {
        long regions = unknowns.arrays().stream()
                .map(array -> input.valueOf(array) >> Input.REGION_BITS)
                .distinct()
                .count();
        return regions < unknowns.arrays().size()
                || unknowns.scalars().stream().anyMatch(scalar -> scalar.type() instanceof Type.Pointer);
    }

    private Optional<Stop> execute(Run run, Nest nest) {
        try {
            run.execute(nest.body());
            return Optional.empty();
        } catch (Stop stop) {
            lastObstacle = stop.why();
            return Optional.of(stop);
        } finally {
            stepsLeft -= run.steps();
        }
    }

    private Optional<String> compare(Run old, Run changed, Input input) {
        return compareOpaques(old.opaques(), changed.opaques())
                .or(() -> old.unorderedCalls().equals(changed.unorderedCalls())
                        ? Optional.empty()
                        : Optional.of("the calls that may set errno have other arguments"))
                .or(() -> old.memory().differenceTo(changed.memory(), address -> !isTemporary(address, input)))
                .or(() -> compareResults(old, changed));
    }

    private boolean isTemporary(long address, Input input) {
        return before.setting().temporaries().stream()
                .anyMatch(base -> base instanceof Symbol.Parameter array
                        && input.valueOf(array.value()) >> Input.REGION_BITS == address >> Input.REGION_BITS);
    }

    private static Optional<String> compareOpaques(List<Term> old, List<Term> changed) {
        for (int i = 0; i < Math.min(old.size(), changed.size()); i++) {
            if (!old.get(i).allows(changed.get(i))) {
                return Optional.of("opaque statement " + (i + 1) + " should be " + old.get(i) + " but is "
                        + changed.get(i) + ", or sees other memory");
            }
        }
        return old.size() == changed.size()
                ? Optional.empty()
                : Optional.of(old.size() + " opaque statements should run, but " + changed.size() + " do");
    }

    private Optional<String> compareResults(Run old, Run changed) {
        List<Scalar> results = before.setting().results();
        for (int i = 0; i < results.size(); i++) {
            Term expected = old.valueOf(results.get(i));
            Term actual = changed.valueOf(after.setting().results().get(i));
            if (!expected.allows(actual)) {
                return Optional.of("the result " + results.get(i) + " should be " + expected + " but is " + actual);
            }
        }
        return Optional.empty();
    }
}
