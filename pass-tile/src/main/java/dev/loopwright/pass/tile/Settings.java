package dev.loopwright.pass.tile;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.pass.Option;
import dev.loopwright.pass.Options;

/** The options of the pass. A size of 0 is chosen from the target. */
record Settings(int rows, int vectors, int depth, int side, int scratchBytes, boolean ignoreCost) {
    static final Option<Integer> ROWS =
            Option.integer("rows", 0, 0, 16, "The rows of a register tile; 0 fills the register file.");
    static final Option<Integer> VECTORS = Option.integer(
            "vectors", 0, 0, 4, "The vectors in each row of a register tile; 0 chooses by the register file.");
    static final Option<Integer> DEPTH = Option.integer(
            "depth",
            0,
            0,
            65536,
            "The steps of a reduction for which an operand is packed at once; 0 chooses by the cache.");
    static final Option<Integer> SIDE =
            Option.integer("side", 0, 0, 4096, "The side of a cache tile without a reduction; 0 chooses by the cache.");
    static final Option<Integer> SCRATCH = Option.integer(
            "scratch-kib",
            256,
            0,
            256,
            "The most stack that one nest takes for packed operands and partial results, in KiB.");

    /** With {@code tiny}, sizes that are not set are so small that a short test crosses several tiles. */
    static Settings of(Options options, boolean tiny) {
        return new Settings(
                size(options.get(ROWS), tiny, 2),
                Integer.highestOneBit(size(options.get(VECTORS), tiny, 1)),
                size(options.get(DEPTH), tiny, 10),
                size(options.get(SIDE), tiny, 16),
                options.get(SCRATCH) * 1024,
                tiny);
    }

    /** The scratch memory that leaves half of the second cache to the other operands. */
    int cachedScratch(Target target) {
        return Math.min(scratchBytes, target.caches().second() / 2);
    }

    Settings lessScratch(int bytes) {
        return new Settings(rows, vectors, depth, side, Math.max(0, scratchBytes - bytes), ignoreCost);
    }

    private static int size(int set, boolean tiny, int small) {
        return set == 0 && tiny ? small : set;
    }
}
