package dev.loopwright.transform.bulk;

import dev.loopwright.analysis.solve.Polyhedron;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.transform.pieces.Piece;
import dev.loopwright.transform.pieces.Ties;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Gives each execution of each unit a row and a lane, such that no dependence leads to a lower one of either. Tiles of
 * rows and lanes may then run one after the other.
 */
final class Placement {
    private static final int MOST_TRIES = 400;

    private final Ties ties;
    private final Frame frame;
    private final int axis;
    private final Map<Piece.Unit, Polynomial> chosen = new HashMap<>();
    private int tries;

    private Placement(Ties ties, Frame frame, int axis) {
        this.ties = ties;
        this.frame = frame;
        this.axis = axis;
    }

    /** The row and the lane of each unit, where those of the frame's sum are given. */
    static Optional<Map<Piece.Unit, List<Polynomial>>> of(Ties ties, Frame frame) {
        List<Piece.Unit> order = Stream.concat(Stream.of(frame.sum().unit()), ties.units().stream())
                .distinct()
                .toList();
        List<Placement> axes = List.of(new Placement(ties, frame, 0), new Placement(ties, frame, 1));
        return axes.stream().allMatch(axis -> axis.place(order))
                ? Optional.of(order.stream()
                        .collect(Collectors.toMap(
                                unit -> unit,
                                unit -> axes.stream().map(axis -> axis.of(unit)).toList())))
                : Optional.empty();
    }

    private Polynomial of(Piece.Unit unit) {
        return Objects.requireNonNull(chosen.get(unit));
    }

    private boolean place(List<Piece.Unit> open) {
        if (open.isEmpty()) {
            return true;
        }
        Piece.Unit unit = open.get(0);
        for (Polynomial candidate : candidates(unit)) {
            chosen.put(unit, candidate);
            if (tries++ < MOST_TRIES
                    && ties.all().stream()
                            .filter(tie -> (tie.from().equals(unit) || tie.to().equals(unit))
                                    && chosen.containsKey(tie.from())
                                    && chosen.containsKey(tie.to()))
                            .noneMatch(tie -> tie.mayFall(of(tie.from()), of(tie.to())))
                    && place(open.subList(1, open.size()))) {
                return true;
            }
        }
        chosen.remove(unit);
        return false;
    }

    /** First the place of the results that the unit writes, then of those that it reads. */
    private List<Polynomial> candidates(Piece.Unit unit) {
        Polynomial own = frame.at().get(axis);
        if (unit.equals(frame.sum().unit()) || own.isZero()) {
            return List.of(own);
        }
        Stream<Polynomial> matched = Trees.all(frame.sum().unit().nodes, Node.Store.class).stream()
                .map(store -> store.access().substitute(frame.back()))
                .flatMap(result -> Stream.concat(
                                Trees.all(unit.nodes, Node.Store.class).stream(),
                                Trees.all(unit.nodes, Node.Load.class).stream())
                        .map(Node.Memory::access)
                        .filter(access -> access.isAffine() && access.size() == result.size())
                        .sorted(Comparator.comparing(access -> !access.base().equals(result.base())))
                        .flatMap(access -> match(result.offset(), access.offset())));
        List<Symbol.Counter> inner = Trees.all(unit.nodes, Node.Loop.class).stream()
                .map(Node.Loop::counter)
                .toList();
        return Stream.of(
                        matched,
                        Stream.of(own),
                        unit.counters.stream()
                                .map(Polynomial::of)
                                .flatMap(counter -> Stream.of(counter, counter.negated())))
                .flatMap(each -> each)
                .filter(place -> !place.mentionsAny(symbol -> inner.contains(symbol)
                                || (frame.sum().counters().contains(symbol) && !unit.counters.contains(symbol)))
                        && unit.counters.stream()
                                .allMatch(counter ->
                                        !place.mentions(counter) || Math.abs(Polyhedron.slope(place, counter)) == 1))
                .distinct()
                .toList();
    }

    /** This coordinate of the result that would lie at the offset. */
    private Stream<Polynomial> match(Polynomial result, Polynomial offset) {
        Polynomial mine = result.stride(Frame.AXES.get(axis)).orElse(Polynomial.ZERO);
        Polynomial other = result.stride(Frame.AXES.get(1 - axis)).orElse(Polynomial.ZERO);
        Polynomial gap =
                offset.minus(result.substitute(Frame.ROW, Polynomial.ZERO).substitute(Frame.LANE, Polynomial.ZERO));
        if (mine.isZero() || Stream.of(mine, other, gap).anyMatch(each -> each.mentionsAny(Frame.AXES::contains))) {
            return Stream.empty();
        }
        boolean wide = mine.degree() != other.degree()
                ? mine.degree() > other.degree()
                : mine.leadingCoefficient()
                                .abs()
                                .compareTo(other.leadingCoefficient().abs())
                        > 0;
        Polynomial rows = nearest(gap, wide ? mine : other);
        // A column that is counted from the end of its row looks like a part of the next row.
        return Stream.of(0, 1, -1).map(rows::plus).map(row -> wide ? row : nearest(gap.minus(row.times(other)), mine));
    }

    private static Polynomial nearest(Polynomial value, Polynomial unit) {
        return !unit.isConstant()
                ? value.dividedBy(unit).quotient()
                : value.terms().stream()
                        .map(term -> Polynomial.of(
                                term.monomial(),
                                BigInteger.valueOf(Math.round(term.coefficient().doubleValue()
                                        / unit.constantTerm().doubleValue()))))
                        .reduce(Polynomial.ZERO, Polynomial::plus);
    }
}
