package dev.loopwright.transform.pieces;

import dev.loopwright.analysis.Analyses;
import dev.loopwright.analysis.dependence.Dependence;
import dev.loopwright.analysis.dependence.Relation;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.solve.Polyhedron;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The dependences among the units of a nest. */
public record Ties(List<Piece.Unit> units, List<Tie> all, List<Assumption> assumptions) {

    public record Tie(Piece.Unit from, Piece.Unit to, Dependence dependence) {
        public Relation relation() {
            return dependence.relation();
        }

        /** Whether the sink's value may be less than the source's. */
        public boolean mayFall(Polynomial atSource, Polynomial atSink) {
            return relation()
                    .allows(List.of(
                            Condition.less(relation().atSink(atSink), relation().atSource(atSource))));
        }
    }

    public static Optional<Ties> of(Piece.Loop nest, Analyses analyses, Place place) {
        List<Piece.Unit> owners = nest.units().stream()
                .flatMap(unit -> Collections.nCopies(
                        Trees.all(unit.nodes, Node.Memory.class).size(), unit)
                        .stream())
                .toList();
        return analyses.orderings((Node.Loop) asWritten(nest, Polyhedron.ALL).get(0), place)
                .granted()
                .map(found -> new Ties(
                        nest.units(),
                        found.all().stream()
                                .map(each -> new Tie(
                                        owners.get(each.sourcePosition()), owners.get(each.sinkPosition()), each))
                                .toList(),
                        found.assumptions()));
    }

    private static List<Node> asWritten(Piece piece, Polyhedron around) {
        if (piece instanceof Piece.Loop loop) {
            Polyhedron inside = around.and(Facts.Range.of(loop.header()));
            return List.of(loop.header()
                    .withBody(loop.body().stream()
                            .flatMap(each -> asWritten(each, inside).stream())
                            .toList()));
        }
        Piece.Unit unit = (Piece.Unit) piece;
        List<Node> nodes = unit.nodes;
        for (Polynomial constraint : unit.domain.constraints()) {
            if (!around.constraints().contains(constraint)) {
                nodes = List.of(new Node.If(
                        Condition.atLeast(constraint, Polynomial.ZERO),
                        nodes,
                        List.of(),
                        nodes.get(0).origin().placeOnly()));
            }
        }
        return nodes;
    }
}
