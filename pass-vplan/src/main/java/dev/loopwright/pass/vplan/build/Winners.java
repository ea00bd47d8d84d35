package dev.loopwright.pass.vplan.build;

import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.ir.Comparison;
import dev.loopwright.ir.Flag;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Interval;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.pass.vplan.plan.Cell;
import dev.loopwright.pass.vplan.plan.Extreme;
import dev.loopwright.pass.vplan.plan.Plan;
import dev.loopwright.pass.vplan.plan.Read;
import dev.loopwright.pass.vplan.plan.Recipe;
import dev.loopwright.pass.vplan.plan.Widen;
import dev.loopwright.pass.vplan.plan.Winner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Recognizes carried scalars that a condition replaces: a running minimum or maximum, its index, a last match. */
final class Winners {
    private final Plan plan;
    private final Place place;
    private final Vectors vectors;
    private final VectorUnit unit;
    private final Map<Scalar, Recipe> entries;
    private final Map<Recipe, List<Recipe>> users;

    /** {@code scalar = condition == when ? value : scalar}, which {@code next} computes. */
    private record Choice(Scalar scalar, Recipe entry, Recipe next, Recipe condition, boolean when, Recipe value) {}

    Winners(Plan plan, Place place, Vectors vectors, Map<Scalar, Recipe> entries, VectorUnit unit) {
        this.plan = plan;
        this.unit = unit;
        this.place = place;
        this.vectors = vectors;
        this.entries = entries;
        this.users =
                usersOfLive(plan, entries.keySet().stream().map(vectors::of).toList());
    }

    /** If-conversion leaves masks that nothing uses; they must not count as readers. */
    private static Map<Recipe, List<Recipe>> usersOfLive(Plan plan, List<Recipe> kept) {
        Map<Recipe, List<Recipe>> users = new HashMap<>();
        List<Recipe> all = plan.all();
        for (int i = all.size() - 1; i >= 0; i--) {
            Recipe user = all.get(i);
            if (user.element().equals(Type.VOID) || kept.contains(user) || users.containsKey(user)) {
                user.operands()
                        .forEach(used -> users.computeIfAbsent(used, unused -> new ArrayList<>())
                                .add(user));
            }
        }
        return users;
    }

    void close() {
        Map<List<Object>, List<Choice>> groups = new LinkedHashMap<>();
        entries.forEach((scalar, entry) -> {
            if (closesAsExtreme(scalar, entry, vectors.of(scalar))) {
                return;
            }
            Choice choice = choiceOf(scalar, entry, vectors.of(scalar)).orElseThrow(() -> carried(scalar));
            groups.computeIfAbsent(List.of(choice.condition, choice.when), unused -> new ArrayList<>())
                    .add(choice);
        });
        groups.values().forEach(this::close);
    }

    private boolean closesAsExtreme(Scalar scalar, Recipe entry, Recipe next) {
        if (!(next.action() instanceof Widen widen && widen.intrinsic().matches("(max|min)num"))
                || !usersOf(entry).equals(List.of(next))
                || !usersOf(next).isEmpty()
                || !(unit.has(VectorUnit.Ability.ORDERED_ZEROS)
                        || widen.operation().flags().has(Flag.NSZ))) {
            return false;
        }
        Cell cell = ((Read) entry.action()).cell();
        Carries.accumulate(plan, vectors, cell, scalar, next);
        plan.results().add(new Extreme(widen.intrinsic().equals("maxnum") ? "fmax" : "fmin", cell, scalar));
        return true;
    }

    private Optional<Choice> choiceOf(Scalar scalar, Recipe entry, Recipe next) {
        if (next.is(Opcode.SELECT)
                && next.input(1).equals(entry) != next.input(2).equals(entry)) {
            boolean when = next.input(2).equals(entry);
            return Optional.of(new Choice(scalar, entry, next, next.input(0), when, next.input(when ? 1 : 2)));
        } else if (next.action() instanceof Widen widen
                && widen.operation() instanceof Operation.Call
                && next.inputs().size() == 2
                && next.inputs().contains(entry)) {
            // LLVM has turned the select of the key into a minimum or maximum, and kept the comparison for the others.
            Recipe value = next.input(next.input(0).equals(entry) ? 1 : 0);
            for (Recipe test : usersOf(entry)) {
                for (boolean when : List.of(true, false)) {
                    Choice choice = new Choice(scalar, entry, next, test, when, value);
                    if (beats(choice, test)
                            .flatMap(Winner.Key::reductionFor)
                            .filter(name -> !name.startsWith("f"))
                            .equals(Optional.of(widen.intrinsic()))) {
                        return Optional.of(choice);
                    }
                }
            }
        }
        return Optional.empty();
    }

