package dev.loopwright.transform;

import dev.loopwright.analysis.dependence.Dependence;
import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.analysis.dependence.Relation;
import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The columns that a panel of a {@link Sweep} works on in each step. Side by side in scratch memory, they are aligned and
 * fill whole cache lines.
 *
 * @param along a loop over one column
 * @param cell an element of that column
 */
record Residence(Node.Loop rows, Node.Loop steps, Node.Loop along, Node.Store cell, Symbol.Buffer buffer) {

    /** Empty unless the steps that come before a panel reach its columns in no other way. */
    static Optional<Residence> of(
            Node.Loop rows, Node.Loop steps, Predicate<Dependence> withinSteps, Dependences dependences) {
        return steps.body().stream()
                .flatMap(node -> node instanceof Node.Loop along
                                && Extents.isInvariant(along.lower())
                                && Extents.isInvariant(along.upper())
                        ? along.body().stream()
                                .filter(Node.Store.class::isInstance)
                                .map(store -> new Residence(
                                        rows, steps, along, (Node.Store) store, new Symbol.Buffer("columns")))
                        : Stream.empty())
                .filter(each -> each.cell.access().isAffine()
                        && each.cell.access().isConsecutiveIn(rows)
                        && Integer.bitCount(each.cell.access().size()) == 1
                        && !each.cell.access().offset().mentions(steps.counter())
                        && dependences.all().stream().filter(withinSteps).noneMatch(each::breaks))
                .findFirst();
    }

    /** The loop over a column in which the access reaches the cell. */
    private Optional<Node.Loop> loopOf(Node.Memory memory) {
        return steps.body().stream()
                .flatMap(node -> node instanceof Node.Loop loop
                                && loop.body().contains(memory)
                                && loop.operands().equals(along.operands())
                                && memory.access()
                                        .equals(cell.access()
                                                .substitute(Substitution.of(
                                                        along.counter(), Polynomial.of(loop.counter()))))
                        ? Stream.of(loop)
                        : Stream.empty())
                .findFirst();
    }

    private boolean breaks(Dependence dependence) {
        Relation relation = dependence.relation();
        Optional<Polynomial> source =
                loopOf(dependence.source()).map(loop -> relation.atSource(Polynomial.of(loop.counter())));
        Optional<Polynomial> sink =
                loopOf(dependence.sink()).map(loop -> relation.atSink(Polynomial.of(loop.counter())));
        Polynomial step = Polynomial.of(steps.counter());
        if (source.isPresent() && sink.isPresent()) {
            return dependence.isOutermost()
                    || relation.allows(
                            List.of(Condition.equal(source.get(), sink.get()).negated()));
        }
        return (source.isPresent()
                        && relation.allows(
                                List.of(Condition.less(relation.atSink(step), relation.atSource(steps.upper())))))
                || (sink.isPresent()
                        && relation.allows(
                                List.of(Condition.less(relation.atSource(step), relation.atSink(steps.upper())))));
    }

    int bytesPerRow(Strips panels) {
        return panels.size() * cell.access().size();
    }

    /** The steps up to one that all rows of the panel take, between a copy in and a copy out. */
    Node steps(Strips panels, Polynomial end, int vectors) {
        Origin origin = cell.origin().placeOnly();
        Function<List<Node>, Node> across = body ->
                Advice.inLanes(rows.withBounds(panels.first(), panels.end()).withBody(body), vectors);
        List<Node> inside = steps.body().stream()
                .map(node -> node instanceof Node.Loop loop
                        ? loop.withBody(loop.body().stream()
                                .map(each -> each instanceof Node.Memory memory
                                                && loopOf(memory).isPresent()
                                        ? Loops.moved(memory, slot(panels, loop), origin)
                                        : each)
                                .toList())
                        : node)
                .toList();
        Scalar in = new Scalar("element", cell.access().type());
        Scalar out = in.twin();
        return new Node.If(
                Condition.less(steps.lower(), end),
                List.of(
                        along.withBody(List.of(across.apply(List.of(
                                new Node.Load(in, cell.access(), cell.origin().anew()),
                                new Node.Store(slot(panels, along), in, origin))))),
                        steps.withBounds(steps.lower(), end).withBody(List.of(across.apply(inside))),
                        along.withBody(List.of(across.apply(List.of(
                                new Node.Load(out, slot(panels, along), origin),
                                new Node.Store(cell.access(), out, cell.origin().anew())))))),
                List.of(),
                origin);
    }

    private Access slot(Strips panels, Node.Loop loop) {
        int size = cell.access().size();
        return new Access(
                buffer,
                Polynomial.of(loop.counter())
                        .minus(loop.lower())
                        .times(panels.size())
                        .plus(panels.position())
                        .times(size),
                cell.access().type(),
                size,
                size);
    }
}
