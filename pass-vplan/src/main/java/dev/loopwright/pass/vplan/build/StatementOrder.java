package dev.loopwright.pass.vplan.build;

import dev.loopwright.ir.nest.Trees;
import dev.loopwright.pass.vplan.plan.Memory;
import dev.loopwright.pass.vplan.plan.Plan;
import dev.loopwright.pass.vplan.plan.Recipe;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Moves recipes behind operands that come later in the body, as that of a first-order recurrence does. */
final class StatementOrder {
    private final Set<Recipe> waiting;
    private final Set<Recipe> visiting = new HashSet<>();
    private final Map<Recipe, Recipe> predecessors = new HashMap<>();
    private final List<Recipe> sorted = new ArrayList<>();

    private StatementOrder(List<Recipe> body) {
        waiting = new HashSet<>(body);
        // A load that nothing writes to may move up, if no scalar steers it.
        List<Recipe> ordered = body.stream()
                .filter(recipe -> recipe.action().isOrdered())
                .filter(recipe -> !(recipe.action() instanceof Memory memory
                        && !memory.stores()
                        && memory.alone()
                        && Trees.scalarsIn(List.of(memory.access().pointer())).isEmpty()))
                .toList();
        for (int i = 1; i < ordered.size(); i++) {
            predecessors.put(ordered.get(i), ordered.get(i - 1));
        }
    }

    /** False if no order works. */
    static boolean repair(List<Recipe> body) {
        StatementOrder schedule = new StatementOrder(body);
        if (!body.stream().allMatch(schedule::place)) {
            return false;
        }
        body.clear();
        body.addAll(schedule.sorted);
        return true;
    }

    private boolean place(Recipe recipe) {
        if (!waiting.contains(recipe)) {
            return true;
        } else if (!visiting.add(recipe)) {
            return false;
        }
        List<Recipe> first = new ArrayList<>();
        Optional.ofNullable(predecessors.get(recipe)).ifPresent(first::add);
        Plan.flatten(List.of(recipe)).forEach(part -> first.addAll(part.operands()));
        if (!first.stream().allMatch(this::place)) {
            return false;
        }
        waiting.remove(recipe);
        sorted.add(recipe);
        return true;
    }
}
