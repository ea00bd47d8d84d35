package dev.loopwright.transform.waves;

import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.analysis.flow.DeadStatements;
import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.analysis.flow.Pruning;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.transform.Schedule;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;

/**
 * Unrolls the inner loops of independent rows, and keeps in scalars what they would load again soon after they have loaded or stored it.
 *
 * <pre>
 *                                    last = a[i][0];
 *   for (j = 1; j &lt; n; j++)    =&gt;    for (j = 1; j &lt; n; j += 2) { x = f(last); last = f(x); a[i][j] = x; a[i][j + 1] = last; }
 *     a[i][j] = f(a[i][j - 1]);
 * </pre>
 */
public final class Chains {
    private Chains() {}

    /** @param steps by how much an innermost loop is to be unrolled */
    public static Schedule inScalars(Schedule schedule, ToIntFunction<Node.Loop> steps) {
        return within(schedule, schedule.loop(), steps);
    }

    private static Schedule within(Schedule around, Node.Loop rows, ToIntFunction<Node.Loop> steps) {
        return around.mapInnerLoops(inner -> Trees.hasLoop(inner.loop().body())
                ? within(inner, rows, steps)
                : inner.analyses()
                        .orderings(inner.loop(), inner.place())
                        .granted()
                        .flatMap(found -> unroll(
                                inner,
                                new Table(rows, List.of(), inner.loop(), List.of()),
                                found,
                                steps.applyAsInt(inner.loop())))
                        .orElse(inner));
    }

    private static Optional<Schedule> unroll(Schedule schedule, Table table, Dependences found, int steps) {
        Node.Loop loop = table.columns();
        List<Family> families = Family.withinRows(table).stream()
                .filter(family -> family.movesDown() && family.safeWithin().equals(Optional.of(Margins.NONE)))
                .toList();
        boolean explained = found.all().stream()
                .allMatch(dependence -> families.stream()
                        .allMatch(family -> (family.offsetOf(dependence.source())
                                                .isEmpty()
                                        && family.offsetOf(dependence.sink()).isEmpty())
                                || family.explains(dependence)));
        if (!explained
                || !Trees.scalarsIn(loop.operands()).isEmpty()
                || !Trees.all(loop.body(), Node.Opaque.class).isEmpty()) {
            return Optional.empty();
        }
        Set<Scalar> state = Liveness.carriedBy(loop);
        state.addAll(schedule.place().liveAfter());
        Stretch stretch = new Stretch(table, families, 0, steps, state);
        List<Stretch.Kept> kept = stretch.kept();
        List<Node> body = Trees.concat(
                Trees.concat(stretch.loads(), stretch.body()),
                kept.stream()
                        .map(each -> new Node.Copy(
                                each.first().target(),
                                each.next(),
                                loop.origin().placeOnly()))
                        .toList());
        Polynomial count = loop.trips().max(Polynomial.ZERO).floorDiv(steps);
        Node.Loop whole = Node.Loop.of(
                loop.counter().name(),
                Polynomial.ZERO,
                count,
                loop,
                index -> Trees.substitute(
                        body, Substitution.of(loop.counter(), loop.lower().plus(index.times(steps)))));
        List<Node> start = Trees.substitute(
                kept.stream().map(Stretch.Kept::first).toList(), Substitution.of(loop.counter(), loop.lower()));
        List<Node> nodes = new ArrayList<>(List.of(new Node.If(
                Condition.atLeast(loop.trips(), Polynomial.of(steps)),
                Trees.concat(start, List.of(whole)),
                List.of(),
                loop.origin().placeOnly())));
        if (steps > 1) {
            nodes.add(loop.withBounds(loop.lower().plus(count.times(steps)), loop.upper())
                    .with(LoopHints.ForLlvm.KEEP_ROLLED));
        }
        return Optional.of(schedule.rewritten(
                "unroll %s by %d, with its cells in scalars"
                        .formatted(loop.counter().name(), steps),
                DeadStatements.remove(
                        Pruning.of(nodes, schedule.place().facts()),
                        schedule.place().liveAfter()),
                found.assumptions()));
    }
}
