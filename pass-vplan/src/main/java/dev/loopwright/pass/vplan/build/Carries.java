package dev.loopwright.pass.vplan.build;

import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.flow.Reduction;
import dev.loopwright.analysis.flow.RunningIndex;
import dev.loopwright.analysis.flow.Shapes;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.pass.vplan.plan.Cell;
import dev.loopwright.pass.vplan.plan.Last;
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

    private final Indices indices;
    private final List<RunningIndex> running = new ArrayList<>();

    Carries(Plan plan, Place place, Shapes shapes, Vectors vectors, Indices indices, VectorUnit unit) {
        this.plan = plan;
        this.indices = indices;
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
            entries.put(scalar, vectors.add(new Read(new Cell(scalar.name(), scalar.type()), true), scalar.type()));
            vectors.assign(scalar, entry(scalar));
            if (reduction.isPresent()) {
                reductions.add(reduction.get());
                body = reduction.get().relax(body);
            }
        }
        running.addAll(RunningIndex.in(plan.loop().withBodies(List.of(body))));
        return body;
    }

    void close() {
        vectors.at(plan.loop());
        reductions.forEach(this::closeReduction);
        List<RunningIndex> followed =
                running.stream().filter(indices::canFollow).toList();
        List<Recipe> starts =
                followed.stream().map(index -> entry(index.scalar())).toList();
        followed.forEach(index -> entries.remove(index.scalar()));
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
        new Winners(plan, place, vectors, chosen, unit).close();
        recurrences.forEach(this::closeRecurrence);
        for (int i = 0; i < followed.size(); i++) {
            indices.close(followed.get(i), starts.get(i));
        }
        plan.removeDead();
        if ((!recurrences.isEmpty() || !followed.isEmpty()) && !StatementOrder.repair(plan.body())) {
            throw recurrences.isEmpty()
                    ? Winners.carried(plan.loop(), followed.get(0).scalar())
                    : Unsupported.because(
                            "LateRecurrence",
                            "{Statement} is needed by the next iteration before a store that must come first",
                            assignmentOf(plan.loop(), recurrences.get(0)));
        }
    }

    private void closeReduction(Reduction reduction) {
        Scalar scalar = reduction.accumulator();

        if (!reduction.isReorderable()) {
            new OrderedSums(plan, vectors, unit).close(reduction, entry(scalar));
            entries.remove(scalar);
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
        accumulate(plan, vectors, cell, Total.identity(reduction.kind(), scalar.type()), vectors.of(scalar));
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
