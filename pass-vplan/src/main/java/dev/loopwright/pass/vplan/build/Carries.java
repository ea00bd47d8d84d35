package dev.loopwright.pass.vplan.build;

import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.flow.Reduction;
import dev.loopwright.analysis.flow.Shapes;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.pass.vplan.plan.Cell;
import dev.loopwright.pass.vplan.plan.Last;
import dev.loopwright.pass.vplan.plan.OrderedSum;
import dev.loopwright.pass.vplan.plan.Plan;
import dev.loopwright.pass.vplan.plan.Previous;
import dev.loopwright.pass.vplan.plan.Read;
import dev.loopwright.pass.vplan.plan.Recipe;
import dev.loopwright.pass.vplan.plan.Splat;
import dev.loopwright.pass.vplan.plan.Total;
import dev.loopwright.pass.vplan.plan.Write;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Gives the scalars that pass from one iteration to the next, or out of the loop, their recipes. */
final class Carries {
    private final Plan plan;
    private final Place place;
    private final Shapes shapes;
    private final Vectors vectors;
    private final VectorUnit unit;
    private final List<Reduction> reductions = new ArrayList<>();
    /** What stands for each carried scalar at the top of the body. */
    private final Map<Scalar, Recipe> entries = new LinkedHashMap<>();

    private final Map<Scalar, Recipe> orderedTerms = new HashMap<>();

    Carries(Plan plan, Place place, Shapes shapes, Vectors vectors, VectorUnit unit) {
        this.plan = plan;
        this.place = place;
        this.shapes = shapes;
        this.vectors = vectors;
        this.unit = unit;
    }

    /** Defines the carried scalars, and returns the statements to translate. */
    List<Node> open() {
        List<Node> body = plan.loop().body();
        for (Scalar scalar : shapes.carried()) {
            Optional<Reduction> reduction = Reduction.of(plan.loop(), scalar, place.liveAfter());
            if (reduction.isPresent() && !reduction.get().isReorderable()) {
                requireOrderedSum(reduction.get());
                vectors.assign(scalar, vectors.truth(false));
            } else {
                entries.put(scalar, vectors.add(new Read(new Cell(scalar.name(), scalar.type()), true), scalar.type()));
                vectors.assign(scalar, entry(scalar));
            }
            if (reduction.isPresent()) {
                reductions.add(reduction.get());
                body = reduction.get().relax(body);
            }
        }
        return body;
    }

    private void requireOrderedSum(Reduction sum) {
        Node.Compute step = sum.steps().get(0);
        boolean straight = Trees.all(plan.loop().body()).stream()
                .allMatch(node -> node.bodies().isEmpty() || (node instanceof Node.If && shapes.readsVarying(node)));
        if (sum.kind() != Reduction.Kind.FADD
                || sum.steps().size() > 1
                || step.operation() instanceof Operation.Call
                || !straight
                || !unit.has(VectorUnit.Ability.ORDERED_SUM)) {
            throw strict(step);
        }
    }

    private static Unsupported strict(Node step) {
        return Unsupported.because(
                "StrictReduction",
                "{Statement} must round after each iteration, in order; -fassociative-math lifts that",
                step);
    }

    /** In place of the partial values of an ordered sum, the plan tracks which lanes have a term to add. */
    Type elementOf(Scalar scalar) {
        return orderedSumOf(scalar).isPresent() ? Type.I1 : scalar.type();
    }

    private Optional<Reduction> orderedSumOf(Scalar scalar) {
        return reductions.stream()
                .filter(each -> !each.isReorderable() && each.chain().contains(scalar))
                .findFirst();
    }

    /** Translates the statement if it is part of an ordered sum. */
    boolean takes(Node node) {
        Optional<Reduction> sum = node.assigned().flatMap(this::orderedSumOf);
        if (sum.isEmpty() || !(node instanceof Node.Compute compute)) {
            return false;
        }
        List<Operand> operands = compute.operands();
        if (compute.operation().is(Opcode.SELECT)) {
            vectors.assign(
                    compute.target(),
                    vectors.select(
                            vectors.of(operands.get(0)), vectors.of(operands.get(1)), vectors.of(operands.get(2))));
            return true;
        }
        Recipe term = vectors.of(operands.get(sum.get().chain().contains(operands.get(0)) ? 1 : 0));
        orderedTerms.put(
                sum.get().accumulator(),
                compute.operation().is(Opcode.FSUB)
                        ? vectors.widen(Operation.of(Opcode.FNEG), term.element(), term)
                        : term);
        vectors.assign(compute.target(), vectors.truth(true));
        return true;
    }

