package dev.loopwright.transform;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Groups the units of a loop into as few loops as keep inner loops, recurrences and independent work apart. */
final class Partition {
    private enum Kind {
        LOOP,
        SERIAL,
        PARALLEL
    }

    private final UnitGraph graph;
    private final List<BitSet> reach = new ArrayList<>();

    private Partition(UnitGraph graph) {
        this.graph = graph;
        for (int unit = 0; unit < graph.size(); unit++) {
            reach.add((BitSet) graph.successorsOf(unit).clone());
            reach.get(unit).set(unit);
        }
        for (int via = 0; via < graph.size(); via++) {
            for (BitSet reached : reach) {
                if (reached.get(via)) {
                    reached.or(reach.get(via));
                }
            }
        }
    }

    /** The groups, in an order in which they can run. */
    static List<BitSet> of(UnitGraph graph) {
        return new Partition(graph).schedule();
    }

    private List<BitSet> schedule() {
        List<BitSet> waiting = cycles();
        Map<BitSet, Long> blockers = new HashMap<>();
        waiting.forEach(cycle -> blockers.put(
                cycle, waiting.stream().filter(other -> precedes(other, cycle)).count()));
        List<BitSet> groups = new ArrayList<>();
        while (!waiting.isEmpty()) {
            List<BitSet> ready = waiting.stream()
                    .filter(cycle -> blockers.getOrDefault(cycle, 0L) == 0)
                    .toList();
            Optional<BitSet> joining = groups.isEmpty()
                    ? Optional.empty()
                    : ready.stream()
                            .filter(cycle -> belongTogether(groups.get(groups.size() - 1), cycle))
                            .findFirst();
            BitSet next = joining.orElse(ready.get(0));
            waiting.remove(next);
            waiting.stream()
                    .filter(cycle -> precedes(next, cycle))
                    .forEach(cycle -> blockers.merge(cycle, -1L, Long::sum));
            if (joining.isPresent()) {
                groups.get(groups.size() - 1).or(next);
            } else {
                groups.add((BitSet) next.clone());
            }
        }
        return groups;
    }

    /** The sets of units that depend on each other both ways. */
    private List<BitSet> cycles() {
        Set<BitSet> cycles = new LinkedHashSet<>();
        for (int unit = 0; unit < graph.size(); unit++) {
            int member = unit;
            if (!graph.isRepeatable(unit)) {
                BitSet cycle = new BitSet();
                reach.get(unit).stream()
                        .filter(other -> reach.get(other).get(member))
                        .forEach(cycle::set);
                cycles.add(cycle);
            }
        }
        return new ArrayList<>(cycles);
    }

    private boolean precedes(BitSet first, BitSet second) {
        return !first.equals(second) && reach.get(first.nextSetBit(0)).intersects(second);
    }

    private boolean belongTogether(BitSet group, BitSet cycle) {
        BitSet both = (BitSet) group.clone();
        both.or(cycle);
        Kind kind = kindOf(group);
        return kind != Kind.LOOP && kindOf(cycle) == kind && kindOf(both) == kind;
    }

    private Kind kindOf(BitSet group) {
        if (group.stream().anyMatch(graph::isLoop)) {
            return Kind.LOOP;
        }
        return graph.isSerial(group) ? Kind.SERIAL : Kind.PARALLEL;
    }
}
