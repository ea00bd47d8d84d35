package dev.loopwright.pass.vplan.plan;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Checks what every step must leave true of a plan. A failure is a fault of the pass. */
public final class PlanVerifier {
    private PlanVerifier() {}

    public static void verify(Plan plan) {
        for (Recipe recipe : plan.preheader()) {
            require(
                    !(recipe.action() instanceof Permute),
                    "a permutation stands before the loop, where there is no vector length");
        }
        Set<Recipe> defined = new HashSet<>();
        verify(plan, plan.preheader(), defined);
        verify(plan, plan.body(), defined);
    }

    private static void verify(Plan plan, List<Recipe> recipes, Set<Recipe> defined) {
        for (Recipe recipe : recipes) {
            Frame expected = recipe.action() instanceof Permute permute ? permute.from() : recipe.frame();
            for (Recipe operand : recipe.operands()) {
                require(defined.contains(operand), "a recipe is used before its definition");
                require(
                        operand.action() instanceof Splat || operand.frame() == expected,
                        "an operand has its lanes in another order than its user");
            }
            Frame impossible = plan.tail() == Tail.EVL ? Frame.REVERSED : Frame.MIRRORED;
            require(
                    !recipe.action().needsLiveLanes() || recipe.frame() != impossible,
                    "the live lanes are not where the loop's tail folding puts them");
            recipe.bodies().forEach(body -> verify(plan, body, new HashSet<>(defined)));
            defined.add(recipe);
        }
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException("invalid plan: " + otherwise);
        }
    }
}
