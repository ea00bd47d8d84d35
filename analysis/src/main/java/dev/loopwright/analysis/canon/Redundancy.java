package dev.loopwright.analysis.canon;

import dev.loopwright.analysis.flow.Speculation;
import dev.loopwright.ir.Block;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.cfg.FlowGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reuses a dominating computation of the same value, and a load of the same address with no write in between. */
final class Redundancy {
    private record Key(Operation operation, Type type, List<Value> operands, int memory) {}

    private Redundancy() {}

    static boolean remove(Function function) {
        FlowGraph graph = FlowGraph.of(function);
        Map<Key, List<Instruction>> seen = new HashMap<>();
        Map<Block, Integer> memoryAtEnd = new HashMap<>();
        Map<Local, Value> replacements = new HashMap<>();
        int states = 0;
        for (Block block : graph.order()) {
            List<Block> predecessors = graph.predecessors(block);
            List<Integer> before = predecessors.stream()
                    .map(from -> memoryAtEnd.getOrDefault(from, -1))
                    .distinct()
                    .toList();
            int memory = before.size() == 1 && before.get(0) > 0 ? before.get(0) : ++states;
            for (Instruction instruction : block.instructions()) {
                instruction.operands().replaceAll(operand -> Function.resolved(operand, replacements));
                Operation operation = instruction.operation();
                boolean load = operation instanceof Operation.Load;
                if (load || DeadCode.isPure(operation) || Speculation.isHarmless(operation, Optional.empty())) {
                    List<Instruction> twins = seen.computeIfAbsent(
                            new Key(
                                    operation,
                                    instruction.value().type(),
                                    List.copyOf(instruction.operands()),
                                    load ? memory : 0),
                            key -> new ArrayList<>());
                    Optional<Instruction> earlier = twins.stream()
                            .skip(Math.max(0, twins.size() - 16))
                            .filter(twin -> graph.dominates(twin.block(), block) && promisesNoMore(twin, instruction))
                            .findFirst();
                    earlier.ifPresentOrElse(
                            twin -> replacements.put(instruction.value(), twin.value()), () -> twins.add(instruction));
                } else if (mayWrite(instruction)) {
                    memory = ++states;
                }
            }
            memoryAtEnd.put(block, memory);
        }
        function.blocks().forEach(block -> block.removeIf(each -> replacements.containsKey(each.result())));
        function.replaceUses(replacements);
        return !replacements.isEmpty();
    }

    /** Metadata such as {@code !range} can make a result poison. */
    private static boolean promisesNoMore(Instruction earlier, Instruction later) {
        return earlier.attachments()
                .without("dbg", "tbaa")
                .equals(later.attachments().without("dbg", "tbaa"));
    }

    static boolean mayWrite(Instruction instruction) {
        Operation operation = instruction.operation();
        return !(operation instanceof Operation.Load)
                && !DeadCode.isPure(operation)
                && !instruction.isPhi()
                && !instruction.isDebug()
                && !Edges.isPlainBranch(instruction)
                && !Speculation.isHarmless(operation, Optional.empty());
    }
}
