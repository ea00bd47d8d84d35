package dev.loopwright.pass.tile;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import java.util.List;

/** Questions about how an access moves with a loop. */
final class Strides {
    private Strides() {}

    /** Whether each iteration lands on another cache line. */
    static boolean isFar(Access access, Node.Loop loop, Target target) {
        return access.offset()
                .stride(loop.counter())
                .filter(stride -> Math.abs(stride.asLong().orElse(Integer.MAX_VALUE))
                        >= target.caches().line())
                .isPresent();
    }

    static boolean dependsOn(Node.Loop inner, Node.Loop outer) {
        return inner.lower().mentions(outer.counter()) || inner.upper().mentions(outer.counter());
    }

    /** Whether the address is a function of counters and invariants alone. */
    static boolean isAffine(Access access) {
        return Trees.scalarsIn(List.of(access.pointer())).isEmpty();
    }
}
