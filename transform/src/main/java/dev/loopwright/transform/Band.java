package dev.loopwright.transform;

import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.ir.PublicApi;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Nested loops with nothing between them that could not move inwards.
 *
 * @param passages for each loop but the last, the statements and one-armed conditions on the way to the next loop
 * @param leaf the body of the last loop
 */
@PublicApi
public record Band(List<Node.Loop> loops, List<List<Node>> passages, List<Node> leaf) {
    /** The longest band that starts at the schedule's loop, as far as statements and scalars tell. */
    public static Band of(Schedule schedule) {
        Node.Loop outermost = schedule.loop();
        List<Node.Loop> loops = new ArrayList<>(List.of(outermost));
        List<List<Node>> passages = new ArrayList<>();
        Set<Scalar> between = new HashSet<>();
        Set<Scalar> pinned = pinned(schedule);
        while (true) {
            Node.Loop last = loops.get(loops.size() - 1);
            Passage passage = Passage.through(last, pinned);
            between.addAll(passage.assigned());
            Optional<Node.Loop> next = passage.next()
                    .filter(loop -> loop.invitesRestructuring()
                            && Collections.disjoint(Trees.scalarsIn(loop.operands()), between));
            if (next.isEmpty()) {
                return new Band(loops, passages, last.body());
            }
            loops.add(next.get());
            passages.add(passage.steps());
        }
    }

    private static Set<Scalar> pinned(Schedule schedule) {
        Set<Scalar> pinned = new HashSet<>(schedule.place().liveAfter());
        pinned.addAll(Liveness.carriedBy(schedule.loop()));
        return pinned;
    }

    /** Why the band does not reach a loop below its last one, if there is such a loop. */
    public Optional<Reason> end(Schedule schedule) {
        Node.Loop last = loops.get(depth() - 1);
        Passage passage = Passage.through(last, pinned(schedule));
        return last.body().stream()
                .filter(Node.Repeat.class::isInstance)
                .findFirst()
                .map(repeat -> OrderReasons.uncounted((Node.Repeat) repeat))
                .or(() -> passage.obstacle().map(OrderReasons::between))
                .or(() -> passage.next().filter(Node.Loop::invitesRestructuring).map(next -> Refusals.VALUE_BETWEEN));
    }

    public int depth() {
        return loops.size();
    }

    /** The first loops only. */
    Band cut(int depth) {
        return new Band(
                loops.subList(0, depth),
                passages.subList(0, depth - 1),
                loops.get(depth - 1).body());
    }

    List<Integer> writtenOrder() {
        return IntStream.range(0, depth()).boxed().toList();
    }

    /** The index of the loop after which the access at this position stands; the last loop's for the leaf. */
    int levelOf(int position) {
        int seen = 0;
        for (int level = 0; level < passages.size(); level++) {
            seen += (int) passages.get(level).stream()
                    .filter(Node.Memory.class::isInstance)
                    .count();
            if (position < seen) {
                return level;
            }
        }
        return depth() - 1;
    }

    /** Whether the leaf runs for every combination of the counters' values. */
    boolean isFullRectangle() {
        return passages.stream().flatMap(List::stream).noneMatch(Node.If.class::isInstance) && isRectangular();
    }

    boolean isRectangular() {
        return loops.stream().noneMatch(loop -> loops.stream().anyMatch(outer -> loop.boundsMention(outer.counter())));
    }

    /** The band with its loops in the order of these indices, outermost first, unless its bounds cannot follow. */
    Optional<Node.Loop> in(List<Integer> order, Facts facts) {
        return BandBounds.of(this, order, facts).map(ranges -> {
            List<Node> body = leaf;
            for (int depth = depth() - 1; depth >= 0; depth--) {
                for (int level = passages.size() - 1; level >= 0; level--) {
                    if (IntStream.rangeClosed(0, level)
                                    .map(order::indexOf)
                                    .max()
                                    .orElseThrow()
                            == depth) {
                        body = Passage.around(passages.get(level), body);
                    }
                }
                Node.Loop loop = loops.get(order.get(depth));

                body = List.of(loop.withBounds(
                                ranges.get(depth).lower(), ranges.get(depth).upper())
                        .withBody(body));
            }
            return (Node.Loop) body.get(0);
        });
    }

    /** Whether more accesses of an innermost loop lie side by side along an outer loop than along itself. */
    public static boolean suitsBetter(Node.Loop outer, Node.Loop innermost) {
        return inSequence(innermost.body(), outer) > inSequence(innermost.body(), innermost);
    }

    static long inSequence(List<Node> nodes, Node.Loop loop) {
        return Trees.all(nodes, Node.Memory.class).stream()
                .filter(memory -> memory.access().isConsecutiveIn(loop))
                .count();
    }
}
