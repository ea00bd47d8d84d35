package dev.loopwright.analysis.lift;

import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.Block;
import dev.loopwright.ir.cfg.FlowGraph;
import dev.loopwright.ir.cfg.NaturalLoop;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The branches that decide whether an inner loop runs. */
final class Guards {
    private static final int MOST_KNOWN = 12;
    private static final int LONGEST_REMAINDER = 64;
    private static final int FARTHEST_DOMINATOR = 60;

    private Guards() {}

    private static List<NaturalLoop> loopsBehind(Region region, Block block, Block successor) {
        return !region.root.contains(successor)
                        || region.graph.predecessors(successor).size() > 1
                ? List.of()
                : region.loopOf(block).withDescendants().stream()
                        .filter(loop -> region.graph.dominates(successor, loop.header()))
                        .toList();
    }

    static boolean guardsLoop(Region region, Block block) {
        List<Block> successors = region.graph.successors(block);
        return successors.size() == 2
                && successors.stream()
                        .anyMatch(successor ->
                                !loopsBehind(region, block, successor).isEmpty());
    }

    /**
     * Assumes each invariant branch that goes one way whenever the loop behind it has work, and each one that picks
     * LLVM's copy of a loop for a stride of one. Returns whether there was any.
     */
    static boolean assumeOrdinaryPaths(Region region, Evaluator evaluator) {
        Map<Block, Block> assumed = new LinkedHashMap<>();
        for (Block block : region.root.blocks()) {
            if (guardsLoop(region, block)
                    && !region.decisions.unassumed.contains(block)
                    && region.loopOf(block).blocks().containsAll(block.successors())) {
                block.successors().stream()
                        .filter(successor -> isOrdinary(region, evaluator, block, successor))
                        .findFirst()
                        .ifPresent(successor -> assumed.put(block, successor));
            }
        }
        region.decisions.assumedBranches.putAll(assumed);
        return !assumed.isEmpty();
    }

    private static boolean isOrdinary(Region region, Evaluator evaluator, Block block, Block successor) {
        List<NaturalLoop> behind = loopsBehind(region, block, successor);
        Optional<List<Comparisons.Reading>> readings = Comparisons.readEdge(evaluator, block, successor);
        if (behind.isEmpty()
                || readings.isEmpty()
                || !readings.get().stream()
                        .flatMap(reading -> reading.all().stream())
                        .allMatch(Guards::isInvariant)) {
            return false;
        }
        List<Condition.Sign> signs =
                readings.get().stream().map(Comparisons.Reading::sign).toList();
        if (block.successors().stream()
                .noneMatch(arm -> loopsBehind(region, block, arm).isEmpty())) {
            Condition.Sign sign = signs.get(0);
            if (signs.size() == 1
                    && sign.relation() == Condition.Relation.NON_ZERO
                    && sign.value().plus(1).asSymbol().isPresent()) {
                return true;
            }
        }
        Facts busy = Facts.NONE.and(behind.stream()
                .flatMap(loop -> evaluator.recurrences().count(loop).stream())
                .map(count -> Condition.atLeast(count.stays().value(), Polynomial.ZERO))
                .filter(sign -> !Facts.NONE.refutes(sign))
                .toList());
        return signs.stream().allMatch(busy::proves) && !behind.stream().allMatch(loop -> isRemainder(evaluator, loop));
    }

    /** The few iterations that an unrolled loop leaves over are often none. */
    private static boolean isRemainder(Evaluator evaluator, NaturalLoop loop) {
        return evaluator
                .recurrences()
                .count(loop)
                .map(count -> count.stays().value())
                .filter(stays -> stays.mentionsAny(Symbol.Quotient.class::isInstance)
                        && Facts.NONE.provesAtLeast(Polynomial.of(LONGEST_REMAINDER), stays))
                .isPresent();
    }

    static boolean isInvariant(Condition.Sign sign) {
        return Extents.isInvariant(sign.value());
    }

    /** What makes an assumed branch go its way. Empty if that cannot be tested before the nest after all. */
    static Optional<List<Condition.Sign>> assumed(Evaluator evaluator, Block block, Block successor) {
        return Comparisons.readEdge(evaluator, block, successor)
                .map(readings -> readings.stream()
                        .flatMap(reading -> reading.all().stream())
                        .toList())
                .filter(signs -> signs.stream().allMatch(Guards::isInvariant));
    }

    /** What the branches on the way to a nest have established. */
    static List<Condition.Sign> known(FlowGraph graph, Evaluator evaluator, Block preheader) {
        List<Condition.Sign> known = new ArrayList<>();
        Block block = preheader;
        for (int distance = 0;
                distance < FARTHEST_DOMINATOR && known.size() < MOST_KNOWN && graph.position(block) > 0;
                distance++) {
            if (graph.predecessors(block).size() == 1) {
                Comparisons.readEdge(evaluator, graph.dominator(block), block).orElse(List.of()).stream()
                        .filter(reading -> reading.obligations().isEmpty() && isInvariant(reading.sign()))
                        .forEach(reading -> known.add(reading.sign()));
            }
            block = graph.dominator(block);
        }
        return known;
    }
}
