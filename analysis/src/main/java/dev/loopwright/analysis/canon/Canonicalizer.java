package dev.loopwright.analysis.canon;

import dev.loopwright.ir.Function;

/**
 * Promotes variables, simplifies, inlines small helpers into loops, and gives each loop a preheader, one latch, exits
 * of its own and a phi for each value that leaves it. Loops are not rotated, and no floating-point operation changes.
 */
public final class Canonicalizer {
    private static final int MOST_ROUNDS = 20;

    private Canonicalizer() {}

    public static void run(Function function) {
        run(function, false);
    }

    /** Also inlines the helpers that hold loops, so that those can be joined with their neighbours. */
    public static void withCalledLoops(Function function) {
        run(function, true);
    }

    /** Whether that could give a loop a neighbour. */
    public static boolean callsLoops(Function function, int ownLoops) {
        int called = Inliner.callsOfLoops(function).size();
        return called > 0 && called + ownLoops > 1;
    }

    private static void run(Function function, boolean calledLoops) {
        SourceNames.apply(function);
        simplify(function);
        if (calledLoops && Inliner.allLoops(function)) {
            simplify(function);
        }
        if (Inliner.intoLoops(function)) {
            simplify(function);
        }
        if (LoopSlots.settle(function)) {
            simplify(function);
        }
        if (Reloads.restore(function)) {
            simplify(function);
        }
        Rejoining.run(function);
        LoopShapes.normalize(function);
    }

    static void simplify(Function function) {
        function.removeUnreachableBlocks();
        Promotion.run(function);
        boolean changed = true;
        for (int round = 0; changed && round < MOST_ROUNDS; round++) {
            changed = Folding.run(function);
            DeadCode.remove(function);
            changed |= Branches.simplify(function);
            changed |= Redundancy.remove(function);
            changed |= Selects.form(function);
            changed = changed || Threading.run(function);
        }
    }
}
