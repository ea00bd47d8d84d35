package dev.loopwright.pass.tile;

import dev.loopwright.analysis.cost.Sizes;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.pass.PassContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Keeps one row of sums in registers where there is no grid of rows to tile, as in a filter. The operands are then read
 * in narrow strips, so this pays only if they come from the cache.
 */
final class SingleRow {
    private static final int LEAST_STEPS = 3;

    private SingleRow() {}

    /** The loop is that of the lanes, or a reduction with the lanes inside. */
    static Optional<Tiling> of(Node.Loop loop, Place place, PassContext context, Settings settings) {
        boolean fillsOneRow = Trees.all(loop.body(), Node.Store.class).stream()
                .map(Node.Store::access)
                .allMatch(cell -> cell.isConsecutiveIn(loop) || !cell.offset().mentions(loop.counter()));
        if (!fillsOneRow || context.target().vectors().isEmpty()) {
            return Optional.empty();
        }
        Reshaping reshaping = new Reshaping(context.analyses());
        return reshaping
                .gatherLanes(List.of(loop), place)
                .flatMap(lanes -> tile(lanes, reshaping, place, context, settings));
    }

    private static Optional<Tiling> tile(
            Node.Loop lanes, Reshaping reshaping, Place place, PassContext context, Settings settings) {
        Optional<Kernel> kernel =
                Kernel.of(lanes.body(), place.inside(lanes, 0), context.analyses(), reshaping.assumptions());
        return kernel.flatMap(found -> conditions(lanes, found, place, context))
                .map(conditions -> tiling(lanes, kernel.orElseThrow(), conditions, reshaping, context, settings));
    }

    private static Tiling tiling(
            Node.Loop lanes,
            Kernel kernel,
            List<Condition.Sign> conditions,
            Reshaping reshaping,
            PassContext context,
            Settings settings) {
        VectorUnit unit = context.target().vectors().orElseThrow();
        TileShape shape = TileShape.of(kernel, 1, unit, settings);
        // No panel fixes the width of one row, and the best register group is a matter of the plan's costs.
        int vectors = unit.scalable() ? settings.vectors() : shape.vectors();
        Node.Loop row = Blocks.part(lanes, lanes.lower(), lanes.upper(), kernel.statements());
        return new Tiling(
                List.of(row.withHints(row.hints().withLanes(new LoopHints.Lanes(vectors)))),
                conditions,
                reshaping.assumptions(),
                RegisterTiles.remark(shape.ofOneRow()));
    }

    private static Optional<List<Condition.Sign>> conditions(
            Node.Loop lanes, Kernel kernel, Place place, PassContext context) {
        List<Node.Loop> steps = Trees.all(List.of(kernel.reduction()), Node.Loop.class);
        List<Access> operands = Trees.all(kernel.reduction().body(), Node.Load.class).stream()
                .map(Node.Load::access)
                .filter(access -> access.offset().mentions(lanes.counter()) || !Strides.isAffine(access))
                .distinct()
                .toList();
        boolean rectangular = steps.stream()
                .allMatch(inner -> Trees.scalarsIn(inner.operands()).isEmpty()
                        && !Strides.dependsOn(inner, lanes)
                        && steps.stream().noneMatch(outer -> Strides.dependsOn(inner, outer)));
        if (!rectangular
                || operands.isEmpty()
                || !operands.stream().allMatch(access -> access.isConsecutiveIn(lanes) && Strides.isAffine(access))) {
            return Optional.empty();
        }
        List<Access> streamed = operands.stream()
                .filter(access -> steps.stream().noneMatch(access::isConsecutiveIn))
                .toList();
        if (!streamed.stream().allMatch(access -> isReused(access, place))) {
            return Optional.empty();
        }
        List<Condition.Sign> conditions = new ArrayList<>();
        kernel.mustRun().forEach(inner -> conditions.add(Condition.less(inner.lower(), inner.upper())));
        if (!context.ignoreCost()) {
            Tiling.atLeast(lanes, place, Sizes.WORTHWHILE_TRIPS).forEach(conditions::add);
            Tiling.atLeast(kernel.reduction(), place, steps.size() > 1 ? 1 : LEAST_STEPS)
                    .forEach(conditions::add);
            Polynomial bytes = steps.stream()
                    .map(Node.Loop::trips)
                    .reduce(lanes.trips(), Polynomial::times)
                    .times(streamed.stream().mapToInt(Access::size).sum());
            conditions.add(
                    Condition.atLeast(Polynomial.of(context.target().caches().second()), bytes));
        }
        return Optional.of(conditions);
    }

    private static boolean isReused(Access access, Place place) {
        return place.facts().ranges().stream()
                .anyMatch(range -> !access.offset().mentions(range.counter()));
    }
}
