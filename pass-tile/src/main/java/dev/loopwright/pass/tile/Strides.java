package dev.loopwright.pass.tile;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.transform.Kernel;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Questions about how accesses move with loops. */
final class Strides {
    private Strides() {}

    /** The accesses that run along the one loop, and land on another cache line in each iteration of the other. */
    static List<Node.Memory> crosswise(List<Node> nodes, Node.Loop along, Node.Loop across, Target target) {
        return distinct(Trees.all(nodes, Node.Memory.class))
                .filter(memory -> memory.access().isConsecutiveIn(along)
                        && memory.access()
                                .offset()
                                .stride(across.counter())
                                .filter(stride -> Math.abs(stride.asLong().orElse(Integer.MAX_VALUE))
                                        >= target.caches().line())
                                .isPresent())
                .toList();
    }

    /** The loads of the reduction that differ from lane to lane, but not from row to row. */
    static List<Node.Load> shared(Kernel kernel, Node.Loop rows, Node.Loop lanes) {
        return distinct(Trees.all(kernel.reduction().body(), Node.Load.class))
                .filter(load -> load.access().isAffine()
                        && load.access().offset().mentions(lanes.counter())
                        && !load.access().offset().mentions(rows.counter()))
                .toList();
    }

    static boolean movesAStore(Node.Loop loop) {
        return Trees.all(loop.body(), Node.Store.class).stream()
                .anyMatch(store -> store.access().isAffine() && Trees.mentions(store, loop.counter()));
    }

    static boolean storesSideBySide(Node.Loop loop) {
        return Trees.all(loop.body(), Node.Store.class).stream()
                .anyMatch(store -> store.access().isConsecutiveIn(loop));
    }

    /** Whether each iteration stores the result of an inner loop that reads side by side with the next iteration's. */
    static boolean sumsSideBySide(Node.Loop loop) {
        return loop.body().stream()
                        .anyMatch(node -> node instanceof Node.Store store
                                && store.access().isAffine()
                                && Trees.mentions(store, loop.counter()))
                && Trees.all(loop.body(), Node.Loop.class).stream()
                        .flatMap(inner -> Trees.all(inner.body(), Node.Load.class).stream())
                        .anyMatch(load -> load.access().isConsecutiveIn(loop));
    }

    static int bytesOf(List<? extends Node.Memory> accesses) {
        return accesses.stream().mapToInt(memory -> memory.access().size()).sum();
    }

    private static <T extends Node.Memory> Stream<T> distinct(List<T> accesses) {
        Set<Access> seen = new HashSet<>();
        return accesses.stream().filter(memory -> seen.add(memory.access()));
    }

    /** Whether each iteration takes the next element of each array or, around other loops, rows of its own. */
    static boolean onlyStreams(Node.Loop loop) {
        return Trees.all(loop.body(), Node.Memory.class).stream()
                .map(Node.Memory::access)
                .allMatch(access -> access.isAffine()
                        && (Trees.hasLoop(loop.body())
                                ? access.offset().mentions(loop.counter()) && !access.isConsecutiveIn(loop)
                                : access.isConsecutiveIn(loop)));
    }
}