    /** How the new value compares to the old when it replaces it, if the test compares just those two. */
    private static Optional<Comparison> beats(Choice choice, Recipe test) {
        if (!(test.action() instanceof Widen widen && widen.operation() instanceof Operation.Compare compare)) {
            return Optional.empty();
        }
        Comparison replacing =
                choice.when ? compare.comparison() : compare.comparison().negated();
        if (test.inputs().equals(List.of(choice.value, choice.entry))) {
            return Optional.of(replacing);
        }
        return test.inputs().equals(List.of(choice.entry, choice.value))
                ? Optional.of(replacing.swapped())
                : Optional.empty();
    }

    private void close(List<Choice> group) {
        Choice first = group.get(0);
        Set<Recipe> nexts = group.stream().map(Choice::next).collect(Collectors.toSet());
        Optional<Winner.Key> key = Optional.empty();
        Map<Scalar, Cell> candidates = new LinkedHashMap<>();
        for (Choice choice : group) {
            Cell cell = ((Read) choice.entry.action()).cell();
            List<Recipe> readers = usersOf(choice.entry).stream()
                    .filter(user -> !user.equals(choice.next))
                    .toList();
            if (!usersOf(choice.next).isEmpty()
                    || readers.size() > 1
                    || (readers.size() == 1 && key.isPresent())
                    || choice.value.equals(choice.entry)) {
                throw carried(choice.scalar);
            } else if (readers.size() == 1) {
                Comparison beats = beats(choice, readers.get(0))
                        .filter(order -> Winner.Key.reductionFor(order).isPresent()
                                && onlyDecides(readers.get(0), choice, nexts))
                        .orElseThrow(() -> carried(choice.scalar));
                key = Optional.of(new Winner.Key(cell, beats));
            }
            candidates.put(choice.scalar, cell);
            // Where a candidate is the counter, starting like the cell below lets LLVM merge the two.
            boolean likeTime = readers.isEmpty() && cell.element() instanceof Type.Int;
            Carries.accumulate(
                    plan,
                    vectors,
                    cell,
                    likeTime ? Operand.of((Type.Int) cell.element(), -1) : choice.scalar,
                    choice.next);
        }
        Node.Loop loop = plan.loop();
        Type.Int counted =
                Interval.signed(Integer.SIZE).contains(place.facts().interval(loop.trips())) ? Type.I32 : Type.I64;
        Cell when = new Cell("when", counted);
        Recipe now = vectors.integers(Polynomial.of(loop.counter()).minus(loop.lower()), counted);
        Recipe before = vectors.add(new Read(when, true), counted);
        Carries.accumulate(
                plan,
                vectors,
                when,
                Operand.of(counted, -1),
                vectors.select(first.condition, first.when ? now : before, first.when ? before : now));
        plan.results().add(new Winner(when, candidates, key));
    }

    /** Each lane sees only its own key, so nothing but the group's choices may depend on a test of it. */
    private boolean onlyDecides(Recipe test, Choice choice, Set<Recipe> nexts) {
        Recipe condition = choice.condition;
        boolean conjunction = choice.when
                && (condition.is(Opcode.AND)
                        || (condition.is(Opcode.SELECT) && condition.input(2).equals(vectors.truth(false))));
        return (test.equals(condition) || (conjunction && usersOf(test).equals(List.of(condition))))
                && usersOf(condition).stream()
                        .allMatch(user -> nexts.contains(user)
                                && user.is(Opcode.SELECT)
                                && user.inputs().lastIndexOf(condition) == 0);
    }

    private List<Recipe> usersOf(Recipe recipe) {
        return users.getOrDefault(recipe, List.of());
    }

    private Unsupported carried(Scalar scalar) {
        return carried(plan.loop(), scalar);
    }

    static Unsupported carried(Node.Loop loop, Scalar scalar) {
        return Unsupported.because(
                "Recurrence",
                "{Statement} needs its own result from the iteration before",
                Carries.assignmentOf(loop, scalar));
    }
}
