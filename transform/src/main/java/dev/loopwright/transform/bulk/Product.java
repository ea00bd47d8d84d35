package dev.loopwright.transform.bulk;

import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.solve.Polyhedron;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.transform.Jam;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The steps that all results of a tile have, as a register tile, and the copy of the operands that its rows share. */
final class Product {
    private final Frame frame;
    private final Bulk.Shape shape;
    private final Node near;
    private final Origin origin;
    private final List<Node.Load> shared;
    /** The rows and the lanes for which the nest reads operands. */
    private final Facts.Range rows;

    private final Facts.Range lanes;

    Product(Frame frame, Bulk.Shape shape, Node near, Facts facts) {
        this.frame = frame;
        this.shape = shape;
        this.near = near;
        this.origin = near.origin().placeOnly();
        this.shared = sharedBy(frame);
        Polyhedron results = frame.domain().shadow(Frame.STEP);
        this.rows = results.shadow(Frame.LANE).range(Frame.ROW, facts);
        this.lanes = results.shadow(Frame.ROW).range(Frame.LANE, facts);
    }

    static List<Node.Load> sharedBy(Frame frame) {
        Set<Access> seen = new HashSet<>();
        return Trees.all(frame.step(), Node.Load.class).stream()
                .filter(load -> load.access().offset().mentions(Frame.LANE) && seen.add(load.access()))
                .toList();
    }

    /** What must hold for any step to run. */
    List<Polynomial> needs() {
        return frame.domain()
                .shadow(Frame.STEP)
                .shadow(Frame.ROW)
                .shadow(Frame.LANE)
                .constraints();
    }

    /** Copies the steps from one up to another, of which {@code base} has the first line. */
    List<Node> pack(Window tile, Slots packed, Polynomial base, Polynomial from, Polynomial upTo) {
        Polynomial lane = Polynomial.of(Frame.LANE).minus(tile.firstLane());
        List<Node> copy = Trees.concat(
                shared,
                IntStream.range(0, shared.size())
                        .mapToObj(index -> new Node.Store(
                                packed.at(index, Polynomial.of(Frame.STEP).minus(base), lane),
                                shared.get(index).target(),
                                origin))
                        .toList());
        Node.Loop steps = loop(Frame.STEP, from, upTo, Trees.withFresh(Trees.assigned(copy), copy, Map.of()));
        Node.Loop across = across(tile, steps.body(), shape.vectors());
        Node fill = shape.transposed() > 1
                        && shared.stream()
                                .anyMatch(load -> load.access().isConsecutiveIn(steps)
                                        && !load.access().isConsecutiveIn(across))
                ? across(tile, Jam.unrolled(steps, shape.transposed()), 1)
                : steps.withBody(List.of(across));
        Condition isNarrow = Condition.less(across.trips(), Polynomial.of(tile.lanes()));
        return List.of(
                new Node.If(
                        isNarrow, List.of(packed.clear(from.minus(base), upTo.minus(base), near)), List.of(), origin),
                fill);
    }

    /** A whole tile, whatever part of it has results. A row past the last repeats that. */
    Node steps(
            Window tile,
            Slots partial,
            Polynomial firstLine,
            Slots packed,
            Polynomial base,
            Polynomial from,
            Polynomial upTo,
            Facts facts) {
        Symbol.Counter lane = new Symbol.Counter("lane");
        List<Access> copied = shared.stream().map(Node.Load::access).toList();
        List<Node> step = Trees.rewrite(
                harmless(),
                node -> List.of(
                        node instanceof Node.Load load && copied.contains(load.access())
                                ? new Node.Load(
                                        load.target(),
                                        packed.at(
                                                copied.indexOf(load.access()),
                                                Polynomial.of(Frame.STEP).minus(base),
                                                Polynomial.of(lane)),
                                        origin)
                                : node));
        List<List<Node>> parts = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        List<Scalar> state = frame.sum().state();
        Set<Scalar> scalars = Trees.assigned(step);
        scalars.addAll(state);
        for (int row = 0; row < tile.rows(); row++) {
            Substitution own = new Substitution(
                    Map.of(
                            Frame.ROW,
                            facts.simplify(tile.firstRow()
                                    .plus(row)
                                    .max(rows.lower())
                                    .min(rows.upper().plus(-1))),
                            Frame.LANE,
                            tile.firstLane().plus(Polynomial.of(lane))),
                    scalars.stream()
                            .collect(Collectors.toMap(
                                    scalar -> scalar, Scalar::twin, (first, second) -> first, LinkedHashMap::new)));
            parts.get(0)
                    .addAll(Trees.substitute(
                            partial.load(state, firstLine.plus(row), Polynomial.of(lane), origin), own));
            parts.get(1).addAll(Trees.substitute(step, own));
            parts.get(2)
                    .addAll(Trees.substitute(
                            changed(partial.store(state, firstLine.plus(row), Polynomial.of(lane), origin)), own));
        }
        return inLanes(
                loop(
                        lane,
                        Polynomial.ZERO,
                        Polynomial.of(tile.lanes()),
                        Trees.concat(
                                Trees.concat(parts.get(0), List.of(loop(Frame.STEP, from, upTo, parts.get(1)))),
                                parts.get(2))),
                shape.vectors());
    }

    boolean readsSideBySide() {
        return shared.stream()
                .allMatch(load -> Math.abs(Polyhedron.slope(load.access().offset(), Frame.LANE))
                        == load.access().size());
    }

    Facts.Range rows() {
        return rows;
    }

    /** For one row, which reads each operand from where it is. */
    Node stepsInPlace(Window tile, Slots partial, Polynomial line, Polynomial from, Polynomial upTo) {
        Polynomial lane = Polynomial.of(Frame.LANE).minus(tile.firstLane());
        List<Scalar> state = frame.sum().state();
        Node.Loop steps = loop(Frame.STEP, from, upTo, harmless());
        List<Node> all = Stream.of(
                        partial.load(state, line, lane, origin),
                        shared.stream().anyMatch(load -> load.access().isConsecutiveIn(steps)) && shape.transposed() > 1
                                ? Jam.unrolled(steps, shape.transposed())
                                : List.<Node>of(steps),
                        changed(partial.store(state, line, lane, origin)))
                .flatMap(List::stream)
                .toList();
        return across(tile, Trees.withFresh(Trees.assigned(all), all, Map.of()), shape.vectors());
    }

    private List<Node> changed(List<Node> stores) {
        Set<Scalar> assigned = Trees.assigned(frame.sum().step());
        return stores.stream()
                .filter(store -> assigned.contains(((Node.Store) store).value()))
                .toList();
    }

    private List<Node> harmless() {
        return Trees.rewrite(
                frame.step(),
                node -> List.of(
                        node instanceof Node.Compute compute
                                ? new Node.Compute(
                                        compute.target(),
                                        compute.operation().withoutPoison(),
                                        compute.operands(),
                                        compute.origin())
                                : node));
    }

    private Node.Loop across(Window tile, List<Node> body, int vectors) {
        return inLanes(
                loop(
                        Frame.LANE,
                        tile.firstLane().max(lanes.lower()),
                        tile.firstLane().plus(tile.lanes()).min(lanes.upper()),
                        body),
                vectors);
    }

    private static Node.Loop inLanes(Node.Loop loop, int vectors) {
        return loop.withHints(loop.hints().withLanes(new LoopHints.Lanes(vectors)));
    }

    private Node.Loop loop(Symbol.Counter counter, Polynomial lower, Polynomial upper, List<Node> body) {
        return new Node.Loop(counter, lower, upper, body, LoopHints.NONE, origin);
    }
}
