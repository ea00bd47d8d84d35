package dev.loopwright.transform.bulk;

import dev.loopwright.analysis.flow.DeadStatements;
import dev.loopwright.analysis.flow.Reduction;
import dev.loopwright.analysis.flow.Speculation;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.solve.Polyhedron;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.transform.Kernel;
import dev.loopwright.transform.pieces.Cells;
import dev.loopwright.transform.pieces.Extremes;
import dev.loopwright.transform.pieces.Piece;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A unit that builds up values step by step: in scalars across a loop of its own, or in memory across a loop around it.
 *
 * @param counters those around a step
 * @param domain where steps run
 * @param step works on the scalars of the state, and stores nothing
 */
record Accumulation(
        Piece.Unit unit,
        List<Symbol.Counter> counters,
        Polyhedron domain,
        List<Node> step,
        List<Scalar> state,
        Optional<Kernel> inScalars,
        Optional<Cells> inMemory) {

    static Optional<Accumulation> of(Piece.Unit unit) {
        return Kernel.of(unit.nodes)
                .filter(kernel -> !kernel.accumulators().isEmpty()
                        && Trees.scalarsIn(kernel.reduction().operands()).isEmpty())
                .map(Accumulation::withTermHoisted)
                .map(kernel -> new Accumulation(
                        unit,
                        Stream.concat(
                                        unit.counters.stream(),
                                        Stream.of(kernel.reduction().counter()))
                                .toList(),
                        unit.domain.and(Facts.Range.of(kernel.reduction())),
                        Extremes.in(kernel.reduction().body(), kernel.state()),
                        stateOf(kernel),
                        Optional.of(kernel),
                        Optional.empty()))
                .or(() -> Cells.of(unit.nodes)
                        .map(cells -> new Accumulation(
                                unit,
                                unit.counters,
                                unit.domain,
                                cells.body(),
                                cells.scalars(),
                                Optional.empty(),
                                Optional.of(cells))))
                .filter(sum -> sum.counters.size() >= 2
                        && sum.counters.size() <= 3
                        && sum.mayRunIdle()
                        && sum.state.stream().allMatch(Accumulation::fitsASlot));
    }

    /** A term from several loads that all steps of a result have in common is computed once, if there is a step. */
    private static Kernel withTermHoisted(Kernel kernel) {
        Node.Loop loop = kernel.reduction();
        Set<Scalar> changing = Trees.assigned(loop.body());
        List<Node> steady = new ArrayList<>();
        List<Node> rest = new ArrayList<>();
        for (Node node : loop.body()) {
            boolean moves = node.assigned()
                            .filter(target -> !kernel.state().contains(target)
                                    && Trees.all(loop.body()).stream()
                                                    .filter(each ->
                                                            each.assigned().equals(node.assigned()))
                                                    .count()
                                            == 1)
                            .isEmpty()
                    || node instanceof Node.Opaque
                    || Trees.mentions(node, loop.counter())
                    || !Collections.disjoint(Trees.scalarsIn(node.operands()), changing);
            (moves ? rest : steady).add(node);
            changing.removeAll(Trees.assigned(steady));
        }
        List<Scalar> terms = Trees.assigned(steady).stream()
                .filter(Trees.read(rest)::contains)
                .toList();
        if (terms.size() != 1
                || !fitsASlot(terms.get(0))
                || Trees.all(steady, Node.Load.class).size() < 2
                || !Trees.all(rest, Node.Store.class).isEmpty()) {
            return kernel;
        }
        Origin origin = loop.origin().placeOnly();
        Node term = new Node.If(
                Condition.less(loop.lower(), loop.upper()),
                steady,
                List.of(new Node.Copy(terms.get(0), Slots.zero(terms.get(0).type()), origin)),
                origin);
        return new Kernel(Trees.concat(kernel.prologue(), List.of(term)), loop.withBody(rest), kernel.epilogue());
    }

    /** What the steps read from before them, or leave for after them. */
    private static List<Scalar> stateOf(Kernel kernel) {
        Set<Scalar> touched = Trees.read(kernel.reduction().body());
        touched.addAll(Trees.assigned(kernel.reduction().body()));
        return kernel.state().stream().filter(touched::contains).toList();
    }

    private static boolean fitsASlot(Scalar scalar) {
        return (scalar.type() instanceof Type.Int || scalar.type() instanceof Type.Floating)
                && Set.of(8, 16, 32, 64).contains(scalar.type().bits());
    }

    /** Lanes beyond the edge of a triangle take steps too, on values that mean nothing. */
    private boolean mayRunIdle() {
        return Trees.all(step).stream()
                .allMatch(node -> node instanceof Node.Load load
                        ? load.access().isAffine() && step.contains(load) && fitsASlot(load.target())
                        : node instanceof Node.If || Speculation.isHarmless(node));
    }

    List<Node.Load> operands() {
        return Trees.all(step, Node.Load.class);
    }

    /** Present if the only thing that the steps change is an integer in a scalar, and they may run in any order. */
    Optional<Reduction> inAnyOrder() {
        List<Scalar> changed =
                state.stream().filter(Trees.assigned(step)::contains).toList();
        return inScalars
                .filter(kernel -> changed.size() == 1)
                .flatMap(kernel -> Reduction.of(kernel.reduction().withBody(step), changed.get(0), Set.copyOf(state)))
                .filter(reduction -> !reduction.kind().isFloating());
    }

    /** The statements that give the state its first values, without any effect. */
    List<Node> start() {
        return inScalars
                .map(kernel -> DeadStatements.remove(
                        Trees.rewrite(
                                Trees.concat(
                                        kernel.prologue(),
                                        inAnyOrder()
                                                .map(reduction -> List.of(Identities.start(reduction)))
                                                .orElse(List.of())),
                                node -> node instanceof Node.Store
                                                || (node instanceof Node.Opaque
                                                        && node.assigned()
                                                                .filter(Trees.read(unit.nodes)::contains)
                                                                .isEmpty())
                                        ? List.of()
                                        : List.of(node)),
                        state))
                .orElse(List.of());
    }
}
