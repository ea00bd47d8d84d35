package dev.loopwright.pass.vplan.steps;

import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.Type;
import dev.loopwright.pass.vplan.plan.Frame;
import dev.loopwright.pass.vplan.plan.Memory;
import dev.loopwright.pass.vplan.plan.Permute;
import dev.loopwright.pass.vplan.plan.Plan;
import dev.loopwright.pass.vplan.plan.Recipe;
import dev.loopwright.pass.vplan.plan.Splat;
import dev.loopwright.pass.vplan.plan.Tail;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The two steps that move single recipes to another frame. */
public final class Reframing {
    private Reframing() {}

    /** Gives a stride of -1 to each access that kept its reverse, where that is cheaper at the range's factors. */
    public static void convertToStrides(Plan plan, FactorRange factors) {
        // In turn, since a load and a store may share one reverse, and only one of them should take it over.
        convertToStrides(plan, factors, true);
        convertToStrides(plan, factors, false);
    }

    private static void convertToStrides(Plan plan, FactorRange factors, boolean stores) {
        Map<Recipe, List<Recipe>> users = plan.users();
        Set<Recipe> chosen = plan.all().stream()
                .filter(recipe -> recipe.action() instanceof Memory memory
                        && memory.stores() == stores
                        && memory.isConsecutiveIn(recipe.frame())
                        && keptItsReverse(recipe, memory, users))
                .filter(recipe -> factors.decide(prices -> prices.of(Work.STRIDED_ACCESS, recipe.bits())
                        <= prices.of(Work.ACCESS, recipe.bits()) + prices.mirror(recipe.bits())))
                .collect(Collectors.toSet());
        move(plan, chosen::contains, frame -> frame == Frame.FORWARD ? Frame.REVERSED : Frame.FORWARD, true);
    }

    private static boolean keptItsReverse(Recipe access, Memory memory, Map<Recipe, List<Recipe>> users) {

        return memory.stores()
                ? access.input(0).action() instanceof Permute
                        && !(access.input(0).input(0).action() instanceof Splat)
                : users.getOrDefault(access, List.of()).stream().allMatch(user -> user.action() instanceof Permute);
    }

    /** Replaces the header mask by a length, which covers the low lanes: what needed the high ones gets splices. */
    public static void foldTailByLength(Plan plan) {
        move(
                plan,
                recipe -> recipe.frame() == Frame.REVERSED && recipe.action().needsLiveLanes(),
                frame -> Frame.MIRRORED,
                false);
        plan.setTail(Tail.EVL);
    }

    /** With {@code cancel}, a new permutation and its inverse beside it both go. */
    private static void move(Plan plan, Predicate<Recipe> moves, UnaryOperator<Frame> destination, boolean cancel) {
        Map<Recipe, Recipe> replaced = new HashMap<>();
        plan.rewrite(recipe -> {
            recipe.replaceOperands(operand -> replaced.getOrDefault(operand, operand));
            if (cancel && recipe.action() instanceof Permute && isPermutedFrom(recipe.input(0), recipe.frame())) {
                replaced.put(recipe, recipe.input(0).input(0));
                return List.of();
            } else if (!moves.test(recipe)) {
                return List.of(recipe);
            }
            Frame from = recipe.frame();
            Frame to = destination.apply(from);
            List<Recipe> recipes = new ArrayList<>();
            recipe.replaceOperands(operand -> {
                if (cancel && isPermutedFrom(operand, to)) {
                    return operand.input(0);
                }
                recipes.add(operand.permuted(from, to));
                return recipes.get(recipes.size() - 1);
            });
            recipes.add(recipe.in(to));
            if (!recipe.element().equals(Type.VOID)) {
                Recipe back = recipe.permutedTo(from);
                replaced.put(recipe, back);
                recipes.add(back);
            }
            return recipes;
        });
        plan.removeDead();
    }

    private static boolean isPermutedFrom(Recipe value, Frame frame) {
        return value.action() instanceof Permute permute && permute.from() == frame;
    }
}
