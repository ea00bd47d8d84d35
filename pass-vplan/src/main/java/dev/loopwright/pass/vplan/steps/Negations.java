package dev.loopwright.pass.vplan.steps;

import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.pass.vplan.plan.Plan;
import dev.loopwright.pass.vplan.plan.Recipe;
import dev.loopwright.pass.vplan.plan.Splat;
import dev.loopwright.pass.vplan.plan.Uniform;
import dev.loopwright.pass.vplan.plan.Widen;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Moves a negation from the scalar factor of a fused multiply-add to its vector factor. There the instruction absorbs
 * it, while a scalar would be negated apart and then broadcast from a register, on a port that also multiplies.
 */
public final class Negations {
    private Negations() {}

    public static void move(Plan plan) {
        moveIn(plan.body());
        plan.removeDead();
    }

    private static void moveIn(List<Recipe> block) {
        Map<Operand, Recipe> positives = new HashMap<>();
        Map<Recipe, Recipe> negatedSplats = new HashMap<>();
        List<Recipe> rewritten = new ArrayList<>();
        for (Recipe recipe : block) {
            recipe.bodies().forEach(Negations::moveIn);
            if (recipe.action() instanceof Uniform uniform) {
                positives.keySet().removeAll(Trees.assigned(List.of(uniform.node())));
                if (uniform.node() instanceof Node.Compute compute
                        && compute.operation().is(Opcode.FNEG)) {
                    rewritten.add(new Recipe(
                            new Splat(compute.operands().get(0)),
                            compute.target().type(),
                            List.of(),
                            recipe.origin()));
                    positives.put(compute.target(), rewritten.get(rewritten.size() - 1));
                }
            } else if (!recipe.bodies().isEmpty()) {
                positives.clear();
            } else if (recipe.action() instanceof Splat splat && positives.containsKey(splat.value())) {
                negatedSplats.put(recipe, positives.get(splat.value()));
            } else if (recipe.action() instanceof Widen widen
                    && widen.operation().calls("llvm.fmuladd")) {
                for (int factor = 0; factor < 2; factor++) {
                    Recipe positive = negatedSplats.get(recipe.input(factor));
                    Recipe other = recipe.input(1 - factor);
                    if (positive != null && !(other.action() instanceof Splat)) {
                        rewritten.add(new Recipe(
                                new Widen(Operation.of(Opcode.FNEG)),
                                other.element(),
                                List.of(other),
                                recipe.origin()));
                        recipe.setInput(factor, positive);
                        recipe.setInput(1 - factor, rewritten.get(rewritten.size() - 1));
                    }
                }
            }
            rewritten.add(recipe);
        }
        block.clear();
        block.addAll(rewritten);
    }
}
