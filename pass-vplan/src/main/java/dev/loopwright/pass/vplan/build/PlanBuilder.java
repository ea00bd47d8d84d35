package dev.loopwright.pass.vplan.build;

import dev.loopwright.analysis.cost.LaneRules;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.flow.Shapes;
import dev.loopwright.analysis.flow.Speculation;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Rows;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.pass.vplan.plan.Action;
import dev.loopwright.pass.vplan.plan.Cell;
import dev.loopwright.pass.vplan.plan.Divide;
import dev.loopwright.pass.vplan.plan.Frame;
import dev.loopwright.pass.vplan.plan.Halt;
import dev.loopwright.pass.vplan.plan.IfAny;
import dev.loopwright.pass.vplan.plan.LoadUntilFault;
import dev.loopwright.pass.vplan.plan.Memory;
import dev.loopwright.pass.vplan.plan.PageLimit;
import dev.loopwright.pass.vplan.plan.Plan;
import dev.loopwright.pass.vplan.plan.Read;
import dev.loopwright.pass.vplan.plan.Recipe;
import dev.loopwright.pass.vplan.plan.Uniform;
import dev.loopwright.pass.vplan.plan.Write;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Translates a loop's statements into recipes. Conditions that differ between lanes become masks. */
public final class PlanBuilder {
    private final Shapes shapes;
    private final Vectors vectors;
    private final Carries carries;
    private final Indices indices;
    private final Optional<Stopping> stopping;
    private final BitSet contested;
    private final VectorUnit unit;
    private Map<Access, Recipe> loaded = new HashMap<>();
    private Optional<Recipe> mask = Optional.empty();
    private Facts facts;
    private final int depth;
    private int position;

    private PlanBuilder(Plan plan, Place place, BitSet contested, VectorUnit unit, Optional<Stopping> stopping) {
        this.stopping = stopping;
        this.shapes = new Shapes(plan.loop(), place.liveAfter());
        this.vectors = new Vectors(plan, shapes);
        this.indices = new Indices(plan, vectors, unit);
        this.carries = new Carries(plan, place, shapes, vectors, indices, unit);
        this.contested = contested;
        this.unit = unit;
        this.facts = place.facts().inside(plan.loop());
        this.depth = facts.ranges().size();
    }

    /** {@code contested} has the positions of the accesses that may touch what another one writes, or the reverse. */
    public static Verdict<Plan> build(
            Node.Loop loop, Place place, BitSet contested, VectorUnit unit, Optional<Stopping> stopping) {
        Plan plan = new Plan(loop);
        try {
            PlanBuilder builder = new PlanBuilder(plan, place, contested, unit, stopping);
            builder.statements(builder.carries.open());
            builder.carries.close();
        } catch (Unsupported unsupported) {
            return Verdict.refuse(unsupported.reason());
        }

        return plan.all().stream()
                .filter(recipe -> !recipe.element().equals(Type.VOID) && !unit.supports(recipe.element()))
                .findFirst()
                .map(recipe -> Verdict.<Plan>refuse(Message.named("UnsupportedType")
                        .text("the target has no vectors of {Type}")
                        .with(
                                "Type",
                                recipe.element().toString(),
                                recipe.origin().location())))
                .orElse(Verdict.of(plan));
    }

    private void statements(List<Node> nodes) {
        for (Node node : nodes) {
            vectors.at(node);
            if (node instanceof Node.If branch && !(branch.condition() instanceof Condition.Outside)) {
                branch(branch);
            } else if (node instanceof Node.Loop loop && !shapes.readsVarying(loop)) {
                region(new Uniform(loop), loop, List.of(() -> body(loop, 0)));
            } else if (node instanceof Node.Loop) {
                throw Unsupported.because(
                        "RaggedInnerLoop", "the bounds of {Statement} differ from one iteration to the next", node);
            } else if (node instanceof Node.Store store) {
                access(store, List.of(vectors.of(store.value())));
            } else if (node instanceof Node.Copy || node instanceof Node.Compute || node instanceof Node.Load) {
                assignment(node, node.assigned().orElseThrow());
            } else if (LaneRules.isOnceForAll(node, shapes)) {
                vectors.add(new Uniform(node), Type.VOID);
            } else if (node instanceof Node.Opaque) {
                throw Unsupported.because(
                        "NoVectorForm", "{Statement} has no vector form that gives the same bits", node);
            } else {
                throw Unsupported.because("UnsupportedStatement", "{Statement} cannot run in lanes", node);
            }
        }
    }

