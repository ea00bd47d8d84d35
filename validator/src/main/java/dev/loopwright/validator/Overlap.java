package dev.loopwright.validator;

import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/**
 * Two arrays that the caller allows to overlap, of which the old tree writes one.
 *
 * @param step the bytes by which they may be shifted against each other without losing their alignment
 */
record Overlap(Value first, Value second, int step) {
    private static final int FURTHEST = 1 << 12;

    static List<Overlap> allIn(Nest nest, BiPredicate<Node.Memory, Node.Memory> mayOverlap) {
        List<Node.Memory> accesses = Trees.all(nest.body(), Node.Memory.class);
        Set<Overlap> overlaps = new LinkedHashSet<>();
        for (Node.Store store : Trees.all(nest.body(), Node.Store.class)) {
            for (Node.Memory other : accesses) {
                if (store.access().base() instanceof Symbol.Parameter first
                        && other.access().base() instanceof Symbol.Parameter second
                        && !first.equals(second)
                        && mayOverlap.test(store, other)) {
                    overlaps.add(new Overlap(
                            first.value(),
                            second.value(),
                            Math.max(store.access().size(), other.access().size())));
                }
            }
        }
        return List.copyOf(overlaps);
    }

    /** The second array so many steps from the first, or else as little further as is admitted. */
    Optional<Input> closest(Input apart, int steps, Predicate<Input> admitted) {
        long direction = steps < 0 ? -1 : 1;
        int refused = Math.abs(steps);
        int allowed = admitted.test(at(apart, steps)) ? refused : FURTHEST;
        while (allowed - refused > 1) {
            int middle = (allowed + refused) / 2;
            if (admitted.test(at(apart, direction * middle))) {
                allowed = middle;
            } else {
                refused = middle;
            }
        }
        return Optional.of(at(apart, direction * allowed)).filter(admitted);
    }

    private Input at(Input apart, long steps) {
        return apart.with(second, apart.valueOf(first) + steps * step);
    }
}
