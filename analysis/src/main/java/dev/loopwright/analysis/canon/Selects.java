package dev.loopwright.analysis.canon;

import dev.loopwright.analysis.flow.Speculation;
import dev.loopwright.ir.Block;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.cfg.FlowGraph;
import java.util.List;

/** Turns a branch whose arms only compute a few values, as in {@code a < b ? a : b}, into selects. */
final class Selects {
    private static final int LONGEST_ARM = 4;

    private Selects() {}

    static boolean form(Function function) {
        FlowGraph graph = FlowGraph.of(function);
        boolean changed = false;
        for (Block block : graph.order()) {
            List<Block> arms = block.successors();
            if (!(block.terminator().operation() instanceof Operation.Branch)
                    || arms.size() != 2
                    || arms.get(0).equals(arms.get(1))) {
                continue;
            }
            List<Block> ends = arms.stream()
                    .map(arm -> isSpeculable(arm, graph) ? arm.successors().get(0) : arm)
                    .toList();
            if (ends.get(0).equals(ends.get(1)) && !graph.dominates(ends.get(0), block)) {
                flatten(block, List.copyOf(arms), ends.get(0));
                changed = true;
            }
        }
        function.removeUnreachableBlocks();
        return changed;
    }

    private static List<Instruction> work(Block arm) {
        return arm.instructions().stream()
                .filter(each -> !each.isDebug() && !each.equals(arm.terminator()))
                .toList();
    }

    private static boolean isSpeculable(Block arm, FlowGraph graph) {
        return graph.predecessors(arm).size() == 1
                && arm.terminator().operation() instanceof Operation.Branch
                && arm.successors().size() == 1
                && arm.instructions().size() < 8 * LONGEST_ARM
                && work(arm).size() <= LONGEST_ARM
                && work(arm).stream()
                        .allMatch(each -> !each.operation().is(Opcode.FDIV)
                                && Speculation.isHarmless(
                                        each.operation(),
                                        each.operands().stream().skip(1).findFirst()));
    }

    private static void flatten(Block block, List<Block> arms, Block join) {
        Instruction branch = block.terminator();
        block.removeLast();
        arms.stream().filter(arm -> !arm.equals(join)).forEach(arm -> work(arm).forEach(block::add));
        List<Block> sources =
                arms.stream().map(arm -> arm.equals(join) ? block : arm).toList();
        for (Instruction phi : join.phis()) {
            Value chosen = phi.incoming(sources.get(0));
            Value other = phi.incoming(sources.get(1));
            if (!chosen.equals(other)) {
                Instruction select = new Instruction(
                        phi.value().twin(),
                        Operation.of(Opcode.SELECT),
                        List.of(branch.operand(0), chosen, other),
                        List.of());
                select.setAttachments(branch.attachments().only("dbg"));
                select.setPosition(branch.line(), branch.column());
                block.add(select);
                chosen = select.value();
            }
            phi.removeIncoming(sources::contains);
            phi.addIncoming(chosen, block);
        }
        block.add(Edges.jump(join));
    }
}
