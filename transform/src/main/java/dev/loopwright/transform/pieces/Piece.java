package dev.loopwright.transform.pieces;

import dev.loopwright.analysis.solve.Polyhedron;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** A part of a nest that shares no scalar with any other, so that only memory orders its executions. */
public sealed interface Piece {
    /** In the order of the text. */
    List<Unit> units();

    /** Other statements, or none, in the place of each unit. */
    List<Piece> map(Function<Unit, List<Piece>> change);

    /** In new loops, which get their bounds from the domains. */
    static List<Piece> within(List<Symbol.Counter> counters, List<Piece> body, Node near) {
        return counters.isEmpty()
                ? body
                : List.of(new Loop(
                        new Node.Loop(
                                counters.get(0),
                                Polynomial.ZERO,
                                Polynomial.ZERO,
                                List.of(),
                                LoopHints.NONE,
                                near.origin().placeOnly()),
                        within(counters.subList(1, counters.size()), body, near)));
    }

    /** @param header gives the counter, the bounds and the hints; its body does not count */
    record Loop(Node.Loop header, List<Piece> body) implements Piece {
        @Override
        public List<Unit> units() {
            return body.stream().flatMap(piece -> piece.units().stream()).toList();
        }

        @Override
        public List<Piece> map(Function<Unit, List<Piece>> change) {
            List<Piece> changed =
                    body.stream().flatMap(piece -> piece.map(change).stream()).toList();
            return changed.isEmpty() ? List.of() : List.of(new Loop(header, changed));
        }
    }

    /** Statements that run as a whole, once at each point of a domain. */
    final class Unit implements Piece {
        public final List<Node> nodes;
        /** Of the loops around it, outermost first. */
        public final List<Symbol.Counter> counters;

        public final Polyhedron domain;

        public Unit(List<Node> nodes, List<Symbol.Counter> counters, Polyhedron domain) {
            this.nodes = nodes;
            this.counters = counters;
            this.domain = domain;
        }

        /** In loops of its own, inside those of the outer counters. */
        public Piece alone(List<Symbol.Counter> outer, Node near) {
            return within(
                            counters,
                            List.of(new Unit(
                                    nodes,
                                    Stream.concat(outer.stream(), counters.stream())
                                            .toList(),
                                    domain)),
                            near)
                    .get(0);
        }

        /** Its executions at one value of each axis, which take the places of as many counters. */
        public Unit pinned(List<Symbol.Counter> axes, List<Polynomial> values) {
            if (axes.isEmpty()) {
                return this;
            }
            Polynomial gap = values.get(0).minus(Polynomial.of(axes.get(0)));
            // The innermost follows from the others, so those keep their order.
            Optional<Symbol.Counter> gone = counters.stream()
                    .filter(gap::mentions)
                    .reduce((outer, inner) -> inner)
                    .filter(counter -> Math.abs(Polyhedron.slope(gap, counter)) == 1);
            Substitution solved = gone.map(counter -> Substitution.of(
                            counter, gap.substitute(counter, Polynomial.ZERO).times(-Polyhedron.slope(gap, counter))))
                    .orElse(Substitution.ofScalars(Map.of()));
            return new Unit(
                            Trees.substitute(nodes, solved),
                            counters.stream()
                                    .filter(each -> !gone.equals(Optional.of(each)))
                                    .toList(),
                            domain.and(List.of(gap, gap.negated())).substitute(solved))
                    .pinned(
                            axes.subList(1, axes.size()),
                            values.stream().skip(1).map(solved::apply).toList());
        }

        /** The domain as seen from outside all but so many of its loops. */
        public Polyhedron shadow(int kept) {
            Polyhedron points = domain;
            for (int depth = counters.size() - 1; depth >= kept; depth--) {
                points = points.shadow(counters.get(depth));
            }
            return points;
        }

        @Override
        public List<Unit> units() {
            return List.of(this);
        }

        @Override
        public List<Piece> map(Function<Unit, List<Piece>> change) {
            return change.apply(this);
        }
    }
}
