package dev.loopwright.transform.pieces;

import dev.loopwright.analysis.flow.DeadStatements;
import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** How to get the scalars that earlier statements have left, without those: from memory, or by computing them again. */
record Recipes(Map<Scalar, Node> known, Set<Scalar> ofTheNest) {
    /** Scalars from before the loop need no recipe. */
    static Recipes in(Node.Loop loop) {
        return new Recipes(Map.of(), Trees.assigned(loop.body()));
    }

    /**
     * With those of a run of statements.
     *
     * @param changing the scalars that statements after the run assign
     * @param lasts whether an access's bytes stay as they are for as long as the scalars are used
     */
    Recipes after(List<Node> run, Set<Scalar> changing, Predicate<Node.Memory> lasts) {
        Map<Scalar, Node> more = new LinkedHashMap<>(known);
        Set<Scalar> assigned = Trees.assigned(run);
        for (int at = 0; at < run.size(); at++) {
            Node node = run.get(at);
            Set<Scalar> later = Trees.assigned(run.subList(at + 1, run.size()));
            Predicate<Scalar> settled = scalar -> !later.contains(scalar) && !changing.contains(scalar);
            boolean steady =
                    !(node instanceof Node.Memory memory) || (memory.access().isAffine() && lasts.test(memory));
            if (node instanceof Node.Store store
                    && steady
                    && store.value() instanceof Scalar value
                    && assigned.contains(value)
                    && settled.test(value)) {
                more.put(
                        value,
                        new Node.Load(value, store.access(), store.origin().anew()));
            } else if (steady
                    && !(node instanceof Node.Opaque)
                    && node.assigned().filter(settled).isPresent()
                    && Trees.scalarsIn(node.operands()).stream()
                            .allMatch(read -> more.containsKey(read) || !ofTheNest.contains(read))) {
                more.put(node.assigned().orElseThrow(), node);
            }
        }
        return new Recipes(more, ofTheNest);
    }

    boolean has(Scalar scalar) {
        return known.containsKey(scalar);
    }

    /** The statements, after those that give them what they read, and in scalars of their own. */
    List<Node> close(List<Node> nodes) {
        Set<Node> needed = new LinkedHashSet<>();
        Liveness.of(nodes).exposed().forEach(scalar -> collect(scalar, needed));
        List<Node> all = DeadStatements.remove(Trees.concat(List.copyOf(needed), nodes), List.of());
        return Trees.withFresh(Trees.assigned(all), all, Map.of());
    }

    private void collect(Scalar scalar, Set<Node> needed) {
        Node recipe = known.get(scalar);
        if (recipe != null && !needed.contains(recipe)) {
            Trees.scalarsIn(recipe.operands()).forEach(read -> collect(read, needed));
            needed.add(recipe);
        }
    }
}
