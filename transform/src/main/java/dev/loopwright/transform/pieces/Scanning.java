package dev.loopwright.transform.pieces;

import dev.loopwright.analysis.flow.Pruning;
import dev.loopwright.analysis.solve.Constraints;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.solve.Polyhedron;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Writes loops that run each unit at just the points of its domain, in the order of the pieces. */
public final class Scanning {
    private Scanning() {}

    public static List<Node> of(List<Piece> pieces, Facts facts) {
        return of(pieces, 0, facts);
    }

    /** @param depth how many of each unit's loops stand around the pieces already */
    public static List<Node> of(List<Piece> pieces, int depth, Facts facts) {
        return pieces.stream()
                .flatMap(piece -> piece.map(unit -> isReached(unit, facts) ? List.of(unit) : List.of()).stream())
                .flatMap(piece -> piece instanceof Piece.Loop loop
                        ? of(loop, depth, facts).stream()
                        : guarded(
                                ((Piece.Unit) piece).domain.constraints(),
                                facts,
                                within -> Pruning.of(((Piece.Unit) piece).nodes, within))
                                .stream())
                .toList();
    }

    private static boolean isReached(Piece.Unit unit, Facts facts) {
        return Constraints.of(facts.all()).and(unit.domain.conditions()).maySatisfy();
    }

    private static List<Node> of(Piece.Loop loop, int depth, Facts facts) {
        Symbol.Counter counter = loop.header().counter();
        List<Polyhedron> shadows =
                loop.units().stream().map(unit -> unit.shadow(depth + 1)).toList();
        List<Polynomial> common = shadows.get(0).beside(counter).constraints().stream()
                .filter(each ->
                        shadows.stream().allMatch(shadow -> shadow.constraints().contains(each)))
                .toList();
        return guarded(common, facts, within -> {
            List<Facts.Range> ranges = shadows.stream()
                    .map(shadow -> shadow.range(counter, within))
                    .toList();
            Node.Loop hull = loop.header()
                    .withBounds(
                            Polyhedron.least(
                                    ranges.stream().map(Facts.Range::lower).toList(), within),
                            Polyhedron.greatest(
                                    ranges.stream().map(Facts.Range::upper).toList(), within));
            List<Node> body = of(loop.body(), depth + 1, within.inside(hull));
            return body.isEmpty() ? body : List.of(hull.withBody(body));
        });
    }

    /** Tests those of the constraints that neither the facts nor the others imply. */
    public static List<Node> guarded(List<Polynomial> constraints, Facts facts, Function<Facts, List<Node>> code) {
        List<Polynomial> open = new ArrayList<>(constraints.stream()
                .filter(each -> !facts.provesAtLeast(each, Polynomial.ZERO))
                .toList());
        for (Polynomial each : List.copyOf(open)) {
            open.remove(each);
            if (!facts.and(new Polyhedron(open).conditions()).provesAtLeast(each, Polynomial.ZERO)) {
                open.add(each);
            }
        }
        List<Node> body = code.apply(facts.and(new Polyhedron(open).conditions()));
        return open.isEmpty() || body.isEmpty()
                ? body
                : List.of(new Node.If(
                        Condition.atLeast(open.stream().reduce(Polynomial::min).orElseThrow(), Polynomial.ZERO),
                        body,
                        List.of(),
                        body.get(0).origin().placeOnly()));
    }
}
