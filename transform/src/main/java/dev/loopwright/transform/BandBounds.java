package dev.loopwright.transform;

import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Interval;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds the bounds of a band's loops in a new order, by Fourier-Motzkin elimination. */
final class BandBounds {
    private static final int MOST_CONSTRAINTS = 32;
    private static final int LARGEST_SLOPE = 64;

    /** The constraint {@code slope * counter + rest >= 0}. */
    private record Edge(long slope, Polynomial rest) {}

    private BandBounds() {}

    /** The ranges, outermost first. Empty if a bound is not linear in a counter that must move inside it. */
    static Optional<List<Facts.Range>> of(Band band, List<Integer> order, Facts facts) {
        if (band.isRectangular()) {
            return Optional.of(
                    order.stream().map(band.loops()::get).map(Facts.Range::of).toList());
        }
        Set<Polynomial> constraints = new LinkedHashSet<>();
        for (Node.Loop loop : band.loops()) {
            Polynomial counter = Polynomial.of(loop.counter());
            split(counter.minus(loop.lower()), constraints);
            split(loop.upper().minus(counter).plus(-1), constraints);
        }
        Deque<Facts.Range> ranges = new ArrayDeque<>();
        for (int depth = order.size() - 1; depth >= 0; depth--) {
            Optional<Facts.Range> range =
                    eliminate(band.loops().get(order.get(depth)).counter(), constraints);
            if (range.isEmpty() || constraints.size() > MOST_CONSTRAINTS) {
                return Optional.empty();
            }
            ranges.addFirst(range.get());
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

    /** Turns {@code x + min(a, b) >= 0} into two constraints. */
    private static void split(Polynomial constraint, Set<Polynomial> into) {
        for (Symbol factor : constraint.factors()) {
            Polynomial.Division parts = constraint.dividedBy(Polynomial.of(factor));
            if (factor instanceof Symbol.Extreme extreme && parts.quotient().is(extreme.greatest() ? -1 : 1)) {
                extreme.arguments()
                        .forEach(argument ->
                                split(parts.remainder().plus(parts.quotient().times(argument)), into));
                return;
            }
        }
        into.add(constraint);
    }

    /** Takes the counter's constraints out of the set, and puts in what they imply for the other counters. */
    private static Optional<Facts.Range> eliminate(Symbol.Counter counter, Set<Polynomial> constraints) {
        List<Edge> below = new ArrayList<>();
        List<Edge> above = new ArrayList<>();
        for (Polynomial constraint : List.copyOf(constraints)) {
            if (constraint.mentions(counter)) {
                long slope = constraint
                        .stride(counter)
                        .map(stride -> stride.asLong().orElse(0))
                        .orElse(0L);
                if (slope == 0 || Math.abs(slope) > LARGEST_SLOPE) {
                    return Optional.empty();
                }
                constraints.remove(constraint);
                (slope > 0 ? below : above).add(new Edge(slope, constraint.substitute(counter, Polynomial.ZERO)));
            }
        }
        for (Edge low : below) {
            above.forEach(high -> constraints.add(low.rest.times(-high.slope).plus(high.rest.times(low.slope))));
        }
        Optional<Polynomial> lower = below.stream()
                .map(edge -> edge.rest.negated().ceilDiv(edge.slope))
                .reduce(Polynomial::max);
        Optional<Polynomial> upper = above.stream()
                .map(edge -> edge.rest.floorDiv(-edge.slope).plus(1))
                .reduce(Polynomial::min);
        return lower.flatMap(from -> upper.map(to -> new Facts.Range(counter, from, to)));
    }
}
