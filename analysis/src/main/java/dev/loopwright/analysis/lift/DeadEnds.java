package dev.loopwright.analysis.lift;

import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.ir.Block;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.cfg.NaturalLoop;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The branches out of a nest that only report a failure: a bounds check, an assertion, a sanitizer's trap. The nest is
 * lifted without them, behind a test that none of them is taken. If one would be, the original loops run and take it.
 */
final class DeadEnds {
    private static final int LONGEST_PATH = 8;

    private DeadEnds() {}

    /** For each such branch, the successor that goes on. Empty unless that leaves the loop with one way out. */
    static Map<Block, Block> in(NaturalLoop root) {
        Map<Block, Block> checks = new LinkedHashMap<>();
        List<Block> exiting = root.exiting();
        for (Block block : exiting) {
            if (block.terminator().operation() instanceof Operation.Branch
                    && block.successors().stream().allMatch(next -> root.contains(next) || neverReturns(next, 0))) {
                block.successors().stream().filter(root::contains).forEach(onward -> checks.put(block, onward));
            }
        }
        return exiting.size() == checks.size() + 1 ? checks : Map.of();
    }

    /** The blocks that leave the loop when none of the checks fails. */
    static List<Block> exitingBeside(Map<Block, Block> checks, NaturalLoop root) {
        return root.exiting().stream()
                .filter(block -> !checks.containsKey(block))
                .toList();
    }

    /** Where those blocks lead. */
    static List<Block> exitsBeside(Map<Block, Block> checks, NaturalLoop root) {
        return exitingBeside(checks, root).stream()
                .flatMap(block -> block.successors().stream())
                .filter(block -> !root.contains(block))
                .distinct()
                .toList();
    }

    /** The first successor of an {@code invoke} is the one after a normal return. */
    private static boolean neverReturns(Block block, int depth) {
        Operation end = block.terminator().operation();
        if (end instanceof Operation.Verbatim verbatim && verbatim.opcode().equals("unreachable")) {
            return true;
        }
        boolean straight = block.successors().size() == 1
                || (end instanceof Operation.Verbatim call && call.opcode().equals("invoke"));
        return straight
                && depth < LONGEST_PATH
                && neverReturns(block.successors().get(0), depth + 1);
    }

    /** Signs that imply that a check passes, or nothing if its condition is no comparison of integers. */
    static Optional<List<Condition.Sign>> passing(Region region, Evaluator evaluator, Block check) {
        Symbol counter = region.counter(region.loopOf(check));
        return Comparisons.readEdge(
                        evaluator, check, region.graph.successors(check).get(0))
                .map(readings -> readings.stream()
                        .flatMap(reading -> reading.all().stream())
                        .map(sign -> notYetReached(sign, counter))
                        .toList());
    }

    /** LLVM turns {@code i < length} into {@code i != length}, which no single test before the loop can decide. */
    private static Condition.Sign notYetReached(Condition.Sign sign, Symbol counter) {
        if (sign.relation() != Condition.Relation.NON_ZERO || Extents.isInvariant(sign.value())) {
            return sign;
        }
        Symbol moving = sign.value().mentions(counter)
                ? counter
                : sign.value().symbols().stream()
                        .filter(Symbol.Counter.class::isInstance)
                        .findFirst()
                        .orElse(counter);
        long step = sign.value()
                .stride(moving)
                .map(stride -> stride.asLong().orElse(0))
                .orElse(0L);
        return step == 0
                ? sign
                : Condition.less(step > 0 ? sign.value() : sign.value().negated(), Polynomial.ZERO);
    }
}
