package dev.loopwright.transform;

import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.solve.Polyhedron;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Interval;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Finds the bounds of a band's loops in a new order, by Fourier-Motzkin elimination. */
final class BandBounds {
    private static final int MOST_CONSTRAINTS = 32;

    private BandBounds() {}

    /** The ranges, outermost first. Empty if a bound is not linear in a counter that must move inside it. */
    static Optional<List<Facts.Range>> of(Band band, List<Integer> order, Facts facts) {
        if (band.isRectangular()) {
            return Optional.of(
                    order.stream().map(band.loops()::get).map(Facts.Range::of).toList());
        }
        Polyhedron points = Polyhedron.ALL;
        for (Node.Loop loop : band.loops()) {
            points = points.and(Facts.Range.of(loop));
        }
        Deque<Facts.Range> ranges = new ArrayDeque<>();
        for (int depth = order.size() - 1; depth >= 0; depth--) {
            Symbol.Counter counter = band.loops().get(order.get(depth)).counter();
            if (!points.bounds(counter) || points.constraints().size() > MOST_CONSTRAINTS) {
                return Optional.empty();
            }
            ranges.addFirst(points.range(counter, Facts.NONE));
            points = points.shadow(counter);
        }
        List<Facts.Range> simplified = new ArrayList<>();
        Facts known = facts;
        for (Facts.Range range : ranges) {
            Facts.Range simple =
                    new Facts.Range(range.counter(), known.simplify(range.lower()), known.simplify(range.upper()));
            if (!Interval.BOUNDS.contains(known.interval(simple.lower()))
                    || !Interval.BOUNDS.contains(known.interval(simple.upper()))) {
                return Optional.empty();
            }
            simplified.add(simple);
            known = known.inside(simple);
        }
        return Optional.of(simplified);
    }
}