    void close() {
        vectors.at(plan.loop());
        reductions.forEach(this::closeReduction);
        Map<Scalar, Recipe> leaving = new LinkedHashMap<>();
        for (Scalar scalar : Trees.assigned(plan.loop().body())) {
            if (shapes.varies(scalar)
                    && place.liveAfter().contains(scalar)
                    && !shapes.carried().contains(scalar)) {
                leaving.put(scalar, vectors.of(scalar));
            }
        }
        List<Scalar> recurrences = entries.keySet().stream()
                .filter(scalar -> !dependsOn(vectors.of(scalar), entry(scalar)))
                .toList();
        recurrences.forEach(scalar -> leaving.put(scalar, vectors.of(scalar)));
        leaving.forEach((scalar, value) -> vectors.add(new Last(scalar), Type.VOID, value));
        Map<Scalar, Recipe> chosen = new LinkedHashMap<>(entries);
        chosen.keySet().removeAll(recurrences);
        new Winners(plan, place, vectors, chosen).close();
        recurrences.forEach(this::closeRecurrence);
        if (!recurrences.isEmpty() && !StatementOrder.repair(plan.body())) {
            throw Unsupported.because(
                    "LateRecurrence",
                    "{Statement} is needed by the next iteration before a store that must come first",
                    assignmentOf(plan.loop(), recurrences.get(0)));
        }
    }

    private void closeReduction(Reduction reduction) {
        Scalar scalar = reduction.accumulator();
        Recipe end = vectors.of(scalar);
        if (!reduction.isReorderable()) {
            if (!plan.body().contains(orderedTerms.get(scalar))) {
                // The term exists only inside a region.
                throw strict(reduction.steps().get(0));
            }
            vectors.add(new OrderedSum(scalar), Type.VOID, Objects.requireNonNull(orderedTerms.get(scalar)))
                    .under(Optional.of(end).filter(lanes -> !lanes.equals(vectors.truth(true))));
            return;
        } else if (!unit.has(VectorUnit.Ability.LANE_PRODUCT)
                && (reduction.kind() == Reduction.Kind.MUL || reduction.kind() == Reduction.Kind.FMUL)) {
            throw Unsupported.because(
                    "NoVectorForm",
                    "the target cannot multiply the lanes of {Statement} together",
                    reduction.steps().get(0));
        }
        Cell cell = ((Read) entry(scalar).action()).cell();
        entries.remove(scalar);
        accumulate(plan, vectors, cell, Total.identity(reduction.kind(), scalar.type()), end);
        plan.results().add(new Total(reduction.kind(), cell, scalar));
    }

    static void accumulate(Plan plan, Vectors vectors, Cell cell, Operand start, Recipe next) {
        Recipe first = new Recipe(new Splat(start), cell.element(), List.of(), next.origin());
        plan.preheader().add(first);
        plan.preheader().add(new Recipe(new Write(cell, false), Type.VOID, List.of(first), next.origin()));
        vectors.add(new Write(cell, true), Type.VOID, next);
    }

    /** The scalar still holds the last vector's last value, until its {@link Last} recipe, which must come after. */
    private void closeRecurrence(Scalar scalar) {
        Recipe last = plan.body().stream()
                .filter(recipe -> recipe.action().equals(new Last(scalar)))
                .findFirst()
                .orElseThrow();
        Recipe previous = new Recipe(new Previous(scalar), scalar.type(), last.inputs(), last.origin());
        plan.body().set(plan.body().indexOf(entry(scalar)), previous);
        plan.replaceUses(entry(scalar), previous);
    }

    private Recipe entry(Scalar scalar) {
        return Objects.requireNonNull(entries.get(scalar));
    }

    /** A value that comes out of a region may depend on anything. */
    private static boolean dependsOn(Recipe value, Recipe source) {
        Set<Recipe> seen = new HashSet<>();
        Deque<Recipe> waiting = new ArrayDeque<>(List.of(value));
        while (!waiting.isEmpty()) {
            Recipe next = waiting.remove();
            if (next.equals(source) || (next.action() instanceof Read read && !read.accumulates())) {
                return true;
            } else if (seen.add(next)) {
                waiting.addAll(next.operands());
            }
        }
        return false;
    }

    static Node assignmentOf(Node.Loop loop, Scalar scalar) {
        return Trees.all(loop.body()).stream()
                .filter(node -> node.assigned().equals(Optional.of(scalar)))
                .findFirst()
                .orElseThrow();
    }
}
