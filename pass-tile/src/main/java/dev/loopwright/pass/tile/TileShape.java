package dev.loopwright.pass.tile;

import dev.loopwright.analysis.cost.Registers;
import dev.loopwright.analysis.cost.Works;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;

/** The block of accumulators that fills the register file: so many rows of so many vectors. */
record TileShape(int rows, int vectors, int lanes) {
    /** More rows would run out of scalar registers for their addresses. */
    private static final int MOST_ROWS = 6;

    private static final int SMALL_REGISTER_FILE = 16;
    /** Scalable registers may be wider than expected, and a narrow panel would leave them mostly empty. */
    private static final int LEAST_SCALABLE_LANES = 32;

    private static final int UNPACKED_SCALABLE_LANES = 128;

    static TileShape of(Kernel kernel, int sharedLoads, VectorUnit unit, Settings settings) {
        int accumulators = kernel.accumulators().size();
        int bits = Trees.all(kernel.reduction().body()).stream()
                .filter(node -> node instanceof Node.Load
                        || node.assigned()
                                .filter(kernel.accumulators()::contains)
                                .isPresent())
                .mapToInt(Works::bits)
                .max()
                .orElseThrow();
        long operations = Trees.all(kernel.reduction().body(), Node.Compute.class).stream()
                .filter(compute -> !compute.operation().is(Opcode.FNEG))
                .count();
        int vectors = settings.vectors() > 0
                ? settings.vectors()
                : unit.registers() <= SMALL_REGISTER_FILE || accumulators + sharedLoads > 3 ? 2 : 4;
        // A fixed target broadcasts into a register, and any target needs one for a value between two operations.
        int spare = sharedLoads + (unit.scalable() ? 0 : 1) + (operations > 1 ? 1 : 0);
        int fitting = (Registers.values(unit, vectors, false) - spare) / accumulators;
        int rows = settings.rows() > 0 ? settings.rows() : Math.max(1, Math.min(MOST_ROWS, fitting));
        int lanes = Math.max(unit.scalable() ? LEAST_SCALABLE_LANES : 1, vectors * unit.registerBits() / bits);
        return new TileShape(rows, vectors, lanes);
    }

    TileShape ofOneRow() {
        return new TileShape(1, vectors, lanes);
    }

    /** Without a copy to keep small, a panel fills the longest vectors that cores are likely to have. */
    TileShape unpacked(VectorUnit unit) {
        return unit.scalable() ? new TileShape(rows, vectors, Math.max(lanes, UNPACKED_SCALABLE_LANES)) : this;
    }
}
