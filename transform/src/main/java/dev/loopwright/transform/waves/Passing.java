package dev.loopwright.transform.waves;

import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.analysis.flow.Reduction;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Sorts the scalars that pass from one row of a table to the next, or out of it.
 *
 * @param totals those that the cells add to in any order
 * @param ordered those that need the rows one after the other
 */
record Passing(List<Reduction> totals, Set<Scalar> ordered) {
    static Passing of(Table table, Set<Scalar> liveAfter) {
        Set<Scalar> carried = Liveness.carriedBy(table.loop());
        Set<Scalar> passing = new LinkedHashSet<>(carried);
        // The last row ends after all others, with one cell at least.
        Set<Scalar> replaced = Liveness.of(Trees.concat(Trees.concat(table.prologue(), table.cell()), table.epilogue()))
                .killed();
        Trees.assigned(table.row()).stream()
                .filter(scalar -> liveAfter.contains(scalar) && !replaced.contains(scalar))
                .forEach(passing::add);
        List<Node> around = Trees.concat(table.prologue(), table.epilogue());
        Set<Scalar> later = new HashSet<>(liveAfter);
        later.addAll(Trees.read(around));
        Passing sorted = new Passing(new ArrayList<>(), new LinkedHashSet<>());
        for (Scalar scalar : passing) {
            if (!keepsItsOrder(scalar, table)) {
                Reduction.of(table.columns(), scalar, later)
                        .filter(total -> total.isReorderable() && !touch(around, scalar))
                        .ifPresentOrElse(sorted.totals::add, () -> sorted.ordered.add(scalar));
            }
        }
        return sorted;
    }

    /** The rows start in their order, and end in it. */
    private static boolean keepsItsOrder(Scalar scalar, Table table) {
        return !Trees.assigned(Trees.concat(table.cell(), table.epilogue())).contains(scalar)
                || !touch(Trees.concat(table.prologue(), table.cell()), scalar);
    }

    private static boolean touch(List<Node> nodes, Scalar scalar) {
        return Trees.read(nodes).contains(scalar) || Trees.assigned(nodes).contains(scalar);
    }

    Set<Scalar> accumulators() {
        return totals.stream().map(Reduction::accumulator).collect(Collectors.toSet());
    }

    Table relaxed(Table table) {
        Table relaxed = table;
        for (Reduction total : totals) {
            relaxed = relaxed.map((part, nodes) -> total.relax(nodes));
        }
        return relaxed;
    }

    /** The scalars that a row must find again as it left them, in a table without the ordered ones. */
    Set<Scalar> stateOf(Table table, Set<Scalar> liveAfter) {
        Set<Scalar> state =
                Liveness.of(Trees.concat(table.cell(), table.epilogue())).before(liveAfter);
        state.addAll(Liveness.carriedBy(table.columns()));
        state.retainAll(Trees.assigned(Trees.concat(table.prologue(), table.cell())));
        state.removeAll(accumulators());
        return state.stream()
                .sorted(Comparator.comparingLong(Scalar::serial))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }
}
