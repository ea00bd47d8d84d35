package dev.loopwright.transform.stages;

import static java.util.Objects.requireNonNull;

import dev.loopwright.analysis.cost.Guarded;
import dev.loopwright.analysis.cost.Traffic;
import dev.loopwright.analysis.solve.Polyhedron;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.transform.pieces.Piece;
import dev.loopwright.transform.pieces.Ties;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Gives each statement of a time step a place on the grid that the step passes over. It only guesses; whoever orders the
 * statements by their places must hold those against the dependences.
 */
final class Grid {
    /** How far a statement may reach from its own place. */
    static final int REACH = 16;

    private final Ties ties;
    private final Map<Symbol.Counter, Node.Loop> loops = new HashMap<>();
    private final Piece.Unit main;

    /** The step holds a loop that is no window. */
    Grid(Node.Loop time, Ties ties) {
        this.ties = ties;
        Trees.all(time.body(), Node.Loop.class).stream()
                .filter(loop -> !Traffic.isWindow(loop))
                .forEach(loop -> loops.putIfAbsent(loop.counter(), loop));
        this.main = Collections.max(
                ties.units(),
                Comparator.<Piece.Unit>comparingInt(unit -> countersOf(unit).size())
                        .thenComparingInt(unit -> Guarded.weight(unit.nodes)));
    }

    int rank() {
        return countersOf(main).size();
    }

    /** The loop of the heaviest stage over one dimension. */
    Node.Loop loop(int dimension) {
        return requireNonNull(loops.get(countersOf(main).get(dimension)));
    }

    boolean coversAll(Piece.Unit unit) {
        return countersOf(unit).size() == rank();
    }

    private List<Symbol.Counter> countersOf(Piece.Unit unit) {
        return unit.counters.stream().filter(loops::containsKey).toList();
    }

    /** Each unit's place in one dimension. A boundary or a source stays near what it touches. */
    Map<Piece.Unit, Polynomial> places(int dimension) {
        Map<Piece.Unit, Polynomial> places = new LinkedHashMap<>();
        ties.units().stream()
                .filter(this::coversAll)
                .forEach(
                        unit -> places.put(unit, columnOf(unit, countersOf(unit).get(dimension))));
        for (int before = -1; before < places.size(); ) {
            before = places.size();
            for (Ties.Tie tie : ties.all()) {
                if (places.containsKey(tie.from()) != places.containsKey(tie.to())) {
                    settle(tie, dimension, places);
                }
            }
        }
        ties.units().forEach(unit -> places.putIfAbsent(unit, loop(dimension).lower()));
        return places;
    }

    /** Counted as the stored array counts, so that a tile's edge is also that of a vector. */
    private static Polynomial columnOf(Piece.Unit unit, Symbol.Counter counter) {
        long ahead = Trees.all(unit.nodes, Node.Store.class).stream()
                .map(Node.Store::access)
                .filter(cell -> Polyhedron.slope(cell.offset(), counter) == cell.size())
                .mapToLong(cell -> cell.offset().constantTerm().longValue() / cell.size())
                .filter(columns -> Math.abs(columns) < REACH / 2)
                .findFirst()
                .orElse(0);
        return Polynomial.of(counter).plus(ahead);
    }

    private void settle(Ties.Tie tie, int dimension, Map<Piece.Unit, Polynomial> places) {
        boolean isSink = places.containsKey(tie.from());
        Piece.Unit unit = isSink ? tie.to() : tie.from();
        Piece.Unit other = isSink ? tie.from() : tie.to();
        Polynomial theirs = requireNonNull(places.get(other));
        Node.Memory own = isSink ? tie.dependence().sink() : tie.dependence().source();
        Node.Memory met = isSink ? tie.dependence().source() : tie.dependence().sink();
        Stream.of(
                        countersOf(unit).stream().map(Polynomial::of),
                        Stream.of(loop(dimension).lower(), loop(dimension).upper()),
                        subscript(own.access(), met.access(), other, dimension).stream())
                .flatMap(guesses -> guesses)
                .filter(place -> !place.mentionsAny(symbol -> symbol instanceof Symbol.Variable
                        || (loops.containsKey(symbol) && !unit.counters.contains(symbol))))
                .filter(place -> {
                    Polynomial gap = tie.relation()
                            .atSource(isSink ? theirs : place)
                            .minus(tie.relation().atSink(isSink ? place : theirs));
                    return Stream.of(gap, gap.negated())
                            .noneMatch(
                                    side -> tie.relation().allows(List.of(Condition.less(Polynomial.of(REACH), side))));
                })
                .findFirst()
                .ifPresent(place -> places.put(unit, place));
    }

    /** Where the other unit would have to be, to reach the cell by its own access. */
    private Optional<Polynomial> subscript(Access cell, Access theirs, Piece.Unit other, int dimension) {
        List<Symbol.Counter> counters = countersOf(other);
        Polynomial rest = cell.offset()
                .minus(theirs.offset()
                        .substitute(symbol -> counters.contains(symbol) ? Polynomial.ZERO : Polynomial.of(symbol)));
        for (int outer = 0; coversAll(other); outer++) {
            Polynomial pitch = theirs.offset().stride(counters.get(outer)).orElse(Polynomial.ZERO);
            if (pitch.isZero()) {
                break;
            } else if (outer == dimension) {
                return Optional.of(nearestMultiple(rest, pitch));
            }
            rest = rest.minus(nearestMultiple(rest, pitch).times(pitch));
        }
        return Optional.empty();
    }

    /** The rows in an offset, with a few columns to either side left over. */
    static Polynomial nearestMultiple(Polynomial offset, Polynomial pitch) {
        long bytes = pitch.asLong().orElse(0);
        return bytes <= 0
                ? offset.dividedBy(pitch).quotient()
                : offset.withoutConstant()
                        .dividedBy(pitch)
                        .quotient()
                        .plus(Math.floorDiv(
                                offset.constantTerm().longValue() + Math.min(bytes / 2, (long) REACH * Long.BYTES),
                                bytes));
    }
}
