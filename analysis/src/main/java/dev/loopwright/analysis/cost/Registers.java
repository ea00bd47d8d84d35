package dev.loopwright.analysis.cost;

import dev.loopwright.analysis.target.VectorUnit;

/** How many vectors a loop can keep in registers. Tiling and vectorization both size their work by this. */
public final class Registers {
    private Registers() {}

    /**
     * The values that fit at once.
     *
     * @param group the registers that one value takes
     * @param masked whether masks are in use; they spoil the group that holds the mask register
     */
    public static int values(VectorUnit unit, int group, boolean masked) {
        return unit.registers() / group - (masked && unit.has(VectorUnit.Ability.REGISTER_GROUPS) ? 1 : 0);
    }
}
