package dev.loopwright.analysis.cost;

import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.solve.Polyhedron;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The arrays that some statements pass over, for data so large that no cache keeps it from one pass to the next.
 *
 * @param bytes of each array
 */
public record Traffic(Map<Symbol, Polynomial> bytes, Set<Symbol> written) {
    /** A loop this short goes over a window or over the fields of a point, and not over the grid. */
    private static final int WIDEST_WINDOW = 9;

    private static final int SHORTEST_SIDE = 32;
    private static final int MOST_DIMENSIONS = 3;

    public static Traffic of(List<Node> nodes, Facts facts) {
        Traffic traffic = new Traffic(new LinkedHashMap<>(), new HashSet<>());
        traffic.collect(nodes, List.of(), facts);
        return traffic;
    }

    private void collect(List<Node> nodes, List<Node.Loop> around, Facts facts) {
        for (Node node : nodes) {
            if (node instanceof Node.Memory memory) {
                Access access = memory.access();
                Extents extents = new Extents(facts, Assumption.Kind.SIZE);
                Polynomial reach = around.stream()
                        .filter(loop -> access.offset().mentions(loop.counter()))
                        .map(loop -> extents.most(loop.trips()).orElse(Polynomial.ONE))
                        .reduce(Polynomial.of(access.size()), Polynomial::times);
                bytes.merge(
                        access.base(),
                        reach,
                        (one, other) -> other.degree() > one.degree()
                                        || (other.isConstant() && one.isConstant() && other.compareTo(one) > 0)
                                ? other
                                : one);
                written.addAll(node instanceof Node.Store ? List.of(access.base()) : List.of());
            }
            List<Node.Loop> within = node instanceof Node.Loop loop && !isWindow(loop)
                    ? Stream.concat(around.stream(), Stream.of(loop)).toList()
                    : around;
            node.bodies()
                    .forEach(body ->
                            collect(body, within, node instanceof Node.Loop loop ? facts.inside(loop) : facts));
        }
    }

    public static boolean isWindow(Node.Loop loop) {
        return loop.trips().asLong().orElse(Long.MAX_VALUE) <= WIDEST_WINDOW;
    }

    /** The dimensions of the grid that the loop passes over once, along its rows. 0 if it does something else. */
    public static int rankOf(Node.Loop loop) {
        List<Node.Loop> inner = loop.body().stream()
                .flatMap(node ->
                        Trees.all(List.of(node), Node.Loop.class).stream().limit(1))
                .filter(each -> !isWindow(each))
                .toList();
        List<Access> moving = Trees.all(loop.body(), Node.Memory.class).stream()
                .map(Node.Memory::access)
                .filter(access -> access.isAffine() && access.offset().mentions(loop.counter()))
                .toList();
        if (moving.isEmpty()
                || !Trees.all(loop.body(), Node.Repeat.class).isEmpty()
                || (inner.isEmpty() && loop.trips().asLong().orElse(SHORTEST_SIDE) < SHORTEST_SIDE)) {
            return 0;
        } else if (inner.isEmpty()) {
            return moving.stream()
                            .allMatch(access -> Math.abs(Polyhedron.slope(access.offset(), loop.counter()))
                                            <= (long) WIDEST_WINDOW * access.size()
                                    && Polyhedron.slope(access.offset(), loop.counter()) != 0)
                    ? 1
                    : 0;
        }
        IntSummaryStatistics ranks = inner.stream().mapToInt(Traffic::rankOf).summaryStatistics();
        boolean once = inner.stream()
                .allMatch(each -> !each.boundsMention(loop.counter())
                        && Trees.all(each.body(), Node.Store.class).stream()
                                .allMatch(store -> store.access().offset().mentions(loop.counter())
                                        && store.access().offset().mentions(each.counter())));
        return once && ranks.getMin() > 0 && ranks.getMax() < MOST_DIMENSIONS ? ranks.getMax() + 1 : 0;
    }

    /** What a cache would have to hold. */
    public Polynomial held() {
        return bytes.values().stream().reduce(Polynomial.ZERO, Polynomial::plus);
    }

    /** What is written is fetched first, and goes back later. */
    public Polynomial moved() {
        return bytes.entrySet().stream()
                .map(array -> array.getValue().times(written.contains(array.getKey()) ? 2 : 1))
                .reduce(Polynomial.ZERO, Polynomial::plus);
    }

    /** The same if each outermost loop has to fetch its own. */
    public static Polynomial movedApart(List<Node> nodes, Facts facts) {
        return nodes.stream()
                .map(node -> node instanceof Node.If
                        ? movedApart(node.bodies().get(0), facts)
                        : of(List.of(node), facts).moved())
                .reduce(Polynomial.ZERO, Polynomial::plus);
    }
}
