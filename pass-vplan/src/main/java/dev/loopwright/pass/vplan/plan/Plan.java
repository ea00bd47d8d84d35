package dev.loopwright.pass.vplan.plan;

import dev.loopwright.ir.nest.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** How to run a loop's iterations in lanes: recipes before the vector loop and in it, and the results after it. */
public final class Plan {
    private final Node.Loop loop;
    private final List<Recipe> preheader = new ArrayList<>();
    private final List<Recipe> body = new ArrayList<>();
    private final List<Result> results = new ArrayList<>();
    private Tail tail = Tail.MASK;

    public Plan(Node.Loop loop) {
        this.loop = loop;
    }

    public Node.Loop loop() {
        return loop;
    }

    public List<Recipe> preheader() {
        return preheader;
    }

    public List<Recipe> body() {
        return body;
    }

    public List<Result> results() {
        return results;
    }

    public Tail tail() {
        return tail;
    }

    public void setTail(Tail tail) {
        this.tail = tail;
    }

    /** The recipes of the loop in order, those in regions included. */
    public List<Recipe> all() {
        return flatten(body);
    }

    public static List<Recipe> flatten(List<Recipe> recipes) {
        List<Recipe> all = new ArrayList<>();
        for (Recipe recipe : recipes) {
            all.add(recipe);
            recipe.bodies().forEach(inner -> all.addAll(flatten(inner)));
        }
        return all;
    }

    /** For each recipe that is used, its users. */
    public Map<Recipe, List<Recipe>> users() {
        Map<Recipe, List<Recipe>> users = new HashMap<>();
        for (Recipe user : all()) {
            user.operands()
                    .forEach(used -> users.computeIfAbsent(used, unused -> new ArrayList<>())
                            .add(user));
        }
        return users;
    }

    /** Replaces each recipe of the loop, in order, by any number of recipes. */
    public void rewrite(java.util.function.Function<Recipe, List<Recipe>> replacement) {
        rewrite(body, replacement);
    }

    private static void rewrite(List<Recipe> recipes, java.util.function.Function<Recipe, List<Recipe>> replacement) {
        List<Recipe> before = List.copyOf(recipes);
        recipes.clear();
        for (Recipe recipe : before) {
            recipes.addAll(replacement.apply(recipe));
            recipe.bodies().forEach(inner -> rewrite(inner, replacement));
        }
    }

    public void replaceUses(Recipe old, Recipe replacement) {
        all().forEach(user -> user.replaceOperands(operand -> operand.equals(old) ? replacement : operand));
    }

    /** Drops the recipes that no effect and no result needs. */
    public void removeDead() {
        List<Recipe> all = Stream.concat(preheader.stream(), all().stream()).toList();
        Set<Recipe> live = new HashSet<>();
        Set<Cell> read = new HashSet<>();
        results.forEach(result -> read.addAll(result.cells()));
        int before;
        do {
            before = live.size();
            for (int i = all.size() - 1; i >= 0; i--) {
                Recipe recipe = all.get(i);
                boolean needed = recipe.action() instanceof Write write
                        ? read.contains(write.cell())
                        : recipe.action().role() == Action.Role.EFFECT;
                if (needed || live.contains(recipe)) {
                    live.add(recipe);
                    live.addAll(recipe.operands());
                    if (recipe.action() instanceof Read reading) {
                        read.add(reading.cell());
                    }
                }
            }
        } while (live.size() > before);
        preheader.retainAll(live);
        rewrite(recipe -> live.contains(recipe) ? List.of(recipe) : List.of());
    }

    /** Whether an event may end the vector loop before its last iteration. */
    public boolean stops() {
        return body.stream().anyMatch(recipe -> recipe.action() instanceof Halt);
    }
}
