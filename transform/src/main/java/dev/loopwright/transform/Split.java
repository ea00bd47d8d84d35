package dev.loopwright.transform;

import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.PublicApi;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;
import java.util.Optional;

/**
 * Strip-mines a loop, and puts the loop over its strips around the schedule's own. If the two are one loop, no order
 * changes.
 *
 * <pre>
 * for (i) for (j = 0; j &lt; n; j++) S     =&gt;     for (p) for (i) for (j = 16*p; j &lt; min(16*p + 16, n); j++) S
 * </pre>
 *
 * The loop's bounds may form a triangle with an outer counter. For a loop with statements before and after it, see
 * {@link Pauses}.
 */
@PublicApi
public final class Split {
    private Split() {}

    /** @param strips a new counter, for the loop over the strips */
    public static Verdict<Schedule> apply(Schedule schedule, Symbol.Counter counter, int size, Symbol.Counter strips) {
        if (size < 1) {
            throw new IllegalArgumentException("a strip needs at least one iteration");
        }
        Optional<List<Node.Loop>> found = Loops.pathTo(counter, List.of(schedule.loop()));
        if (found.isEmpty()) {
            return Verdict.refuse(Refusals.workBetween(schedule.loop().body().get(0)));
        }
        List<Node.Loop> path = found.get();
        Node.Loop loop = path.get(path.size() - 1);
        List<Node.Loop> passed = path.subList(0, path.size() - 1);
        return Loops.withSteadyBounds(schedule, loop)
                .then(steady -> passed.stream().allMatch(outer -> outer.body().size() == 1)
                        ? acrossBand(steady, passed, loop, size, strips)
                        : Pauses.split(steady, passed, Strips.of(loop, strips, size)));
    }

    private static Verdict<Schedule> acrossBand(
            Schedule schedule, List<Node.Loop> passed, Node.Loop loop, int size, Symbol.Counter counter) {
        List<Node.Loop> moving = passed.stream()
                .filter(outer -> loop.boundsMention(outer.counter()))
                .toList();
        if (moving.size() > 1
                || moving.stream()
                        .anyMatch(outer -> !Loops.isRectangleOrTriangle(loop, outer.counter())
                                || !Loops.areSteadyIn(schedule.body(), outer.operands()))) {
            return Verdict.refuse(Refusals.NOT_A_TRIANGLE);
        }
        Node.Loop hull = moving.isEmpty()
                ? loop
                : Loops.widest(
                        loop,
                        moving.get(0).counter(),
                        moving.get(0).lower(),
                        moving.get(0).upper().plus(-1));
        Strips strips = Strips.of(hull, counter, size);
        Polynomial from = hull.lower().equals(loop.lower())
                ? strips.first()
                : strips.first().max(loop.lower());
        Node.Loop part = loop.withBounds(from, strips.first().plus(size).min(loop.upper()));
        Verdict<Schedule> legal =
                passed.isEmpty() ? Verdict.of(schedule) : Permute.mayMoveOutermost(schedule, loop.counter());
        return legal.map(proved ->
                recorded(proved, strips, passed, List.of(strips.all(around(passed, List.of(part))))));
    }

    static List<Node> around(List<Node.Loop> band, List<Node> leaf) {
        List<Node> nodes = leaf;
        for (int level = band.size() - 1; level >= 0; level--) {
            nodes = List.of(band.get(level).withBodies(List.of(nodes)));
        }
        return nodes;
    }

    static Schedule recorded(Schedule schedule, Strips strips, List<Node.Loop> passed, List<Node> nodes) {
        String outside =
                passed.isEmpty() ? "" : ", outside " + passed.get(0).counter().name();
        return schedule.advanced(
                "split %s by %d into %s%s"
                        .formatted(
                                strips.source().name(),
                                strips.size(),
                                strips.counter().name(),
                                outside),
                nodes,
                schedule.knowledge().with(strips));
    }
}
