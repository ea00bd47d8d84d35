package dev.loopwright.transform.bulk;

import dev.loopwright.analysis.flow.DeadStatements;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.solve.Polyhedron;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.transform.Kernel;
import dev.loopwright.transform.pieces.Cells;
import dev.loopwright.transform.pieces.Piece;
import dev.loopwright.transform.pieces.Scanning;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What one tile does before and after the steps that all its results have.
 *
 * @param line the row's place among the partial results, from {@link Frame#ROW}
 * @param from the first of the common steps
 * @param upTo where they end
 */
record Fringe(Arrangement arrangement, Window tile, Slots partial, Polynomial line, Polynomial from, Polynomial upTo) {
    private static final List<Polynomial> HERE = List.of(Polynomial.of(Frame.ROW), Polynomial.of(Frame.LANE));

    List<Node> start(Facts facts) {
        List<Piece> pieces = new ArrayList<>(arrangement
                .nest()
                .map(unit -> arrangement.early().contains(unit)
                        ? List.of(new Piece.Unit(
                                unit.nodes, unit.counters, tile.keep(unit.domain, arrangement.placeOf(unit))))
                        : List.of()));
        for (Frame frame : arrangement.frames()) {
            Accumulation sum = frame.sum();
            List<Node> first = Trees.substitute(sum.inMemory().map(Cells::loads).orElseGet(sum::start), frame.back());
            pieces.add(eachResult(frame, Trees.concat(first, store(sum))));
            if (sum.inAnyOrder().isEmpty()) {
                pieces.add(new Piece.Unit(
                                own(Trees.concat(Trees.concat(load(sum), frame.step()), store(sum))),
                                List.of(Frame.ROW, Frame.STEP, Frame.LANE),
                                tile.keep(frame.domain(), HERE)
                                        .and(List.of(from.minus(Polynomial.of(Frame.STEP))
                                                .plus(-1))))
                        .alone(List.of(), near()));
            }
        }
        return Scanning.of(pieces, facts);
    }

    /**
     * Where the steps that are left depend on the row alone, each row takes them in lanes. Elsewhere the rows of one lane
     * come together, since they do not wait for each other.
     */
    List<Node> finish(Product product, Facts facts) {
        List<Polynomial> ends = arrangement.stepBounds().uppers(Frame.STEP);
        List<Polynomial> byLane = ends.stream()
                .filter(end -> end.mentions(Frame.LANE))
                .map(end -> tile.extreme(end, -1))
                .toList();
        Optional<Polynomial> byRow = ends.stream()
                .filter(end -> end.mentions(Frame.ROW) && !end.mentions(Frame.LANE))
                .map(end -> tile.extreme(end, 1))
                .findFirst();
        if (!arrangement.frame().hasRows() || (byRow.isEmpty() && !byLane.isEmpty())) {

            return byLanes(facts);
        }
        // Rows can share their next steps only if all lanes have begun.
        List<Polynomial> margins = Stream.concat(
                        byLane.stream().map(end -> end.minus(byRow.orElseThrow())),
                        Stream.of(upTo.minus(tile.commonFrom(arrangement.stepBounds(), facts))))
                .filter(margin -> !facts.provesAtLeast(margin, Polynomial.ZERO))
                .toList();
        if (margins.isEmpty()) {
            return byRows(product, facts);
        }
        Condition.Sign level =
                Condition.atLeast(margins.stream().reduce(Polynomial::min).orElseThrow(), Polynomial.ZERO);
        return List.of(new Node.If(
                level,
                byRows(product, facts.and(Polyhedron.ALL.and(margins).conditions())),
                byLanes(facts.and(level.negated())),
                origin()));
    }

    private List<Node> byLanes(Facts facts) {
        List<Symbol.Counter> axes = List.of(Frame.LANE, Frame.ROW);
        return Scanning.of(Piece.within(axes, late(axes, upTo), near()), facts);
    }

