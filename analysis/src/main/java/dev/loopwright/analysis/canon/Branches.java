package dev.loopwright.analysis.canon;

import dev.loopwright.ir.Block;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.cfg.FlowGraph;
import java.util.HashSet;
import java.util.Set;

/** Resolves branches that have no choice, and joins blocks that always follow each other. */
final class Branches {
    private Branches() {}

    static boolean simplify(Function function) {
        boolean changed = false;
        for (Block block : function.blocks()) {
            changed |= dropImpossibleDefault(block);
            Instruction end = block.terminator();
            if (Edges.isPlainBranch(end) && !end.operands().isEmpty()) {
                boolean pointless = end.blocks().stream().distinct().count() == 1;
                if (pointless || end.operand(0) instanceof Value.Int) {
                    Edges.keepOnly(
                            block, pointless ? end.blocks().get(0) : Edges.taken(end, (Value.Int) end.operand(0)));
                    changed = true;
                }
            }
        }
        function.removeUnreachableBlocks();
        return join(function) || changed;
    }

    /** A switch that covers all values has a default that is {@code unreachable}, which would count as a way out of its loop. */
    private static boolean dropImpossibleDefault(Block block) {
        Instruction end = block.terminator();
        int last = end.blocks().size() - 1;
        if (!(end.operation() instanceof Operation.Switch)
                || last == 0
                || !(end.blocks().get(0).instructions().get(0).operation() instanceof Operation.Verbatim only
                        && only.opcode().equals("unreachable"))) {
            return false;
        }
        end.blocks().set(0, end.blocks().remove(last));
        end.operands().remove(last);
        end.setAttachments(end.attachments().without("prof"));
        return true;
    }

    private static boolean join(Function function) {
        FlowGraph graph = FlowGraph.of(function);
        Set<Block> absorbed = new HashSet<>();
        for (Block block : graph.order()) {
            while (!absorbed.contains(block)
                    && block.terminator().operation() instanceof Operation.Branch
                    && block.successors().size() == 1) {
                Block next = block.successors().get(0);
                if (graph.predecessors(next).size() > 1 || !next.phis().isEmpty()) {
                    break;
                }
                block.removeLast();
                next.instructions().forEach(block::add);
                Edges.inherit(block, next);
                absorbed.add(next);
            }
        }
        return function.blocks().removeIf(absorbed::contains);
    }
}
