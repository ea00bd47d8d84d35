package dev.loopwright.analysis.lift;

import dev.loopwright.ir.Block;
import dev.loopwright.ir.Instruction;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What earlier attempts to lift a nest have learned. An attempt that learns something starts over. */
final class Decisions {
    /** Ends an attempt. */
    static final class Revised extends RuntimeException {
        Revised() {
            super(null, null, false, false);
        }
    }

    /** For a branch that is assumed to go one way, the successor that it takes. */
    final Map<Block, Block> assumedBranches = new LinkedHashMap<>();

    /** For each of the nest's {@link DeadEnds}, the successor that goes on. */
    final Map<Block, Block> checks;

    /** Branches whose condition turned out not to be testable before the nest. */
    final Set<Block> unassumed = new HashSet<>();

    /** The headers of loops whose trip count cannot be tested before the nest. */
    final Set<Block> uncounted = new HashSet<>();

    /** Loads that stay in the nest, since it may overwrite what they read. */
    final Set<Instruction> pinned = new HashSet<>();

    Decisions(Map<Block, Block> checks) {
        this.checks = checks;
    }

    /** The only successor that a block has in the lifted nest, if it has several in the function. */
    Optional<Block> soleSuccessor(Block block) {
        return Optional.ofNullable(checks.getOrDefault(block, assumedBranches.get(block)));
    }
}