    /** A row is a tile of its own, whose common steps reach further. */
    private List<Node> byRows(Product product, Facts facts) {
        if (!product.readsSideBySide()) {
            List<Symbol.Counter> axes = List.of(Frame.ROW, Frame.LANE);
            return Scanning.of(Piece.within(axes, late(axes, upTo), near()), facts);
        }
        Window row = new Window(Polynomial.of(Frame.ROW), 1, tile.firstLane(), tile.lanes());
        Polyhedron rows = Polyhedron.ALL.and(
                row.firstRow(), tile.firstRow(), tile.firstRow().plus(tile.rows()));
        Polynomial end = row.commonUpTo(arrangement.stepBounds(), facts.and(rows.conditions()));
        Polyhedron common = rows.and(product.rows()).and(List.of(end.minus(upTo).plus(-1)));
        Piece steps = new Piece.Unit(
                List.of(product.stepsInPlace(row, partial, line, upTo, end)), List.of(Frame.ROW), common);
        List<Piece> rest = Piece.within(List.of(Frame.LANE), late(List.of(Frame.ROW, Frame.LANE), end), near());
        return Scanning.of(
                Piece.within(
                        List.of(Frame.ROW),
                        Stream.concat(Stream.of(steps), rest.stream()).toList(),
                        near()),
                facts);
    }

    /** @param done where the steps end that the partial results hold */
    private List<Piece> late(List<Symbol.Counter> axes, Polynomial done) {
        return arrangement.late().stream()
                .map(unit -> arrangement
                        .frameOf(unit)
                        .map(frame -> new Piece.Unit(own(rest(frame, done)), List.of(), frame.results()))
                        .orElseGet(() -> unit.pinned(List.of(Frame.ROW, Frame.LANE), arrangement.placeOf(unit))))
                .map(unit ->
                        new Piece.Unit(unit.nodes, unit.counters, tile.keep(unit.domain, HERE)).alone(axes, near()))
                .toList();
    }

    private List<Node> rest(Frame frame, Polynomial done) {
        Accumulation sum = frame.sum();
        Facts.Range all = frame.domain().range(Frame.STEP, Facts.NONE);
        Node.Loop steps = new Node.Loop(
                Frame.STEP,
                all.lower().max(done),
                all.upper(),
                frame.step(),
                LoopHints.NONE.with(LoopHints.ForLlvm.KEEP_SCALAR).with(LoopHints.ForLlvm.KEEP_ROLLED),
                origin());
        List<Node> nodes = new ArrayList<>(
                Trees.substitute(sum.inScalars().map(Kernel::prologue).orElse(List.of()), frame.back()));
        sum.inAnyOrder()
                .ifPresentOrElse(
                        reduction -> {
                            List<Scalar> parts = sum.state().stream()
                                    .map(scalar -> scalar.equals(reduction.accumulator()) ? scalar.twin() : scalar)
                                    .toList();
                            Node.Loop relaxed = steps.withBody(reduction.relax(steps.body()));
                            nodes.addAll(partial.load(parts, line, lane(), origin()));
                            nodes.add(Identities.join(
                                    reduction, parts.get(sum.state().indexOf(reduction.accumulator()))));
                            nodes.add(
                                    relaxed.withBounds(all.lower(), all.upper().min(from)));
                            nodes.add(relaxed);
                        },
                        () -> {
                            nodes.addAll(load(sum));
                            nodes.add(steps);
                        });
        nodes.addAll(Trees.substitute(
                sum.inScalars()
                        .<List<? extends Node>>map(Kernel::epilogue)
                        .orElseGet(() -> sum.inMemory().orElseThrow().stores()),
                frame.back()));
        return DeadStatements.remove(nodes, List.of());
    }

    private Piece eachResult(Frame frame, List<Node> nodes) {
        return new Piece.Unit(own(nodes), List.of(Frame.ROW, Frame.LANE), tile.keep(frame.results(), HERE))
                .alone(List.of(), near());
    }

    private static List<Node> own(List<Node> nodes) {
        return Trees.withFresh(Trees.assigned(nodes), nodes, Map.of());
    }

    private List<Node> load(Accumulation sum) {
        return partial.load(sum.state(), line, lane(), origin());
    }

    private List<Node> store(Accumulation sum) {
        return partial.store(sum.state(), line, lane(), origin());
    }

    private Polynomial lane() {
        return Polynomial.of(Frame.LANE).minus(tile.firstLane());
    }

    private Node near() {
        return arrangement.nest().header();
    }

    private Origin origin() {
        return near().origin().placeOnly();
    }
}
