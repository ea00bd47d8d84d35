package dev.loopwright.pass.vplan.build;

import dev.loopwright.analysis.flow.Reduction;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.pass.vplan.plan.OrderedSum;
import dev.loopwright.pass.vplan.plan.Plan;
import dev.loopwright.pass.vplan.plan.Recipe;
import dev.loopwright.pass.vplan.plan.Widen;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Gives a floating-point sum or product that must keep its order a recipe, whose terms are computed in lanes. */
record OrderedSums(Plan plan, Vectors vectors, VectorUnit unit) {
    private static final int MOST_STEPS = 8;

    private record Step(Operation operation, List<Recipe> terms, Recipe lanes) {}

    /** Follows the sum's recipes back from its value at the end of the body, which leaves them dead. */
    void close(Reduction sum, Recipe entry) {
        List<Recipe> chain = new ArrayList<>(List.of(entry));
        for (Recipe recipe : plan.body()) {
            if (!Collections.disjoint(recipe.inputs(), chain)) {
                chain.add(recipe);
            }
        }
        // For each recipe, the lanes in which its value reaches the end.
        Map<Recipe, Recipe> used = new HashMap<>(Map.of(vectors.of(sum.accumulator()), vectors.truth(true)));
        Deque<Step> steps = new ArrayDeque<>();
        for (int i = chain.size() - 1; i > 0; i--) {
            Recipe recipe = chain.get(i);
            Recipe lanes = used.get(recipe);
            if (lanes != null && recipe.is(Opcode.SELECT)) {
                used.merge(recipe.input(1), vectors.and(lanes, recipe.input(0)), vectors::or);
                used.merge(recipe.input(2), vectors.and(lanes, vectors.not(recipe.input(0))), vectors::or);
            } else if (lanes != null) {
                steps.addFirst(step(recipe, chain, lanes));
                recipe.inputs().stream()
                        .filter(chain::contains)
                        .forEach(before -> used.merge(before, lanes, vectors::or));
            }
        }
        // What comes out of a region is in no chain.
        if (!chain.containsAll(used.keySet())
                || steps.isEmpty()
                || steps.size() > MOST_STEPS
                || (unit.scalable() && !hasInstruction(steps, entry.element()))) {
            throw Unsupported.because(
                    "StrictReduction",
                    "{Statement} must round after each iteration, in order",
                    sum.steps().get(0));
        }
        add(sum.accumulator(), List.copyOf(steps));
    }

    private boolean hasInstruction(Collection<Step> steps, Type type) {
        return unit.has(VectorUnit.Ability.ORDERED_SUM)
                && !unit.widens(type)
                && steps.stream().allMatch(step -> step.operation.is(Opcode.FADD));
    }

    private Step step(Recipe recipe, List<Recipe> chain, Recipe lanes) {
        List<Recipe> terms =
                recipe.inputs().stream().filter(input -> !chain.contains(input)).toList();
        return recipe.is(Opcode.FSUB)
                ? new Step(
                        Operation.of(Opcode.FADD),
                        List.of(vectors.widen(Operation.of(Opcode.FNEG), recipe.element(), terms.get(0))),
                        lanes)
                : new Step(((Widen) recipe.action()).operation().withoutPoison(), terms, lanes);
    }

    private void add(Scalar sum, List<Step> steps) {
        OrderedSum action =
                new OrderedSum(sum, steps.stream().map(Step::operation).toList());
        if (unit.scalable() && steps.size() == 1) {
            vectors.add(action, Type.VOID, steps.get(0).terms.get(0)).under(vectors.asMask(steps.get(0).lanes));
            return;
        }
        List<Recipe> terms = new ArrayList<>();
        for (Step step : steps) {
            Iterator<Operand> neutral =
                    OrderedSum.neutral(step.operation, sum.type()).iterator();
            step.terms.forEach(term -> terms.add(vectors.select(step.lanes, term, vectors.of(neutral.next()))));
        }
        vectors.add(action, Type.VOID, terms.toArray(Recipe[]::new));
    }
}