    private void body(Node node, int index) {
        Facts outer = facts;
        Map<Access, Recipe> known = loaded;
        facts = facts.inside(node, index);
        loaded = new HashMap<>(loaded);
        statements(node.bodies().get(index));
        facts = outer;
        loaded = known;
    }

    private void assignment(Node node, Scalar target) {
        if (stopping.filter(stops -> stops.event().equals(target)).isPresent()) {
            vectors.add(new Halt(), Type.VOID, vectors.of(node.operands().get(0)));
        } else if (!shapes.varies(target)) {
            position += node instanceof Node.Load ? 1 : 0;
            vectors.add(new Uniform(node), Type.VOID);
        } else if (node instanceof Node.Copy copy) {
            vectors.assign(target, vectors.of(copy.source()));
        } else if (!shapes.readsVarying(node)
                && (mask.isEmpty() || Speculation.isHarmless(node))
                && !Trees.read(List.of(node)).contains(target)) {
            Scalar once = target.twin();
            position += node instanceof Node.Load ? 1 : 0;
            vectors.add(new Uniform(node.substituteOwn(Substitution.ofScalars(Map.of(target, once)))), Type.VOID);
            vectors.assign(target, vectors.of(once));
        } else {
            vectors.assign(target, node instanceof Node.Compute compute ? compute(compute) : load((Node.Load) node));
        }
    }

    private Recipe compute(Node.Compute compute) {
        Operation operation = compute.operation();
        Recipe[] inputs = compute.operands().stream().map(vectors::of).toArray(Recipe[]::new);
        if (inputs.length > 0 && inputs[0].element().equals(Type.I1)) {
            indices.decides(compute, inputs[0]);
        }
        if (!LaneRules.hasVectorForm(compute, unit)) {
            throw Unsupported.because(
                    "NoVectorForm", "{Statement} has no vector form that gives the same bits", compute);
        } else if (operation instanceof Operation.Simple simple
                && simple.opcode().isIntegerDivision()
                && !Speculation.isHarmless(compute)) {
            return vectors.add(new Divide(simple.opcode()), compute.target().type(), inputs)
                    .under(mask);
        }
        return vectors.widen(LaneRules.bare(operation), compute.target().type(), inputs);
    }

    private Recipe load(Node.Load load) {
        Optional<Stopping.Probe> probe = stopping.map(stops -> stops.probes().get(load.target()));
        if (probe.equals(Optional.of(Stopping.Probe.UNTIL_FAULT))) {
            position++;
            return vectors.add(new LoadUntilFault(load.access()), load.access().type())
                    .under(mask);
        } else if (probe.isPresent()) {
            long stride = shapes.stride(load.access().address())
                    .orElseThrow()
                    .asLong()
                    .orElseThrow();
            vectors.add(new PageLimit(load.access(), stride, probe.get() == Stopping.Probe.IN_LAST_PAGE), Type.VOID);
            return access(load, List.of());
        } else if (contested.get(position) || !Trees.read(List.of(load)).isEmpty()) {
            return access(load, List.of());
        }
        Recipe earlier = loaded.get(load.access());
        if (earlier != null) {
            position++;
            return earlier;
        }
        Recipe value = access(load, List.of());
        loaded.put(load.access(), value);
        return value;
    }

