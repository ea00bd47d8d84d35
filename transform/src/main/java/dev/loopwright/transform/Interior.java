package dev.loopwright.transform;

import dev.loopwright.analysis.flow.Borders;
import dev.loopwright.analysis.flow.Pruning;
import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Interval;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Cuts the edges off a loop, so that the rest needs no test of a border, no clamp and no wrap-around. No order changes.
 *
 * <pre>
 * for (i = 0; i &lt; n; i++)                 b[0] = a[0];
 *   b[i] = a[max(i - 1, 0)];       =&gt;     for (i = 1; i &lt; n; i++) b[i] = a[i - 1];
 * </pre>
 */
public final class Interior {
    private Interior() {}

    /** Empty if the loop has no borders. The edges are marked as small. */
    public static Optional<Schedule> cut(Schedule schedule) {
        Node.Loop loop = schedule.loop();
        Facts facts = schedule.place().facts();
        Extents extents = new Extents(facts, Assumption.Kind.NO_WRAP);
        return Borders.of(loop, facts)
                .filter(inner -> Stream.of(inner.first(), inner.end())
                        .allMatch(bound -> extents.requireWithin(bound, Interval.BOUNDS)))
                .filter(inner ->
                        Loops.withSteadyBounds(schedule, loop).granted().isPresent())
                .map(inner -> {
                    Polynomial first = inner.first().max(loop.lower());
                    Node.Loop edge = small(loop);
                    List<Node> pieces = List.of(
                            edge.withBounds(loop.lower(), inner.first().min(loop.upper())),
                            straightened(loop.withBounds(first, inner.end().min(loop.upper())), facts),
                            edge.withBounds(inner.end().max(first), loop.upper()));
                    return schedule.advanced(
                                    "cut %s at %s and %s"
                                            .formatted(loop.counter().name(), inner.first(), inner.end()),
                                    Pruning.of(pieces, facts),
                                    Knowledge.NONE)
                            .assuming(extents.needs());
                });
    }

    /** The statements without the tests and clamps that the facts decide. */
    public static List<Node> within(List<Node> nodes, Facts facts) {
        return Pruning.of(nodes, facts).stream()
                .map(node -> straightened(node, facts))
                .toList();
    }

    /** Marks a loop that runs too few iterations to be worth any more code. */
    public static Node.Loop small(Node.Loop loop) {
        return (Node.Loop) Trees.mapEachLoop(
                        List.of(loop),
                        each -> each.withHints(each.hints()
                                .withoutLanes()
                                .with(LoopHints.Role.SMALL)
                                .with(LoopHints.ForLlvm.KEEP_COMPACT)))
                .get(0);
    }

    private static Node straightened(Node node, Facts facts) {
        if (node instanceof Node.Memory memory) {
            return memory.with(straightened(memory.access(), facts));
        }
        return facts.mapBodies(
                node,
                (body, within) -> body.stream()
                        .map(each -> straightened(fromZero(each, within), within))
                        .toList());
    }

    /** A window that slides with the counter has the same steps in each iteration, once it counts from zero. */
    private static Node fromZero(Node node, Facts facts) {
        if (!(node instanceof Node.Loop loop) || !loop.lower().mentionsAny(Symbol.Counter.class::isInstance)) {
            return node;
        }
        Polynomial lower = facts.simplify(loop.lower());
        Polynomial trips = facts.simplify(loop.upper()).minus(lower);
        return Extents.isInvariant(trips) && Trees.scalarsIn(loop.operands()).isEmpty()
                ? loop.withBounds(Polynomial.ZERO, trips)
                        .withBodies(List.of(Trees.substitute(
                                loop.body(),
                                Substitution.of(loop.counter(), lower.plus(Polynomial.of(loop.counter()))))))
                : node;
    }

    private static Access straightened(Access access, Facts facts) {
        return new Access(access.base(), facts.simplify(access.offset()), access.type(), access.size(), access.align());
    }
}
