package dev.loopwright.pass.tile;

import dev.loopwright.analysis.cost.Traffic;
import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.transform.Advice;
import dev.loopwright.transform.BestOrder;
import dev.loopwright.transform.Schedule;
import dev.loopwright.transform.Version;
import dev.loopwright.transform.stages.LargeData;
import dev.loopwright.transform.stages.TimeTiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Tiles the loops that pass over one large grid again and again. */
record TimeSteps(Settings settings, Refused refusals) {
    private static final int FEWEST_STEPS = 4;
    private static final int MOST_STEPS = 32;
    private static final int ROWS = 2;

    /** The rows of a box stay whole, and are taken to have this many points. */
    private static final int ROW_OF_A_BOX = 256;

    private static final TimeTiles.Shape TINY = new TimeTiles.Shape(3, List.of(2, 5));

    /**
     * Earlier passes have worked on each stage alone, so this starts from the loops as written. What those passes made stays, for the
     * data that fits the cache.
     */
    Optional<Schedule> of(Schedule nest) {
        Schedule written = nest.asLifted();
        boolean settled = Trees.all(nest.body()).stream()
                .anyMatch(node -> node instanceof Node.VectorLoop
                        || (node instanceof Node.Loop loop && loop.hints().has(LoopHints.Role.TILED)));
        List<LargeData.Claim> claims = new ArrayList<>();
        return Optional.of(written)
                .filter(unused -> !settled
                        && Trees.all(written.body(), Node.Loop.class).stream().anyMatch(TimeSteps::isCandidate))
                .flatMap(start -> start.atOutermost(
                                node -> node instanceof Node.Loop loop && isCandidate(loop), time -> tile(time, claims))
                        .granted())
                .flatMap(tiled -> settings.ignoreCost()
                        ? Optional.of(tiled)
                        : refusals.granted(
                                LargeData.guard(tiled, nest, claims.get(0)),
                                claims.get(0).grid()));
    }

    private static boolean isCandidate(Node.Loop loop) {
        return loop.invitesRestructuring()
                && loop.trips().asLong().orElse(FEWEST_STEPS) >= FEWEST_STEPS
                && TimeTiles.repeats(loop);
    }

    private Verdict<Schedule> tile(Schedule written, List<LargeData.Claim> claims) {
        Schedule steps = settings.ignoreCost() ? written : written.mapInnerLoops(BestOrder::everywhere);
        Node.Loop time = steps.loop();
        Target target = steps.analyses().target();
        Facts facts = steps.place().facts().inside(time);
        int widest = Trees.all(time.body(), Node.Store.class).stream()
                .mapToInt(store -> store.access().size())
                .max()
                .orElse(1);
        int lanes = settings.ignoreCost() ? 1 : Math.max(1, target.caches().line() / widest);
        Verdict<TimeTiles> found = TimeTiles.of(steps, lanes);
        refusals.granted(found, time);
        return found.then(tiles -> {
            Traffic traffic = Traffic.of(time.body(), facts);
            TimeTiles.Shape shape =
                    settings.ignoreCost() ? TINY : shapeOf(tiles, bytesPerPoint(traffic, widest), lanes, target);
            Polynomial runs = runsOf(facts);
            claims.add(new LargeData.Claim(
                    tiles.stage(),
                    traffic.held(),
                    Traffic.movedApart(time.body(), facts).times(runs),
                    traffic.moved().times(runs).floorDiv(FEWEST_STEPS)));
            Schedule tiled = Advice.keepOrder(tiles.apply(shape))
                    .applied(
                            time.location(),
                            Message.named("TimeTiled")
                                    .text(
                                            "tiled in time: each part of the grid takes up to {Steps} iterations of this loop at once")
                                    .with("Steps", shape.steps()));
            return settings.ignoreCost()
                    ? Verdict.of(tiled)
                    : Version.onlyIf(tiled, List.of(LargeData.atLeast(time.trips(), FEWEST_STEPS / 2)));
        });
    }

    private static Polynomial runsOf(Facts facts) {
        return facts.ranges().stream()
                .map(range -> range.upper().minus(range.lower()))
                .filter(Extents::isInvariant)
                .reduce(Polynomial.ONE, Polynomial::times);
    }

    private static int bytesPerPoint(Traffic traffic, int widest) {
        int degree = traffic.bytes().values().stream()
                .mapToInt(Polynomial::degree)
                .max()
                .orElse(0);
        return widest
                * (int) Math.max(
                        2,
                        traffic.bytes().values().stream()
                                .filter(bytes -> bytes.degree() == degree)
                                .count());
    }

    /**
     * All steps of a tile together fit half of the second cache. The first holds one step of a box, or one row of a plane: on shorter rows
     * the processor's prefetching hardly gets going.
     */
    private TimeTiles.Shape shapeOf(TimeTiles tiles, int bytesPerPoint, int lanes, Target target) {
        int points = target.caches().first() * 2 / 3 / bytesPerPoint;
        int row = tiles.rank() > 2 ? ROW_OF_A_BOX : 1;
        int across = tiles.rank() > 2 ? Math.max(ROWS, points / ROWS / row) : Math.max(1, points / lanes) * lanes;
        List<Integer> sides = tiles.rank() == 1 ? List.of(across) : List.of(ROWS, across);
        List<Integer> slopes = tiles.slopes();
        int steps = IntStream.rangeClosed(FEWEST_STEPS, MOST_STEPS)
                .filter(count -> IntStream.range(0, sides.size())
                                .mapToLong(
                                        at -> sides.get(at) + (at < slopes.size() ? (long) count * slopes.get(at) : 0))
                                .reduce((long) row * bytesPerPoint, (product, side) -> product * side)
                        <= target.caches().second() / 2)
                .max()
                .orElse(FEWEST_STEPS);
        return new TimeTiles.Shape(steps, sides);
    }
}
