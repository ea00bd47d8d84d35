package dev.loopwright.pass.tile;

import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.transform.Band;
import dev.loopwright.transform.Permute;
import dev.loopwright.transform.Schedule;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Brings any two loops of a deep band inwards, as the rows and the lanes of a product. */
final class Contractions {
    private static final int FEWEST_FREE = 3;
    private static final int MOST_WAYS = 6;

    /** The band in an order that ends with the rows, the lanes and the sums. */
    record Way(Schedule schedule, Symbol.Counter rows) {}

    private Contractions() {}

    static List<Way> of(Schedule schedule) {
        Band band = Band.of(schedule);
        List<Access> results = Trees.all(band.leaf(), Node.Store.class).stream()
                .map(Node.Store::access)
                .toList();
        List<Access> operands = Trees.all(band.leaf(), Node.Load.class).stream()
                .map(Node.Load::access)
                .filter(access -> !results.contains(access))
                .toList();
        Map<Boolean, List<Node.Loop>> free = band.loops().stream()
                .collect(Collectors.partitioningBy(loop ->
                        results.stream().anyMatch(result -> result.offset().mentions(loop.counter()))));
        List<Node.Loop> outputs = free.getOrDefault(true, List.of());
        List<Node.Loop> sums = free.getOrDefault(false, List.of());
        if (outputs.size() < FEWEST_FREE || (sums.isEmpty() && !Trees.hasLoop(band.leaf()))) {
            return List.of();
        }
        return Stream.of(results, operands)
                .flatMap(accesses -> outputs.stream()
                        .filter(loop -> accesses.stream().anyMatch(access -> access.isConsecutiveIn(loop))))
                .distinct()
                .flatMap(lanes -> outputs.stream()
                        .filter(rows -> operands.stream()
                                        .noneMatch(access -> access.offset().mentions(rows.counter())
                                                && access.offset().mentions(lanes.counter()))
                                && !rows.equals(lanes))
                        .map(rows -> Stream.of(
                                        outputs.stream()
                                                .filter(loop -> !loop.equals(rows) && !loop.equals(lanes))
                                                .toList(),
                                        List.of(rows, lanes),
                                        sums)
                                .flatMap(List::stream)
                                .toList()))
                .limit(MOST_WAYS)
                .flatMap(order -> Permute.apply(
                        schedule, order.stream().map(band.loops()::indexOf).toList())
                        .granted()
                        .map(ordered ->
                                new Way(ordered, order.get(outputs.size() - 2).counter()))
                        .stream())
                .toList();
    }
}
