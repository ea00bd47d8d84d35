package dev.loopwright.transform.bulk;

import dev.loopwright.analysis.solve.Polyhedron;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The steps of a sum in the coordinates of a product: a row and a lane name the result, and no operand moves with both.
 * The coordinates come from the directions in which addresses stand still, so the order of the loops does not matter.
 *
 * @param at the row, the lane and the step, from the sum's counters; the row is 0 for a sum with two counters
 * @param back each of those counters, from {@link #ROW}, {@link #LANE} and {@link #STEP}
 */
record Frame(Accumulation sum, List<Polynomial> at, Substitution back) {
    // Symbols are ordered by their numbers, so these must not depend on when the class is loaded.
    static final Symbol.Counter ROW = new Symbol.Counter("row", -3);
    static final Symbol.Counter LANE = new Symbol.Counter("lane", -2);
    static final Symbol.Counter STEP = new Symbol.Counter("step", -1);
    static final List<Symbol.Counter> AXES = List.of(ROW, LANE, STEP);

    /** A move of each of three counters. */
    private record Direction(int first, int second, int third) {
        static final Direction THIRD = new Direction(0, 0, 1);
        /** One of each opposite pair, that which leads to later iterations, the shortest first. */
        static final List<Direction> ALL = IntStream.range(14, 27)
                .mapToObj(code -> new Direction(code / 9 - 1, code / 3 % 3 - 1, code % 3 - 1))
                .sorted(Comparator.comparingInt(each -> each.dot(each)))
                .toList();

        int get(int index) {
            return index == 0 ? first : index == 1 ? second : third;
        }

        Direction times(int sign) {
            return new Direction(sign * first, sign * second, sign * third);
        }

        int dot(Direction other) {
            return first * other.first + second * other.second + third * other.third;
        }

        Direction cross(Direction other) {
            return new Direction(
                    second * other.third - third * other.second,
                    third * other.first - first * other.third,
                    first * other.second - second * other.first);
        }

        Polynomial of(List<Symbol.Counter> counters) {
            return IntStream.range(0, counters.size())
                    .mapToObj(index -> Polynomial.of(counters.get(index)).times(get(index)))
                    .reduce(Polynomial.ZERO, Polynomial::plus);
        }

        boolean moves(Access access, List<Symbol.Counter> counters) {
            Map<Symbol, Polynomial> moved = new HashMap<>();
            IntStream.range(0, counters.size())
                    .forEach(index -> moved.put(
                            counters.get(index),
                            Polynomial.of(counters.get(index)).plus(get(index))));
            return !new Substitution(moved, Map.of()).apply(access.offset()).equals(access.offset());
        }
    }

    /** With either direction as the lanes, and each way along them. */
    static List<Frame> of(Accumulation sum) {
        List<Symbol.Counter> counters = sum.counters();
        List<Direction> possible = Direction.ALL.stream()
                .filter(each -> counters.size() == 3 || each.third == 0)
                .toList();
        Optional<Direction> steps = possible.stream()
                .filter(each -> sum.inMemory()
                        .map(cells -> cells.accesses().stream().noneMatch(cell -> each.moves(cell, counters)))
                        .orElse(each.of(counters).equals(Polynomial.of(counters.get(counters.size() - 1)))))
                .findFirst();
        return steps.stream()
                .flatMap(step -> (counters.size() == 3 ? possible : List.of(Direction.THIRD))
                        .stream()
                                .flatMap(row -> possible.stream()
                                        .filter(lane -> suits(sum, row, lane, step))
                                        .map(lane -> List.of(row, lane)))
                                .limit(counters.size() - 1)
                                .flatMap(pair -> signed(sum, pair.get(0), pair.get(1), step)))
                .toList();
    }

    private static boolean suits(Accumulation sum, Direction row, Direction lane, Direction step) {
        List<Symbol.Counter> counters = sum.counters();
        List<Access> operands = sum.operands().stream().map(Node.Load::access).toList();
        List<Access> streamed =
                operands.stream().filter(each -> step.moves(each, counters)).toList();
        return Math.abs(row.dot(lane.cross(step))) == 1
                && operands.stream().noneMatch(each -> row.moves(each, counters) && lane.moves(each, counters))
                && streamed.stream().anyMatch(each -> lane.moves(each, counters))
                && streamed.stream()
                        .anyMatch(
                                each -> counters.size() == 3 ? row.moves(each, counters) : !lane.moves(each, counters));
    }

    private static Stream<Frame> signed(Accumulation sum, Direction row, Direction lane, Direction step) {
        List<Frame> frames = new ArrayList<>();
        for (int down : sum.counters().size() == 3 ? List.of(1, -1) : List.of(1)) {
            for (int across : List.of(1, -1)) {
                for (int along : sum.inAnyOrder().isPresent() ? List.of(1, -1) : List.of(1)) {
                    frames.add(along(sum, List.of(row.times(down), lane.times(across), step.times(along))));
                }
            }
        }
        return frames.stream();
    }

    private static Frame along(Accumulation sum, List<Direction> axes) {
        int volume = axes.get(0).dot(axes.get(1).cross(axes.get(2)));
        Map<Symbol, Polynomial> back = new HashMap<>();
        IntStream.range(0, sum.counters().size())
                .forEach(index -> back.put(
                        sum.counters().get(index),
                        new Direction(
                                        axes.get(0).get(index),
                                        axes.get(1).get(index),
                                        axes.get(2).get(index))
                                .of(AXES)));
        return new Frame(
                sum,
                IntStream.range(0, 3)
                        .mapToObj(axis -> axes.get((axis + 1) % 3)
                                .cross(axes.get((axis + 2) % 3))
                                .times(volume)
                                .of(sum.counters()))
                        .toList(),
                new Substitution(back, Map.of()));
    }

    boolean hasRows() {
        return sum.counters().size() == 3;
    }

    /** The same directions, if they lead to this row and lane from another origin. */
    Optional<Frame> movedTo(List<Polynomial> place) {
        Polynomial down = place.get(0).minus(at.get(0));
        Polynomial across = place.get(1).minus(at.get(1));
        Substitution shift = new Substitution(
                Map.of(
                        ROW,
                        Polynomial.of(ROW).minus(down),
                        LANE,
                        Polynomial.of(LANE).minus(across)),
                Map.of());
        Map<Symbol, Polynomial> moved = new HashMap<>();
        back.symbols().forEach((counter, value) -> moved.put(counter, shift.apply(value)));
        return Optional.of(new Frame(
                        sum, List.of(place.get(0), place.get(1), at.get(2)), new Substitution(moved, Map.of())))
                .filter(frame -> Stream.of(down, across).noneMatch(gap -> gap.mentionsAny(sum.counters()::contains)));
    }

    /** Where steps run. */
    Polyhedron domain() {
        return inFrame(sum.domain());
    }

    /** The rows and lanes that have a result. */
    Polyhedron results() {
        return sum.inMemory().isPresent() ? domain().shadow(STEP) : inFrame(sum.unit().domain);
    }

    private Polyhedron inFrame(Polyhedron points) {
        return hasRows()
                ? points.substitute(back)
                : points.substitute(back).and(Polynomial.of(ROW), Polynomial.ZERO, Polynomial.ONE);
    }

    List<Node> step() {
        return Trees.substitute(sum.step(), back);
    }

    /** Whether the other's step is this one's, but for the names of its scalars. */
    boolean stepsLike(Frame other) {
        List<Scalar> mine = scalars();
        List<Scalar> theirs = other.scalars();
        if (!mine.stream()
                        .map(Scalar::type)
                        .toList()
                        .equals(theirs.stream().map(Scalar::type).toList())
                || sum.state().size() != other.sum.state().size()) {
            return false;
        }
        Map<Scalar, Scalar> renamed = new HashMap<>();
        IntStream.range(0, mine.size()).forEach(index -> renamed.put(theirs.get(index), mine.get(index)));
        return text(step()).equals(text(Trees.substitute(other.step(), Substitution.ofScalars(renamed))));
    }

    private List<Scalar> scalars() {
        return Stream.concat(sum.state().stream(), Trees.assigned(sum.step()).stream())
                .distinct()
                .toList();
    }

    private static List<List<Object>> text(List<Node> nodes) {
        return Trees.all(nodes).stream()
                .map(node -> List.of(
                        node instanceof Node.Compute compute
                                ? compute.operation()
                                : node instanceof Node.If branch ? branch.condition() : node.getClass(),
                        node.assigned(),
                        node.operands(),
                        node.bodies().stream().map(List::size).toList()))
                .toList();
    }
}
