package dev.loopwright.pass.vplan.steps;

import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.pass.vplan.plan.Permute;
import dev.loopwright.pass.vplan.plan.Plan;
import dev.loopwright.pass.vplan.plan.Recipe;
import dev.loopwright.pass.vplan.plan.Splat;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Moves the splats of invariants before the loop. */
public final class Hoisting {
    private Hoisting() {}

    /** There is no vector length before the loop, so a permutation of such a splat cannot follow; nor need it. */
    public static void run(Plan plan) {
        Set<Recipe> hoisted = new LinkedHashSet<>();
        Map<Recipe, Recipe> replaced = new HashMap<>();
        plan.rewrite(recipe -> {
            recipe.replaceOperands(operand -> replaced.getOrDefault(operand, operand));
            if (recipe.action() instanceof Splat splat && splat.value() instanceof Operand.Invariant) {
                hoisted.add(recipe);
            } else if (recipe.action() instanceof Permute && hoisted.contains(recipe.input(0))) {
                replaced.put(recipe, recipe.input(0));
            } else {
                return List.of(recipe);
            }
            return List.of();
        });
        plan.preheader().addAll(hoisted);
    }
}
