package dev.loopwright.analysis.flow;

import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Merges scalars that are copied into each other and never hold different live values, so a sum is one scalar. */
public final class Coalescing {
    private final Set<Scalar> copied = new HashSet<>();
    private final Map<Scalar, Set<Scalar>> conflicts = new HashMap<>();
    private final Map<Scalar, Scalar> merged = new HashMap<>();

    private Coalescing() {}

    /** The scalar that stands for each merged one. */
    public static Substitution of(List<Node> nodes, Collection<Scalar> liveAfter) {
        Coalescing coalescing = new Coalescing();
        List<Node.Copy> copies = new ArrayList<>();
        collect(nodes, copies);
        copies.forEach(copy -> coalescing.copied.addAll(List.of(copy.target(), (Scalar) copy.source())));
        coalescing.scan(nodes, new HashSet<>(liveAfter));
        copies.forEach(copy -> coalescing.merge(copy.target(), (Scalar) copy.source()));
        return Substitution.ofScalars(
                coalescing.merged.keySet().stream().collect(Collectors.toMap(scalar -> scalar, coalescing::leader)));
    }

    /** The copies in inner loops come first, since they matter most. */
    private static void collect(List<Node> nodes, List<Node.Copy> copies) {
        nodes.forEach(node -> node.bodies().forEach(body -> collect(body, copies)));
        nodes.stream()
                .filter(node -> node instanceof Node.Copy copy && copy.source() instanceof Scalar)
                .forEach(node -> copies.add((Node.Copy) node));
    }

    private void scan(List<Node> nodes, Set<Scalar> live) {
        for (int i = nodes.size() - 1; i >= 0; i--) {
            Node node = nodes.get(i);
            Set<Scalar> after = node.bodies().isEmpty() ? Set.of() : new HashSet<>(live);
            if (node instanceof Node.Loop || node instanceof Node.Repeat) {
                after.addAll(Liveness.of(node.bodies().get(0)).exposed());
                after.addAll(Trees.scalarsIn(node.operands()));
            }
            node.bodies().forEach(body -> scan(body, new HashSet<>(after)));
            node.assigned()
                    .filter(copied::contains)
                    .ifPresent(target -> live.stream()
                            .filter(other -> !other.equals(target)
                                    && !(node instanceof Node.Copy copy
                                            && copy.source().equals(other)))
                            .forEach(other -> conflict(target, other)));
            Liveness effect = Liveness.of(List.of(node));
            live.removeAll(effect.killed());
            effect.exposed().stream().filter(copied::contains).forEach(live::add);
        }
    }

    private Set<Scalar> conflictsOf(Scalar scalar) {
        return conflicts.computeIfAbsent(scalar, key -> new HashSet<>());
    }

    private void conflict(Scalar first, Scalar second) {
        conflictsOf(first).add(second);
        conflictsOf(second).add(first);
    }

    private Scalar leader(Scalar scalar) {
        Scalar next = merged.get(scalar);
        return next == null ? scalar : leader(next);
    }

    private void merge(Scalar first, Scalar second) {
        Scalar kept = Stream.of(leader(first), leader(second))
                .min(Comparator.comparingLong(Scalar::serial))
                .orElseThrow();
        Scalar dropped = kept.equals(leader(first)) ? leader(second) : leader(first);
        if (!kept.equals(dropped) && !conflictsOf(kept).contains(dropped)) {
            merged.put(dropped, kept);
            List.copyOf(conflictsOf(dropped)).forEach(other -> conflict(kept, other));
        }
    }
}
