package dev.loopwright.analysis.canon;

import dev.loopwright.ir.Block;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Value;
import java.util.Collections;
import java.util.List;

/** Small edits of control flow that keep phis in step. */
final class Edges {
    private Edges() {}

    static Instruction jump(Block target) {
        return new Instruction(null, new Operation.Branch(), List.of(), List.of(target));
    }

    static boolean isPlainBranch(Instruction terminator) {
        return terminator.operation() instanceof Operation.Branch || terminator.operation() instanceof Operation.Switch;
    }

    /** Ends a block with a jump to one of its successors instead. */
    static void keepOnly(Block block, Block target) {
        Instruction old = block.terminator();
        List<Value> incoming =
                target.phis().stream().map(phi -> phi.incoming(block)).toList();
        old.blocks().forEach(successor -> successor.phis().forEach(phi -> phi.removeIncoming(block::equals)));
        for (int i = 0; i < incoming.size(); i++) {
            target.instructions().get(i).addIncoming(incoming.get(i), block);
        }
        Instruction jump = jump(target);
        jump.setAttachments(old.attachments().only("dbg", "llvm.loop"));
        block.removeIf(old::equals);
        block.add(jump);
    }

    /** Tells the phis after a block that the edges from another one now come from it. */
    static void inherit(Block block, Block former) {
        block.successors()
                .forEach(successor ->
                        successor.phis().forEach(phi -> Collections.replaceAll(phi.blocks(), former, block)));
    }

    /** A new block, in no function yet, through which the edges from some predecessors now pass. */
    static Block funnel(List<Block> sources, Block target, String name) {
        Block funnel = new Block(name);
        for (Instruction phi : target.phis()) {
            Instruction part = phi.copy();
            part.removeIncoming(from -> !sources.contains(from));
            phi.removeIncoming(sources::contains);
            boolean choice = part.operands().stream().distinct().count() > 1;
            phi.addIncoming(choice ? part.value() : part.operand(0), funnel);
            if (choice) {
                funnel.add(part);
            }
        }
        funnel.add(jump(target));
        funnel.terminator()
                .setAttachments(sources.get(0).terminator().attachments().only("dbg"));
        sources.forEach(source -> Collections.replaceAll(source.terminator().blocks(), target, funnel));
        return funnel;
    }

    /** The successor that a branch or a switch takes for a value. */
    static Block taken(Instruction terminator, Value.Int value) {
        if (terminator.operation() instanceof Operation.Branch) {
            return terminator.blocks().get(value.value() == 0 ? 1 : 0);
        }
        return terminator
                .blocks()
                .get(terminator
                                .operands()
                                .subList(1, terminator.operands().size())
                                .indexOf(value)
                        + 1);
    }
}
