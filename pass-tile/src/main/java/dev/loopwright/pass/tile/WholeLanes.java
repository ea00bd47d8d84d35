package dev.loopwright.pass.tile;

import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.analysis.target.Target;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.transform.Advice;
import dev.loopwright.transform.Schedule;
import dev.loopwright.transform.Version;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Runs all the loops inside a loop for a few vectors of its iterations at once. That keeps in registers the scalars
 * that distribution has put in memory, and pays where the lanes read few data, or the same data several times.
 */
record WholeLanes(Settings settings) {
    private static final int VECTORS = 4;
    private static final int CROWDING_BYTES = 512;

    Optional<Proposal> of(Schedule schedule) {
        Node.Loop lanes = schedule.loop();
        Target target = schedule.analyses().target();
        List<Node.Loop> inner = Trees.all(lanes.body(), Node.Loop.class);
        Map<Access, List<Node.Loop>> walks = new LinkedHashMap<>();
        inner.forEach(loop -> Trees.all(loop.body(), Node.Memory.class).stream()
                .map(Node.Memory::access)
                .distinct()
                .filter(access -> !access.isAffine()
                        || (access.offset().mentions(lanes.counter())
                                && access.offset().mentions(loop.counter())))
                .forEach(access -> walks.computeIfAbsent(
                                access.substitute(Substitution.of(
                                        loop.counter(),
                                        Polynomial.of(inner.get(0).counter()))),
                                unused -> new ArrayList<>())
                        .add(loop)));
        if (target.vectors().isEmpty()
                || settings.ignoreCost()
                || !inner.stream().allMatch(loop -> Extents.isInvariant(loop.trips()) && !Trees.hasLoop(loop.body()))
                || walks.entrySet().stream()
                        .anyMatch(walk -> walk.getValue().size() < 2
                                || !walk.getKey().isConsecutiveIn(lanes)
                                || walk.getKey()
                                        .offset()
                                        .stride(inner.get(0).counter())
                                        .filter(Extents::isInvariant)
                                        .isEmpty())) {
            return Optional.empty();
        }
        int vectors = settings.vectors() > 0 ? settings.vectors() : VECTORS;
        int stripBytes = vectors * target.vectors().orElseThrow().registerBits() / Byte.SIZE;
        Polynomial bytes = walks.values().stream()
                .map(loops -> loops.get(0).trips())
                .reduce(Polynomial.ZERO, Polynomial::plus)
                .times(stripBytes);
        return Advice.lanes(schedule, lanes.counter(), vectors)
                .then(marked -> Version.onlyIf(
                        marked,
                        Stream.concat(
                                        Stream.of(Version.atLeast(
                                                bytes.negated(),
                                                -target.caches().second())),
                                        walks.keySet().stream()
                                                .flatMap(access ->
                                                        access
                                                                .offset()
                                                                .stride(inner.get(0)
                                                                        .counter())
                                                                .stream())
                                                .map(WholeLanes::spreads))
                                .toList()))
                .granted()
                .map(marked -> new Proposal(
                        marked,
                        new TileShape(
                                        1,
                                        vectors,
                                        stripBytes
                                                / Trees.all(lanes.body(), Node.Memory.class).stream()
                                                        .mapToInt(each ->
                                                                each.access().size())
                                                        .max()
                                                        .orElse(1))
                                .remark()));
    }

    /** A strip stays in the cache only if its rows spread over the sets. */
    private static Assumption spreads(Polynomial pitch) {
        return Version.atLeast(pitch.minus(pitch.floorDiv(CROWDING_BYTES).times(CROWDING_BYTES)), 1);
    }
}