    /** A descending access is a plain one in the reversed frame, between explicit reverses. */
    private Recipe access(Node.Memory node, List<Recipe> stored) {
        Access access = node.access();
        if (!LaneRules.isOfWholeElements(access)) {
            throw Unsupported.because("UnsupportedAccess", "{Statement} is not aligned to whole elements", node);
        }

        // Only a scatter promises that the last lane wins where two meet.
        boolean mayMeet = !stored.isEmpty()
                && contested.get(position)
                && facts.ranges().size() == depth
                && shapes.readsAssigned(access);
        Optional<Polynomial> stride = mayMeet ? Optional.empty() : shapes.stride(access.address());
        Memory memory = new Memory(access, !stored.isEmpty(), stride, !contested.get(position++) && stopping.isEmpty());
        List<Recipe> inputs = stride.isPresent()
                ? stored
                : Stream.concat(stored.stream(), Stream.of(vectors.addresses(access.address())))
                        .toList();
        Recipe recipe =
                new Recipe(memory, memory.stores() ? Type.VOID : access.type(), inputs, node.origin()).under(mask);
        indices.accesses(node, recipe);
        if (!memory.isConsecutiveIn(Frame.REVERSED)) {
            return vectors.add(recipe);
        }
        recipe.replaceOperands(operand -> vectors.add(operand.permutedTo(Frame.REVERSED)));
        vectors.add(recipe.in(Frame.REVERSED));
        return memory.stores() ? recipe : vectors.add(recipe.permutedTo(Frame.FORWARD));
    }

    private void branch(Node.If branch) {
        if (!shapes.readsVarying(branch)) {
            region(new Uniform(branch), branch, List.of(() -> body(branch, 0), () -> body(branch, 1)));
            return;
        }
        Recipe condition = vectors.lanesWhere(branch.condition(), facts);
        indices.decides(branch, condition);
        Map<Scalar, Recipe> before = vectors.snapshot();
        arm(branch, 0, condition);
        Map<Scalar, Recipe> then = vectors.snapshot();
        vectors.restore(before);
        arm(branch, 1, vectors.not(condition));
        for (Scalar scalar : Trees.assigned(List.of(branch))) {
            Recipe chosen = then.get(scalar);
            if (chosen != null) {
                vectors.assign(
                        scalar,
                        vectors.select(
                                condition, chosen, vectors.current(scalar).orElse(chosen)));
            }
        }
    }

    private void arm(Node.If branch, int index, Recipe condition) {
        Optional<Recipe> outer = mask;
        mask = Optional.of(outer.map(lanes -> vectors.and(lanes, condition)).orElse(condition));
        List<Node> arm = branch.bodies().get(index);
        // A value that passes from one iteration to the next cannot be followed through a region.
        if (arm.stream().anyMatch(this::needsALane)
                || (shapes.carried().isEmpty() && !Trees.hasLoop(arm) && LaneRules.isSkipped(arm, unit))) {
            region(new IfAny(), branch, List.of(() -> body(branch, index)));
        } else {
            body(branch, index);
        }
        mask = outer;
    }

    /** Whether the node stays scalar, and could fault or branch on garbage if no lane wanted it. */
    private boolean needsALane(Node node) {
        return (node instanceof Node.Memory memory
                        && Rows.standsForRows(memory.access().base()))
                || node.assigned()
                        .map(target -> !shapes.varies(target) && !Speculation.isHarmless(node))
                        .orElse(!node.bodies().isEmpty() && !shapes.readsVarying(node));
    }

    /** Varying scalars that the node assigns enter and leave its bodies through cells. */
    private void region(Action action, Node node, List<Runnable> bodies) {
        Map<Scalar, Cell> cells = new LinkedHashMap<>();
        Trees.assigned(List.of(node)).stream()
                .filter(shapes::varies)
                .forEach(scalar -> cells.put(scalar, new Cell(scalar.name(), scalar.type())));
        Runnable write = () -> cells.forEach((scalar, cell) ->
                vectors.current(scalar).ifPresent(value -> vectors.add(new Write(cell, false), Type.VOID, value)));
        Runnable read = () -> cells.forEach(
                (scalar, cell) -> vectors.assign(scalar, vectors.add(new Read(cell, false), cell.element())));
        cells.forEach((scalar, cell) -> vectors.assign(scalar, vectors.of(scalar)));
        write.run();
        Recipe region = vectors.add(action, Type.VOID).under(action instanceof IfAny ? mask : Optional.empty());
        for (Runnable body : bodies) {
            vectors.inBodyOf(region, () -> {
                read.run();
                body.run();
                write.run();
            });
        }
        read.run();
    }
}
