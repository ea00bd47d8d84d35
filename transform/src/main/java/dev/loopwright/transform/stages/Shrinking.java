package dev.loopwright.transform.stages;

import dev.loopwright.analysis.dependence.Aliasing;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.solve.Polyhedron;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Keeps only the live rows of each array that one stage fills for later ones, and that nothing else reads. They take turns in
 * the array's own first rows, so that the rest is never touched.
 */
final class Shrinking {
    private static final int MOST_ROWS = 32;

    private final Place place;
    private final Set<Symbol> own = new LinkedHashSet<>();
    private final Set<Symbol> shrunk = new HashSet<>();
    private final List<Assumption> assumptions = new ArrayList<>();

    /** An access, with the stage that it is in and what holds there. */
    private record Use(Node.Memory memory, int stage, Facts facts) {}

    /** The one store that fills an array, in the loops over its rows and columns. */
    private record Filling(Node.Store store, Node.Loop rows, Node.Loop columns, Polynomial pitch) {
        /** The iteration of the rows that fills the cell, if one is sure to. */
        Optional<Polynomial> rowOf(Use use) {
            int size = store.access().size();
            Polynomial rest = use.memory
                    .access()
                    .offset()
                    .minus(store.access()
                            .offset()
                            .substitute(rows.counter(), Polynomial.ZERO)
                            .substitute(columns.counter(), Polynomial.ZERO));
            Polynomial row = Grid.nearestMultiple(rest, pitch);
            Polynomial.Division column = rest.minus(row.times(pitch)).dividedBy(Polynomial.of(size));
            return Optional.of(row)
                    .filter(unused -> use.memory.access().size() == size
                            && use.memory.access().isAffine()
                            && column.remainder().isZero()
                            && Polyhedron.ALL
                                    .and(row, rows.lower(), rows.upper())
                                    .and(column.quotient(), columns.lower(), columns.upper())
                                    .conditions()
                                    .stream()
                                    .allMatch(use.facts::proves));
        }
    }

    Shrinking(List<Node.Loop> stages, Aliasing aliasing, Place place) {
        this.place = place;
        List<Node.Memory> everywhere = Trees.all(place.nest().body(), Node.Memory.class);
        for (Node.Store store : Trees.all(stages, Node.Store.class)) {
            Predicate<Node.Memory> same =
                    each -> each.access().base().equals(store.access().base());
            if (place.nest().setting().temporaries().contains(store.access().base())
                    && everywhere.stream().filter(same).count()
                            == Trees.all(stages, Node.Memory.class).stream()
                                    .filter(same)
                                    .count()
                    && everywhere.stream().allMatch(same.or(other -> !aliasing.mayOverlap(store, other)))) {
                own.add(store.access().base());
            }
        }
    }

    int arrays() {
        return shrunk.size();
    }

    List<Assumption> assumptions() {
        return assumptions;
    }

    /** For stages that are about to be joined. */
    List<Node.Loop> inRings(List<Node.Loop> stages, Lags lags) {
        IdentityHashMap<Node, Access> moved = new IdentityHashMap<>();
        // The accesses of a vector loop cannot be moved.
        for (Symbol base : Trees.all(stages, Node.VectorLoop.class).isEmpty() ? own : Set.<Symbol>of()) {
            List<Use> uses = new ArrayList<>();
            IntStream.range(0, stages.size())
                    .forEach(stage -> collect(stages.get(stage), base, stage, place.facts(), uses));
            fillingOf(uses, stages).ifPresent(filling -> moved.putAll(ring(filling, uses, stages, lags)));
        }
        return stages.stream()
                .map(stage -> (Node.Loop) Trees.rewrite(
                                List.of(stage),
                                node -> List.of(
                                        node instanceof Node.Memory memory && moved.containsKey(node)
                                                ? memory.with(moved.get(node))
                                                : node))
                        .get(0))
                .toList();
    }

    private static void collect(Node node, Symbol base, int stage, Facts facts, List<Use> uses) {
        if (node instanceof Node.Memory memory && memory.access().base().equals(base)) {
            uses.add(new Use(memory, stage, facts));
        }
        IntStream.range(0, node.bodies().size())
                .forEach(body -> node.bodies()
                        .get(body)
                        .forEach(inner -> collect(inner, base, stage, facts.inside(node, body), uses)));
    }

    private static Optional<Filling> fillingOf(List<Use> uses, List<Node.Loop> stages) {
        Node.Loop rows = stages.get(uses.get(0).stage);
        if (!(uses.get(0).memory instanceof Node.Store store)
                || !store.access().isAffine()
                || uses.stream()
                        .skip(1)
                        .anyMatch(use -> use.memory instanceof Node.Store || use.stage == uses.get(0).stage)) {
            return Optional.empty();
        }
        return rows.body().stream()
                .flatMap(node -> node instanceof Node.Loop columns
                                && columns.body().contains(store)
                                && Extents.isInvariant(columns.trips())
                                && !columns.boundsMention(rows.counter())
                                && Polyhedron.slope(store.access().offset(), columns.counter())
                                        == store.access().size()
                        ? store
                                .access()
                                .offset()
                                .stride(rows.counter())
                                .filter(pitch -> Extents.isInvariant(pitch)
                                        && pitch.leadingCoefficient().signum() > 0)
                                .map(pitch -> new Filling(store, rows, columns, pitch))
                                .stream()
                        : Stream.empty())
                .findFirst();
    }

    /** The new place of each access. Empty unless each load is sure to find its row, and soon. */
    private IdentityHashMap<Node, Access> ring(Filling filling, List<Use> uses, List<Node.Loop> stages, Lags lags) {
        List<Polynomial> rows =
                uses.stream().flatMap(use -> filling.rowOf(use).stream()).toList();
        int height = IntStream.iterate(1, count -> count <= MOST_ROWS, count -> 2 * count)
                .filter(count -> rows.size() == uses.size()
                        && IntStream.range(0, uses.size()).allMatch(at -> {
                            Use use = uses.get(at);
                            Polynomial newest = Polynomial.of(
                                            stages.get(use.stage).counter())
                                    .plus(lags.each().get(use.stage)
                                            - lags.each().get(uses.get(0).stage));
                            return use.facts.proves(Condition.less(newest.minus(rows.get(at)), Polynomial.of(count)));
                        }))
                .findFirst()
                .orElse(0);
        IdentityHashMap<Node, Access> moved = new IdentityHashMap<>();
        for (int at = 0; height > 0 && at < uses.size(); at++) {
            Access old = uses.get(at).memory.access();
            Polynomial laps = rows.get(at).minus(filling.rows.lower()).floorDiv(height);
            moved.put(
                    uses.get(at).memory,
                    new Access(
                            old.base(),
                            old.offset().minus(laps.times(height).times(filling.pitch)),
                            old.type(),
                            old.size(),
                            old.align()));
            shrunk.add(old.base());
            assumptions.add(new Assumption(
                    Assumption.Kind.ROW,
                    Condition.atLeast(filling.pitch, filling.columns.trips().times(old.size()))));
        }
        return moved;
    }

    /** Once all values of an array pass in registers, it need not be written. */
    List<Node> withoutUnread(List<Node> joined) {
        Set<Symbol> unread = new HashSet<>(own);
        Trees.all(joined, Node.Load.class)
                .forEach(load -> unread.remove(load.access().base()));
        shrunk.addAll(unread);
        return Trees.rewrite(
                joined,
                node -> node instanceof Node.Store store
                                && unread.contains(store.access().base())
                        ? List.of()
                        : List.of(node));
    }
}
