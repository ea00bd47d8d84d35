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
        SourceNames.apply(function);
        simplify(function);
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
