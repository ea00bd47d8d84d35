package dev.loopwright.pass.tile;

import dev.loopwright.analysis.cost.Registers;
import dev.loopwright.analysis.cost.Works;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.transform.Kernel;

/** The block of accumulators that fills the register file: so many rows of so many vectors. */
record TileShape(int rows, int vectors, int lanes) {
    /** More rows would run out of scalar registers for their addresses. */
    static final int MOST_ROWS = 6;

    private static final int MOST_NARROW_ROWS = 8;

    /** So few that a short test crosses several panels. */
    static final int TINY_LANES = 4;

    private static final int SMALL_REGISTER_FILE = 16;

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
        // Narrow values that are widened for the arithmetic take several registers each on their way.
        int widening = Math.max(
                1,
                Trees.all(kernel.reduction().body(), Node.Compute.class).stream()
                                .mapToInt(Works::bits)
                                .max()
                                .orElse(bits)
                        / bits);
        int usual = unit.registers() <= SMALL_REGISTER_FILE || accumulators + sharedLoads > 3 ? 2 : 4;
        int vectors = settings.vectors() > 0
                ? settings.vectors()
                : Integer.highestOneBit(
                        Math.max(1, Math.min(usual / widening, (unit.registers() - 2) / (accumulators + sharedLoads))));
        // A broadcast may take a register, and so does a value between two operations.
        int spare = sharedLoads + (unit.has(VectorUnit.Ability.SCALAR_OPERAND) ? 0 : 1) + (operations > 1 ? 1 : 0);
        int fitting = (Registers.values(unit, vectors, false) - spare) / accumulators;
        int rows = settings.rows() > 0 ? settings.rows() : Math.max(1, Math.min(MOST_ROWS, fitting));
        int lanes = Math.max(unit.tuning().panelLanes(), vectors * unit.registerBits() / bits);
        return new TileShape(rows, vectors, lanes);
    }

    /** A part of the lanes, and more rows in the registers that this frees. */
    TileShape narrowed(int parts, Settings settings) {
        return new TileShape(
                parts == 1 || settings.rows() > 0 ? rows : Math.min(MOST_NARROW_ROWS, rows * parts),
                vectors / parts,
                lanes / parts);
    }

    TileShape ofOneRow() {
        return new TileShape(1, vectors, lanes);
    }

    /** One row of few sums has registers to spare, and needs several vectors to hide the wait for each step. */
    static TileShape ofOneRow(Kernel kernel, VectorUnit unit, Settings settings) {
        TileShape shape = of(kernel, 1, unit, settings);
        int factor =
                settings.vectors() == 0 && kernel.accumulators().size() == 1 && unit.registers() == SMALL_REGISTER_FILE
                        ? 2
                        : 1;
        return new TileShape(1, factor * shape.vectors, factor * shape.lanes);
    }

    /** Without a copy to keep small, a panel fills the longest vectors that cores are likely to have. */
    TileShape unpacked(VectorUnit unit) {
        return new TileShape(rows, vectors, Math.max(lanes, unit.tuning().unpackedLanes()));
    }

    Message remark() {
        return Message.named("RegisterTiled")
                .text("tiled for registers, {Rows} " + (rows == 1 ? "row" : "rows") + " by {Lanes} lanes")
                .with("Rows", rows)
                .with("Lanes", lanes);
    }
}
