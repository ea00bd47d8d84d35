package dev.loopwright.pass.vplan.steps;

import dev.loopwright.ir.Type;
import dev.loopwright.pass.vplan.plan.Action;
import dev.loopwright.pass.vplan.plan.Cell;
import dev.loopwright.pass.vplan.plan.Frame;
import dev.loopwright.pass.vplan.plan.Permute;
import dev.loopwright.pass.vplan.plan.Plan;
import dev.loopwright.pass.vplan.plan.Ramp;
import dev.loopwright.pass.vplan.plan.Read;
import dev.loopwright.pass.vplan.plan.Recipe;
import dev.loopwright.pass.vplan.plan.Splat;
import dev.loopwright.pass.vplan.plan.Tail;
import dev.loopwright.pass.vplan.plan.Write;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Eliminates reverses and splices. Recipes that work lane by lane and feed each other form a group, which may work in
 * any frame. Each group takes the frame that needs the least permuting at its edges; whatever stood inside it cancels.
 */
public final class Permutations {
    /** A mask is permuted as bytes, and must be widened and narrowed for that. */
    private static final int MASK_WEIGHT = 32;

    private final Plan plan;
    private final Map<Recipe, Recipe> leaders = new HashMap<>();

    private Permutations(Plan plan) {
        this.plan = plan;
    }

    public static void eliminate(Plan plan) {
        plan.rewrite(recipe -> {
            recipe.replaceOperands(Permutations::unpermuted);
            return recipe.action() instanceof Permute ? List.of() : List.of(recipe);
        });
        Permutations step = new Permutations(plan);
        Map<Recipe, List<Recipe>> users = plan.users();
        step.groups().forEach(group -> step.chooseFrame(group, users));
        step.convertAtEdges(users);
        plan.removeDead();
    }

    private static Recipe unpermuted(Recipe value) {
        return value.action() instanceof Permute ? unpermuted(value.input(0)) : value;
    }

    private Collection<Set<Recipe>> groups() {
        List<Recipe> members =
                plan.all().stream().filter(Permutations::isMember).toList();
        Map<Cell, Recipe> readers = new HashMap<>();
        for (Recipe member : members) {
            member.operands().stream().filter(Permutations::isMember).forEach(operand -> join(member, operand));
            if (member.action() instanceof Read read) {
                readers.put(read.cell(), member);
            } else if (member.action() instanceof Write write) {
                join(member, readers.getOrDefault(write.cell(), member));
            }
        }
        Map<Recipe, Set<Recipe>> groups = new LinkedHashMap<>();
        members.forEach(member -> groups.computeIfAbsent(leaderOf(member), unused -> new LinkedHashSet<>())
                .add(member));
        return groups.values();
    }

    private static boolean isMember(Recipe recipe) {
        return recipe.action().role() == Action.Role.LANEWISE;
    }

    private void join(Recipe first, Recipe second) {
        if (!leaderOf(first).equals(leaderOf(second))) {
            leaders.put(leaderOf(first), leaderOf(second));
        }
    }

    private Recipe leaderOf(Recipe member) {
        Recipe leader = member;
        while (leaders.containsKey(leader)) {
            leader = leaders.get(leader);
        }
        return leader;
    }

    private void chooseFrame(Set<Recipe> group, Map<Recipe, List<Recipe>> users) {
        Frame backward = plan.tail() == Tail.EVL ? Frame.MIRRORED : Frame.REVERSED;
        Frame best =
                edgeCost(group, backward, users) < edgeCost(group, Frame.FORWARD, users) ? backward : Frame.FORWARD;
        group.forEach(member -> member.in(best));
    }

    private static int edgeCost(Set<Recipe> group, Frame frame, Map<Recipe, List<Recipe>> users) {
        Set<Recipe> permuted = new HashSet<>();
        for (Recipe member : group) {
            member.operands().stream()
                    .filter(operand -> !group.contains(operand)
                            && operand.action().role() != Action.Role.SOURCE
                            && operand.frame() != frame)
                    .forEach(permuted::add);
            if (users.getOrDefault(member, List.of()).stream()
                    .anyMatch(user -> !group.contains(user) && user.frame() != frame)) {
                permuted.add(member);
            }
        }
        return permuted.stream()
                .mapToInt(value -> value.element().equals(Type.I1)
                        ? MASK_WEIGHT
                        : value.element().bits())
                .sum();
    }

    /** A splat is the same in every frame, and a ramp is made anew in the one that is wanted. */
    private void convertAtEdges(Map<Recipe, List<Recipe>> users) {
        plan.rewrite(recipe -> {
            Map<Frame, Recipe> converted = new EnumMap<>(Frame.class);
            for (Recipe user : users.getOrDefault(recipe, List.of())) {
                if (user.frame() != recipe.frame() && !(recipe.action() instanceof Splat)) {
                    Recipe wanted = converted.computeIfAbsent(
                            user.frame(),
                            frame -> recipe.action() instanceof Ramp
                                    ? new Recipe(recipe.action(), recipe.element(), List.of(), recipe.origin())
                                            .in(frame)
                                    : recipe.permutedTo(frame));
                    user.replaceOperands(operand -> operand.equals(recipe) ? wanted : operand);
                }
            }
            return Stream.concat(Stream.of(recipe), converted.values().stream()).toList();
        });
    }
}
