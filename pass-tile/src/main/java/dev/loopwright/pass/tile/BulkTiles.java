package dev.loopwright.pass.tile;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.transform.Schedule;
import dev.loopwright.transform.bulk.Bulk;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Proposes register tiles for the bulk of a triangular nest that works in place. */
record BulkTiles(Settings settings) {

    List<Verdict<Proposal>> of(Schedule schedule) {
        Target target = schedule.analyses().target();
        List<Verdict<Proposal>> all = new ArrayList<>();
        Set<Object> served = new HashSet<>();
        for (Bulk way : target.vectors().isPresent() ? Bulk.ways(schedule) : List.<Bulk>of()) {
            if (!served.contains(way.lanes())) {
                List<Proposal> legal = shapes(way, target.vectors().orElseThrow()).stream()
                        .flatMap(shape -> propose(way, shape, target).stream())
                        .toList();
                legal.forEach(each -> all.add(Verdict.of(each)));
                served.addAll(legal.isEmpty() ? List.of() : List.of(way.lanes()));
            }
        }
        return all;
    }

    /** What is left of a sum grows with the side of the tile, so a narrow one may be better. */
    private List<TileShape> shapes(Bulk way, VectorUnit unit) {
        TileShape wide = TileShape.of(way.kernel(), way.sharedOperands(), unit, settings);
        if (settings.ignoreCost()) {
            return List.of(new TileShape(way.hasRows() ? wide.rows() : 1, wide.vectors(), TileShape.TINY_LANES));
        }
        return Stream.of(1, 2, 4)
                .filter(parts -> parts == 1 || (settings.vectors() == 0 && parts <= wide.vectors()))
                .map(parts -> wide.narrowed(parts, settings))
                .map(shape -> way.hasRows() ? shape : shape.ofOneRow())
                .toList();
    }

    private Optional<Proposal> propose(Bulk way, TileShape shape, Target target) {
        return way.apply(
                        new Bulk.Shape(
                                shape.rows(),
                                shape.vectors(),
                                shape.lanes(),
                                Proposal.transposes(target) ? Proposal.TRANSPOSED_STEPS : 1),
                        settings.cachedScratch(target),
                        settings.depth() > 0 ? settings.depth() : Integer.MAX_VALUE)
                .map(tiled -> new Proposal(
                        tiled, shape.remark().text(", for the part of each sum whose operands are final")));
    }
}
