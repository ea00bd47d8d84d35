package dev.loopwright.transform.bulk;

import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.solve.Polyhedron;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Substitution;
import java.util.List;
import java.util.Map;

/** The rows and lanes of one tile, and the steps that all of them have. */
record Window(Polynomial firstRow, int rows, Polynomial firstLane, int lanes) {

    /** The first step that no row or lane of the tile starts after. */
    Polynomial commonFrom(Polyhedron steps, Facts facts) {
        return Polyhedron.greatest(
                steps.lowers(Frame.STEP).stream()
                        .map(bound -> extreme(bound, 1))
                        .toList(),
                facts);
    }

    Polynomial commonUpTo(Polyhedron steps, Facts facts) {
        return Polyhedron.least(
                steps.uppers(Frame.STEP).stream()
                        .map(bound -> extreme(bound, -1))
                        .toList(),
                facts);
    }

    /** The greatest value in the tile if the sign is 1, and the least if it is -1. */
    Polynomial extreme(Polynomial bound, int sign) {
        return new Substitution(
                        Map.of(
                                Frame.ROW, firstRow.plus(Polyhedron.slope(bound, Frame.ROW) * sign > 0 ? rows - 1 : 0),
                                Frame.LANE,
                                        firstLane.plus(Polyhedron.slope(bound, Frame.LANE) * sign > 0 ? lanes - 1 : 0)),
                        Map.of())
                .apply(bound);
    }

    Window from(Polynomial row) {
        return new Window(row, rows, firstLane, lanes);
    }

    /** Those of the points whose row and lane lie in the tile. */
    Polyhedron keep(Polyhedron points, List<Polynomial> place) {
        return points.and(place.get(0), firstRow, firstRow.plus(rows))
                .and(place.get(1), firstLane, firstLane.plus(lanes));
    }
}
