package dev.loopwright.analysis.canon;

import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Operation;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;

/** Removes instructions that have no effect and whose results nothing needs. */
final class DeadCode {
    private DeadCode() {}

    static boolean isPure(Operation operation) {
        return operation instanceof Operation.Simple
                || operation instanceof Operation.Compare
                || operation instanceof Operation.Gep;
    }

    static void remove(Function function) {
        Set<Instruction> live = new HashSet<>();
        Deque<Instruction> pending = new ArrayDeque<>();
        for (Instruction instruction : function.instructions()) {
            Operation operation = instruction.operation();
            if (!isPure(operation) && !instruction.isPhi() && !(operation instanceof Operation.Load)) {
                live.add(instruction);
                if (!instruction.isDebug()) {
                    pending.push(instruction);
                }
            }
        }
        while (!pending.isEmpty()) {
            pending.pop().operands().stream()
                    .map(Instruction::defining)
                    .filter(Objects::nonNull)
                    .filter(live::add)
                    .forEach(pending::push);
        }
        function.blocks().forEach(block -> block.removeIf(each -> !live.contains(each)));
    }
}
