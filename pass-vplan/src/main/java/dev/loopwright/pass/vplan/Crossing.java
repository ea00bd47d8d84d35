package dev.loopwright.pass.vplan;

import dev.loopwright.analysis.Analyses;
import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.analysis.dependence.Lockstep;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Rows;
import dev.loopwright.ir.symbolic.Interval;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The one iteration at which two accesses with different strides pass each other, as {@code a[i]} passes {@code a[k]} or
 * {@code a[n - i]}. A loop that is cut there may have no dependence left on either side.
 */
record Crossing(Node.Loop loop, Polynomial at, List<Assumption> assumptions) {
    /** A crossing of an innermost loop with independent iterations on both sides, if the whole loop has none. */
    static Optional<Crossing> find(Node.Loop loop, Place place, Analyses analyses) {
        return analyses.orderings(loop, place)
                .granted()
                .flatMap(Lockstep::limit)
                .flatMap(dependence ->
                        meeting(dependence.source().access(), dependence.sink().access(), loop))
                .filter(at -> Interval.signed(60).contains(place.facts().interval(at)))
                .flatMap(at -> new Crossing(loop, at, List.of()).withFreeSides(place, analyses));
    }

    private Optional<Crossing> withFreeSides(Place place, Analyses analyses) {
        List<Assumption> needed = new ArrayList<>();
        for (Node.Loop side : List.of(before(), after())) {
            Optional<Dependences> free = analyses.orderings(side, place)
                    .granted()
                    .filter(found -> found.carried().isEmpty());
            if (free.isEmpty()) {
                return Optional.empty();
            }
            needed.addAll(free.get().assumptions());
        }
        return Optional.of(new Crossing(loop, at, needed));
    }

    private static Optional<Polynomial> meeting(Access first, Access second, Node.Loop loop) {
        Polynomial gap = first.offset().minus(second.offset());
        if (!first.base().equals(second.base())
                || gap.mentionsAny(Symbol.Variable.class::isInstance)
                || gap.mentions(Rows.PITCH)) {
            return Optional.empty();
        }
        // Rows that differ make no dependence, so only the part of the gap within a row counts.
        return gap.stride(loop.counter())
                .filter(stride -> stride.asLong().orElse(0) != 0)
                .map(stride -> {
                    long step = stride.asLong().orElseThrow();
                    Polynomial start = withinRow(gap.substitute(loop.counter(), Polynomial.ZERO));
                    return (step > 0 ? start.negated() : start).floorDiv(Math.abs(step));
                });
    }

    private static Polynomial withinRow(Polynomial offset) {
        return offset.terms().stream()
                .filter(term -> term.monomial().degree() <= 1)
                .map(term -> Polynomial.of(term.monomial(), term.coefficient()))
                .reduce(Polynomial.ZERO, Polynomial::plus);
    }

    private Node.Loop before() {
        return loop.withBounds(loop.lower(), at.min(loop.upper()));
    }

    private Node.Loop after() {
        return loop.withBounds(at.plus(1).max(loop.lower()), loop.upper());
    }
}
