package dev.loopwright.validator;

import dev.loopwright.ir.nest.Node;

/** Sees each access of a run, apart from those to scratch memory, and may {@link Stop} it. */
interface Watcher {
    void access(Node.Memory node, long address);

    /** An iteration of a loop that is marked parallel starts. */
    default void enterParallel(boolean first) {}

    default void leaveParallel() {}
}
