package dev.loopwright.analysis.lift;

import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Interval;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Takes apart a loop that finds its row and column by dividing its counter, as OpenMP's {@code collapse} does.
 *
 * <pre>
 * for (i = from; i &lt; to; i++) S(i / m, i % m)  =&gt;  the rest of the first row;
 *                                                 for (whole rows r) for (c = 0; c &lt; m; c++) S(r, c);
 *                                                 the start of the last row
 * </pre>
 */
final class Collapsed {
    private final Obligations obligations;
    private final Map<Symbol, Polynomial> named = new LinkedHashMap<>();

    Collapsed(Obligations obligations) {
        this.obligations = obligations;
    }

    /** The parameters that stand for the bounds of the pieces, so that each is a size of its own. */
    Map<Symbol, Polynomial> named() {
        return named;
    }

    List<Node> apart(List<Node> nodes) {
        return nodes.stream()
                .flatMap(node -> (node instanceof Node.Loop loop
                                ? widthOf(loop).map(width -> apart(loop, width))
                                : Optional.<List<Node>>empty())
                        .orElseGet(() -> List.of(Trees.mapBodies(node, this::apart))).stream())
                .toList();
    }

    /** Of several divisors, the greatest is a multiple of the others. */
    private Optional<Polynomial> widthOf(Node.Loop loop) {
        return Trees.symbolsIn(loop.body()).stream()
                .flatMap(symbol ->
                        symbol instanceof Symbol.Ratio ratio && ratio.dividend().equals(Polynomial.of(loop.counter()))
                                ? Stream.of(ratio.divisor())
                                : Stream.empty())
                .max(Comparator.comparingInt(Polynomial::degree))
                .filter(width -> Extents.isInvariant(loop.lower())
                        && Extents.isInvariant(loop.upper())
                        && !loop.trips().minus(width).isConstant()
                        && obligations.meet(Term.of(width).within(Interval.signed(60)), obligations.facts()));
    }

    private List<Node> apart(Node.Loop loop, Polynomial width) {
        boolean startsRow = loop.lower().dividedBy(width).remainder().isZero();
        boolean endsRow = loop.upper().dividedBy(width).remainder().isZero();
        Polynomial first = startsRow
                ? loop.lower().floorDiv(width)
                : loop.lower().plus(-1).floorDiv(width).plus(1);
        Polynomial end = endsRow
                ? loop.upper().floorDiv(width)
                : loop.upper().floorDiv(width).max(first);
        Polynomial firstRow = name("first", first);
        Polynomial endRow = name("end", end);
        List<Node> pieces = new ArrayList<>();
        if (!startsRow) {
            Polynomial start = first.plus(-1).times(width);
            pieces.add(row(loop, width, firstRow.plus(-1))
                    .withBounds(
                            name("from", loop.lower().minus(start)),
                            name("to", loop.upper().minus(start).min(width))));
        }
        pieces.add(Node.Loop.of("row", firstRow, endRow, loop, row -> apart(List.of(row(loop, width, row)))));
        if (!endsRow) {
            pieces.add(row(loop, width, endRow)
                    .withBounds(Polynomial.ZERO, name("rest", loop.upper().minus(end.times(width)))));
        }
        return pieces;
    }

    private static Node.Loop row(Node.Loop loop, Polynomial width, Polynomial row) {
        Polynomial column = Polynomial.of(loop.counter());
        List<Node> body = Trees.substitute(
                loop.body(),
                new Substitution(
                        Map.of(loop.counter(), row.times(width).plus(column), new Symbol.Ratio(column, width), row),
                        Map.of()));
        Node.Loop columns = loop.withBounds(Polynomial.ZERO, width).withBodies(List.of(body));
        return Trees.hasLoop(body) ? columns : columns.with(LoopHints.Role.OBSCURE);
    }

    private Polynomial name(String name, Polynomial value) {
        if (value.symbols().stream().allMatch(symbol -> symbol.arguments().isEmpty())) {
            return value;
        }
        Symbol parameter = new Symbol.Parameter(new Local(name, Type.I64), false);
        named.put(parameter, value);
        return Polynomial.of(parameter);
    }
}
