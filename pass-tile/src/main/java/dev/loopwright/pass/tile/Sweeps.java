package dev.loopwright.pass.tile;

import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.transform.Schedule;
import dev.loopwright.transform.Sweep;
import java.util.List;
import java.util.Optional;

/** Proposes lanes for a triangle whose steps are loops of their own, as in an orthogonalization. */
record Sweeps(Settings settings) {
    private static final int VECTORS = 4;

    Optional<Proposal> of(Schedule schedule) {
        Node.Loop rows = schedule.loop();
        int vectors = settings.vectors() > 0 ? settings.vectors() : VECTORS;
        List<Access> deepest = Trees.all(rows.body(), Node.Loop.class).stream()
                .flatMap(steps -> Trees.all(steps.body(), Node.Loop.class).stream())
                .flatMap(inner -> Trees.all(inner.body(), Node.Memory.class).stream())
                .map(Node.Memory::access)
                .filter(access -> access.offset().mentions(rows.counter()))
                .toList();
        return schedule.analyses()
                .target()
                .vectors()
                .filter(unit -> !deepest.isEmpty()
                        && !rows.hints().forbidsVectors()
                        && deepest.stream().allMatch(access -> access.isConsecutiveIn(rows)))
                .map(unit -> new TileShape(
                        1,
                        vectors,
                        settings.ignoreCost()
                                ? TileShape.TINY_LANES
                                : Math.max(
                                        unit.tuning().panelLanes(),
                                        vectors
                                                * unit.registerBits()
                                                / Byte.SIZE
                                                / deepest.get(0).size())))
                .flatMap(shape -> Sweep.apply(
                                schedule,
                                shape.lanes(),
                                vectors,
                                settings.cachedScratch(schedule.analyses().target()))
                        .map(swept -> new Proposal(swept, shape.remark().text(", across the triangle"))));
    }
}
