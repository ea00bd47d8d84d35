package dev.loopwright.pass.tile;

import dev.loopwright.analysis.Analyses;
import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Polynomial;
import java.util.List;
import java.util.stream.Stream;

/**
 * Two directly nested loops that may run tile by tile.
 *
 * @param rows the outer loop, whose body is {@code lanes}
 * @param least the first lane of any row
 * @param most the end of the lanes of any row
 */
record Grid(Node.Loop rows, Node.Loop lanes, Polynomial least, Polynomial most, Dependences dependences) {
    static Verdict<Grid> of(Node.Loop header, Node.Loop lanes, Place place, Analyses analyses) {
        Node.Loop rows = header.withBody(List.of(lanes));
        if (!Reshaping.keepsScalarsInside(rows, place)) {
            return Verdict.refuse(Message.named("CarriedValue")
                    .text("a scalar passes from one row to the next, or out of the loops"));
        }
        if (Stream.of(lanes.lower(), lanes.upper())
                        .anyMatch(bound -> bound.stride(rows.counter())
                                .filter(Polynomial::isConstant)
                                .isEmpty())
                || (lanes.lower().mentions(rows.counter()) && lanes.upper().mentions(rows.counter()))) {
            return Verdict.refuse(
                    Message.named("BoundsNotLinear").text("the inner loop covers neither a rectangle nor a triangle"));
        }
        Polynomial last = rows.upper().plus(-1);
        Polynomial least = at(lanes.lower(), rows, rises(lanes.lower(), rows) ? rows.lower() : last);
        Polynomial most = at(lanes.upper(), rows, rises(lanes.upper(), rows) ? last : rows.lower());
        return analyses.dependences(rows, place)
                .then(dependences -> dependences.carried().stream()
                        .filter(dependence -> dependence.directions().get(1).greater())
                        .findFirst()
                        .map(dependence -> Verdict.<Grid>refuse(dependence.explain(Message.named("Dependence")
                                .text("tiles would run {Sink} before {Source}, with directions {Direction}"))))
                        .orElse(Verdict.of(new Grid(rows, lanes, least, most, dependences))));
    }

    static boolean rises(Polynomial bound, Node.Loop rows) {
        return bound.stride(rows.counter()).orElseThrow().constantTerm().signum() >= 0;
    }

    static Polynomial at(Polynomial value, Node.Loop rows, Polynomial row) {
        return value.substitute(rows.counter(), row);
    }

    boolean isTriangular() {
        return Strides.dependsOn(lanes, rows);
    }

    /** The first of a row's lanes within a block of them. */
    Polynomial from(Blocks panel) {
        return lanes.lower().mentions(rows.counter()) ? panel.first().max(lanes.lower()) : panel.first();
    }

    Polynomial to(Blocks panel) {
        return panel.first().plus(panel.size()).min(lanes.upper());
    }
}
