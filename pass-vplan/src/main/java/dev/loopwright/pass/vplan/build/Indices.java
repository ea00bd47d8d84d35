package dev.loopwright.pass.vplan.build;

import dev.loopwright.analysis.cost.LaneRules;
import dev.loopwright.analysis.flow.RunningIndex;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.ir.Flags;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Rows;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.pass.vplan.plan.Advance;
import dev.loopwright.pass.vplan.plan.Memory;
import dev.loopwright.pass.vplan.plan.Packed;
import dev.loopwright.pass.vplan.plan.Plan;
import dev.loopwright.pass.vplan.plan.Rank;
import dev.loopwright.pass.vplan.plan.Recipe;
import dev.loopwright.pass.vplan.plan.Splat;
import dev.loopwright.pass.vplan.plan.Uniform;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Gives each {@link RunningIndex} its value in every lane, and packs the accesses that follow one. */
final class Indices {
    private static final int MOST_STEPS = 4;

    private final Plan plan;
    private final Vectors vectors;
    private final VectorUnit unit;
    private final IdentityHashMap<Node, Recipe> conditions = new IdentityHashMap<>();
    private final Map<Recipe, Node.Memory> accesses = new LinkedHashMap<>();

    Indices(Plan plan, Vectors vectors, VectorUnit unit) {
        this.plan = plan;
        this.vectors = vectors;
        this.unit = unit;
    }

    /** Notes the lanes in which a branch or a choice holds. */
    void decides(Node node, Recipe condition) {
        conditions.put(node, condition);
    }

    void accesses(Node.Memory node, Recipe recipe) {
        accesses.put(recipe, node);
    }

    /** The lanes must know their ways outside of any region. */
    boolean canFollow(RunningIndex index) {
        return index.steps().size() <= MOST_STEPS
                && (!unit.scalable() || unit.intrinsic(VectorUnit.Shortcut.RANK).isPresent())
                && index.paths().stream()
                        .flatMap(path -> path.decisions().stream())
                        .allMatch(decision -> plan.body().contains(conditions.get(decision.node())));
    }

    /** Puts the lanes' values in place of the entry. The scalar itself moves on at the end of the body. */
    void close(RunningIndex index, Recipe entry) {
        Scalar scalar = index.scalar();
        Type.Int type = scalar.type() instanceof Type.Int own ? own : Type.I64;
        long usual = index.steps().contains(0L) ? 0 : index.steps().get(0);
        Map<Long, Recipe> extra = new LinkedHashMap<>();
        index.paths().stream()
                .filter(path -> path.step() != usual)
                .forEach(path -> extra.merge(path.step() - usual, lanesOn(path), vectors::or));
        extra.values().stream().findFirst().ifPresent(moving -> pack(index, moving));

        Recipe ahead = ahead(usual, vectors.truth(true), type);
        for (Map.Entry<Long, Recipe> each : extra.entrySet()) {
            Recipe more = ahead(each.getKey(), each.getValue(), type);
            ahead = ahead.constant().isPresent() ? more : vectors.widen(Operation.of(Opcode.ADD), type, ahead, more);
        }
        Recipe start = new Recipe(new Splat(scalar), scalar.type(), List.of(), entry.origin());
        plan.body().set(plan.body().indexOf(entry), start);
        Recipe lanes = vectors.widen(
                scalar.type().equals(type) ? Operation.of(Opcode.ADD) : new Operation.Gep(Type.I8, Flags.NONE),
                scalar.type(),
                start,
                ahead);
        plan.replaceUses(entry, lanes);
        if (usual != 0) {
            vectors.add(new Advance(scalar, usual), Type.VOID);
        }
        extra.forEach((step, moving) ->
                vectors.add(new Advance(scalar, step), Type.VOID).under(Optional.of(moving)));
    }

    /** For each lane, how far those below it move the index, if each one in the mask takes a step. */
    private Recipe ahead(long step, Recipe mask, Type.Int type) {
        Recipe constant = vectors.of(Operand.of(type, step));
        Recipe rank = vectors.add(new Rank(), type, mask);
        return step == 0 ? constant : step == 1 ? rank : vectors.widen(Operation.of(Opcode.MUL), type, rank, constant);
    }

    private Recipe lanesOn(RunningIndex.Path path) {
        return path.decisions().stream()
                .map(decision -> {
                    Recipe condition = Objects.requireNonNull(conditions.get(decision.node()));
                    return decision.holds() ? condition : vectors.not(condition);
                })
                .reduce(vectors.truth(true), vectors::and);
    }

    private void pack(RunningIndex index, Recipe moving) {
        accesses.forEach((recipe, node) -> index.packs(node, plan.loop())
                .filter(next -> plan.body().contains(recipe)
                        && LaneRules.packs(
                                node.access(),
                                node instanceof Node.Store,
                                LaneRules.packedLanes(node.access(), unit),
                                unit))
                .ifPresent(next -> pack(
                        recipe,
                        next,
                        index.through(node).size() == index.paths().size(),
                        moving)));
    }

    private void pack(Recipe recipe, Polynomial next, boolean withLast, Recipe moving) {
        Memory memory = (Memory) recipe.action();
        Optional<Scalar> start = Optional.of(new Scalar("start", Type.I64))
                .filter(unused -> memory.stores() && LaneRules.packsBackwards(unit));
        if (start.isPresent() && !mayRewrite(memory)) {
            return;
        }
        start.ifPresent(address -> plan.preheader()
                .add(new Recipe(
                        new Uniform(new Node.Copy(
                                address,
                                new Operand.Index(next, Type.I64),
                                recipe.origin().placeOnly())),
                        Type.VOID,
                        List.of(),
                        recipe.origin())));
        Recipe packed = new Recipe(
                        new Packed(memory.access(), memory.stores(), next, withLast, start),
                        recipe.element(),
                        recipe.inputs().subList(0, memory.stores() ? 1 : 0),
                        recipe.origin())
                .under(Optional.of(moving));
        plan.body().set(plan.body().indexOf(recipe), packed);
        plan.replaceUses(recipe, packed);
    }

    /** Whether the elements that the store has written are final. */
    private boolean mayRewrite(Memory store) {
        return !Rows.standsForRows(store.access().base())
                && (store.alone()
                        || accesses.keySet().stream()
                                        .filter(other -> other.action() instanceof Memory memory
                                                && memory.stores()
                                                && !memory.alone())
                                        .count()
                                == 1);
    }
}
