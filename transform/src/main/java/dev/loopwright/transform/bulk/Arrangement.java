package dev.loopwright.transform.bulk;

import dev.loopwright.analysis.solve.Constraints;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.solve.Polyhedron;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.transform.pieces.Piece;
import dev.loopwright.transform.pieces.Ties;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A nest's units on a grid of rows and lanes.
 *
 * @param frames of the sums that share one step; the first reads all operands that any of them does
 * @param early the units that the sums need before their first step
 * @param late the others, in an order in which they can run at one row and lane
 */
record Arrangement(
        Piece.Loop nest,
        Ties ties,
        Map<Piece.Unit, List<Polynomial>> places,
        List<Frame> frames,
        Set<Piece.Unit> early,
        List<Piece.Unit> late) {

    static Optional<Arrangement> of(Piece.Loop nest, Ties ties, Frame frame, List<Frame> others, Facts facts) {
        Polyhedron domain = frame.domain();
        if (!isExact(domain)) {
            return Optional.empty();
        }
        return Placement.of(ties, frame)
                .flatMap(places -> {
                    List<Frame> frames = new ArrayList<>(List.of(frame));
                    others.stream()
                            .flatMap(other ->
                                    other
                                            .movedTo(Objects.requireNonNull(
                                                    places.get(other.sum().unit())))
                                            .stream())
                            .filter(other -> other.hasRows() == frame.hasRows()
                                    && frame.stepsLike(other)
                                    && isExact(other.domain())
                                    && covers(domain, other.domain(), facts))
                            .forEach(other -> {
                                if (frames.stream()
                                        .noneMatch(taken -> taken.sum()
                                                        .unit()
                                                        .equals(other.sum().unit())
                                                || Constraints.of(facts.all())
                                                        .and(taken.results().conditions())
                                                        .and(other.results().conditions())
                                                        .maySatisfy())) {
                                    frames.add(other);
                                }
                            });
                    return early(ties, frames)
                            .map(early -> new Arrangement(nest, ties, places, frames, early, List.of()))
                            .flatMap(Arrangement::ordered);
                })
                .filter(found -> found.stepBounds().constraints().stream()
                        .allMatch(each -> Polyhedron.slope(each, Frame.ROW) * Polyhedron.slope(each, Frame.STEP) <= 0));
    }

    private static boolean isExact(Polyhedron domain) {
        return Frame.AXES.stream()
                .allMatch(axis -> domain.bounds(axis)
                        && domain.hasSlopesUpTo(1, axis)
                        && Frame.AXES.stream()
                                .allMatch(other -> domain.shadow(other).hasSlopesUpTo(1, axis)));
    }

    /** Whether it has steps in each row and each lane that the other has. */
    private static boolean covers(Polyhedron domain, Polyhedron other, Facts facts) {
        Facts there = facts.and(other.conditions());
        return Stream.of(Frame.ROW, Frame.LANE)
                .flatMap(axis -> domain.shadow(axis).beside(Frame.STEP).conditions().stream())
                .allMatch(there::proves);
    }

    /** Empty if a sum would have to be finished before another can start. */
    private static Optional<Set<Piece.Unit>> early(Ties ties, List<Frame> frames) {
        Set<Piece.Unit> early = new HashSet<>();
        for (int known = -1; known < early.size(); ) {
            known = early.size();
            ties.all().stream()
                    .filter(tie ->
                            early.contains(tie.to()) || frames.stream().anyMatch(frame -> starts(tie, frame.sum())))
                    .forEach(tie -> early.add(tie.from()));
        }
        return Optional.of(early)
                .filter(units -> frames.stream()
                        .noneMatch(frame -> units.contains(frame.sum().unit())));
    }

    /** Empty if two units take turns at one row and lane, or a sum in memory reads its own cell as an operand. */
    private Optional<Arrangement> ordered() {
        List<Ties.Tie> close = ties.all().stream()
                .filter(tie -> !early.contains(tie.from())
                        && (!tie.from().equals(tie.to())
                                || frameOf(tie.to())
                                        .filter(frame ->
                                                frame.sum().inMemory().isPresent() && !isChain(tie, frame.sum()))
                                        .isPresent())
                        && tie.relation()
                                .allows(IntStream.range(0, 2)
                                        .mapToObj(axis -> Condition.equal(
                                                tie.relation()
                                                        .atSource(placeOf(tie.from())
                                                                .get(axis)),
                                                tie.relation()
                                                        .atSink(placeOf(tie.to())
                                                                .get(axis))))
                                        .toList()))
                .toList();
        List<Piece.Unit> waiting = new ArrayList<>(
                ties.units().stream().filter(unit -> !early.contains(unit)).toList());
        List<Piece.Unit> order = new ArrayList<>();
        while (!waiting.isEmpty()) {
            Optional<Piece.Unit> next = waiting.stream()
                    .filter(unit ->
                            close.stream().noneMatch(tie -> tie.to().equals(unit) && waiting.contains(tie.from())))
                    .findFirst();
            if (next.isEmpty()) {
                return Optional.empty();
            }
            waiting.remove(next.get());
            order.add(next.get());
        }
        return Optional.of(new Arrangement(nest, ties, places, frames, early, order));
    }

    /** Whether the sum's first value is stored by the source. */
    private static boolean starts(Ties.Tie tie, Accumulation sum) {
        return tie.to().equals(sum.unit())
                && tie.dependence().source() instanceof Node.Store
                && (isCell(tie.dependence().sink(), sum)
                        ? !isChain(tie, sum)
                        : Trees.all(sum.start()).contains(tie.dependence().sink()));
    }

    static boolean isCell(Node.Memory access, Accumulation sum) {
        return sum.inMemory()
                .filter(cells -> cells.accesses().contains(access.access()))
                .isPresent();
    }

    /** Whether it only hands a cell from one step to another. */
    static boolean isChain(Ties.Tie tie, Accumulation sum) {
        return tie.from().equals(tie.to())
                && isCell(tie.dependence().sink(), sum)
                && tie.dependence()
                        .source()
                        .access()
                        .equals(tie.dependence().sink().access());
    }

    Frame frame() {
        return frames.get(0);
    }

    Optional<Frame> frameOf(Piece.Unit unit) {
        return frames.stream().filter(frame -> frame.sum().unit().equals(unit)).findFirst();
    }

    List<Polynomial> placeOf(Piece.Unit unit) {
        return Objects.requireNonNull(places.get(unit));
    }

    /**
     * What a step must meet to be one of each sum. The shadows make sure that the nest reads its operands, also for a row
     * and a lane that have no result together.
     */
    Polyhedron stepBounds() {
        Polyhedron own = frame().domain();
        return Polyhedron.ALL.and(Stream.concat(
                        frames.stream().map(Frame::domain),
                        Stream.of(
                                own.shadow(Frame.ROW),
                                own.shadow(Frame.LANE),
                                own.shadow(Frame.ROW).shadow(Frame.LANE)))
                .flatMap(each -> each.constraints().stream())
                .filter(each -> each.mentions(Frame.STEP))
                .toList());
    }

    /** The rows and lanes in which the unit runs. */
    Polyhedron extentOf(Piece.Unit unit) {
        Polyhedron placed = unit.domain;
        for (int axis = 0; axis < 2; axis++) {
            placed = placed.and(
                    Polynomial.of(Frame.AXES.get(axis)),
                    placeOf(unit).get(axis),
                    placeOf(unit).get(axis).plus(1));
        }
        return new Piece.Unit(unit.nodes, unit.counters, placed).shadow(0);
    }
}
