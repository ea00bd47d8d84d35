package dev.loopwright.analysis.canon;

import dev.loopwright.analysis.flow.Speculation;
import dev.loopwright.ir.Block;
import dev.loopwright.ir.Comparison;
import dev.loopwright.ir.Flags;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.cfg.FlowGraph;
import dev.loopwright.ir.cfg.LoopForest;
import dev.loopwright.ir.cfg.NaturalLoop;
import java.util.Collections;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Leads an exit back to the test at the end of its loop, where that test would leave too. LLVM makes such an exit of the
 * guard of an inner loop, as in {@code for (k = n; k >= 0; k--) for (i = 0; i < k; i++)}.
 */
final class Rejoining {
    private Rejoining() {}

    static void run(Function function) {
        FlowGraph graph = FlowGraph.of(function);

        for (NaturalLoop loop : new LoopForest(graph).all()) {
            if (loop.latches().size() == 1
                    && loop.exiting().size() == 2
                    && loop.exiting().contains(loop.latches().get(0))) {
                Block latch = loop.latches().get(0);
                rejoin(loop.exiting().get(1 - loop.exiting().indexOf(latch)), latch, loop, graph);
            }
        }
    }

    private static void rejoin(Block early, Block latch, NaturalLoop loop, FlowGraph graph) {
        Optional<Instruction> first = testOf(early);
        Optional<Instruction> last = testOf(latch);
        Block exit = early.successors().stream()
                .filter(block -> !loop.contains(block))
                .findFirst()
                .orElseThrow();
        Predicate<Value> isAtHand = value -> Stream.ofNullable(Instruction.defining(value))
                .allMatch(source -> source.block().equals(latch) || graph.dominates(source.block(), early));
        if (first.isEmpty()
                || last.isEmpty()
                || !graph.dominates(early, latch)
                || !first.get().operand(0).equals(last.get().operand(0))
                || comparisonOf(first.get()) != (early.successors().get(0).equals(exit) ? Comparison.EQ : Comparison.NE)
                || Folding.compare(comparisonOf(last.get()), first.get().operand(1), (Value.Int)
                                last.get().operand(1))
                        .filter(outcome -> Edges.taken(latch.terminator(), (Value.Int) outcome)
                                .equals(exit))
                        .isEmpty()
                || !latch.instructions().stream()
                        .allMatch(each -> each.isDebug()
                                || each.equals(latch.terminator())
                                || (Speculation.isHarmless(each.operation(), Optional.empty())
                                        && each.operands().stream().allMatch(isAtHand)))
                || !exit.phis().stream().allMatch(phi -> phi.incoming(early).equals(phi.incoming(latch)))
                || !loop.header().phis().stream()
                        .map(phi -> phi.incoming(latch))
                        .allMatch(isAtHand)) {
            return;
        }
        exit.phis().forEach(phi -> phi.removeIncoming(early::equals));
        Collections.replaceAll(early.terminator().blocks(), exit, latch);
    }

    /** The comparison with a constant that decides the block's branch. */
    private static Optional<Instruction> testOf(Block block) {
        Instruction end = block.terminator();
        return Optional.ofNullable(
                        end.operation() instanceof Operation.Branch
                                        && end.operands().size() == 1
                                ? Instruction.defining(end.operand(0))
                                : null)
                .filter(test -> test.operation() instanceof Operation.Compare compare
                        && test.operand(1) instanceof Value.Int
                        && compare.flags().equals(Flags.NONE));
    }

    private static Comparison comparisonOf(Instruction test) {
        return ((Operation.Compare) test.operation()).comparison();
    }
}
