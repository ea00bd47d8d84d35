package dev.loopwright.analysis.canon;

import dev.loopwright.ir.Block;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.cfg.FlowGraph;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Sends an edge straight to where a switch on a phi would send it. Clang leaves scopes through such switches. */
final class Threading {
    private Threading() {}

    static boolean run(Function function) {
        FlowGraph graph = FlowGraph.of(function);
        Map<Value, Map<Block, Value>> definitions = new LinkedHashMap<>();
        Set<Block> touched = new HashSet<>();
        for (Block block : graph.order()) {
            if (!onlyDispatches(block)
                    || touched.contains(block)
                    || graph.predecessors(block).stream().anyMatch(from -> graph.dominates(block, from))) {
                continue;
            }
            Instruction selector = Objects.requireNonNull(
                    Instruction.defining(block.terminator().operand(0)));
            for (Block from : graph.predecessors(block)) {
                if (selector.incoming(from) instanceof Value.Int value && Edges.isPlainBranch(from.terminator())) {
                    Block target = Edges.taken(block.terminator(), value);
                    function.blocks().add(bypass(from, block, target, definitions));
                    touched.add(target);
                }
            }
        }
        if (touched.isEmpty()) {
            return false;
        }
        function.removeUnreachableBlocks();
        repair(function, definitions);
        return true;
    }

    private static boolean onlyDispatches(Block block) {
        Instruction end = block.terminator();
        return Edges.isPlainBranch(end)
                && !end.operands().isEmpty()
                && block.phis().contains(Instruction.defining(end.operand(0)))
                && end.attachments().get("llvm.loop").isEmpty()
                && block.instructions().stream().allMatch(each -> each.isPhi() || each.isDebug() || each.equals(end));
    }

    /** A copy of the block for one predecessor. */
    private static Block bypass(Block from, Block block, Block target, Map<Value, Map<Block, Value>> definitions) {
        Block bypass = new Block(block.name());
        for (Instruction phi : block.phis()) {
            Instruction copy = phi.copy();
            copy.removeIncoming(other -> !other.equals(from));
            phi.removeIncoming(from::equals);
            bypass.add(copy);
            definitions
                    .computeIfAbsent(phi.value(), value -> new HashMap<>(Map.of(block, value)))
                    .put(bypass, copy.value());
        }
        bypass.add(Edges.jump(target));
        target.phis().forEach(phi -> phi.addIncoming(phi.incoming(block), bypass));
        Collections.replaceAll(from.terminator().blocks(), block, bypass);
        return bypass;
    }

    private static void repair(Function function, Map<Value, Map<Block, Value>> definitions) {
        SsaBuilder ssa = new SsaBuilder(FlowGraph.of(function));
        Map<Value, SsaBuilder.Variable> variables = new HashMap<>();
        definitions.forEach((phi, copies) -> variables.put(phi, ssa.variable((Local) phi, copies)));
        for (Instruction user : function.instructions()) {
            for (int i = 0; i < user.operands().size() && !user.isDebug(); i++) {
                SsaBuilder.Variable variable = variables.get(user.operand(i));
                if (variable != null) {
                    user.operands().set(i, variable.atEnd(SsaBuilder.placeOfUse(user, i)));
                }
            }
        }
    }
}
