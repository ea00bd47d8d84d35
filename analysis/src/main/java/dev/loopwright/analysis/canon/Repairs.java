package dev.loopwright.analysis.canon;

import dev.loopwright.ir.Block;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.cfg.FlowGraph;
import dev.loopwright.ir.cfg.LoopForest;
import dev.loopwright.ir.cfg.NaturalLoop;
import dev.loopwright.ir.lower.LoopIds;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Takes out of a function what the first run of LLVM left in it, and what would hold back the second. */
public final class Repairs {
    private static final Set<Opcode> COMBINING =
            Set.of(Opcode.ADD, Opcode.SUB, Opcode.MUL, Opcode.AND, Opcode.OR, Opcode.XOR);
    private static final int LONGEST_CHAIN = 8;

    private Repairs() {}

    /**
     * Returns whether anything changed.
     *
     * @param unrollBannedByFlag whether {@code unroll.disable} is on every loop of the file, and so is no pragma
     */
    public static boolean apply(Function function, boolean unrollBannedByFlag) {
        boolean changed = false;
        for (NaturalLoop loop : new LoopForest(FlowGraph.of(function)).all()) {
            for (Block latch : loop.latches()) {
                changed |= unrollBannedByFlag && LoopIds.allowUnrolling(function.metadata(), latch.terminator());
            }
            for (Instruction phi :
                    loop.latches().size() == 1 ? List.copyOf(loop.header().phis()) : List.<Instruction>of()) {
                changed |= thaw(phi, loop, function);
            }
        }
        return changed;
    }

    /**
     * LLVM vectorizes no sum that is frozen in each iteration. A sum of frozen terms needs no freeze.
     *
     * <pre>
     * s = freeze(s +nsw x)  =&gt;  s = s + freeze(x)
     * </pre>
     */
    private static boolean thaw(Instruction phi, NaturalLoop loop, Function function) {
        Instruction freeze = Instruction.defining(phi.incoming(loop.latches().get(0)));
        if (freeze == null
                || !freeze.operation().is(Opcode.FREEZE)
                || !loop.contains(freeze.block())
                || !phi.operands().stream().allMatch(start -> start.equals(freeze.value()) || isSettled(start))) {
            return false;
        }
        List<Instruction> chain = chainTo(phi, freeze.operand(0), LONGEST_CHAIN).orElse(List.of());
        Map<Local, Value> replacements = new HashMap<>(Map.of(freeze.value(), freeze.operand(0)));
        Value sum = phi.value();
        for (Instruction step : chain) {
            int position = step.block().instructions().indexOf(step);
            int other = step.operand(0).equals(sum) ? 1 : 0;
            Instruction term = like(step, Operation.of(Opcode.FREEZE), List.of(step.operand(other)));
            Instruction plain = like(
                    step,
                    step.operation().withoutPoison(),
                    other == 1 ? List.of(sum, term.value()) : List.of(term.value(), sum));
            step.block().add(position, term);
            step.block().add(position + 1, plain);
            replacements.put(step.value(), plain.value());
            sum = step.value();
        }
        if (!chain.isEmpty()) {
            loop.blocks().forEach(block -> block.removeIf(each -> replacements.containsKey(each.result())));
            function.replaceUses(replacements);
        }
        return !chain.isEmpty();
    }

    private static boolean isSettled(Value value) {
        Instruction definition = Instruction.defining(value);
        return definition != null ? definition.operation().is(Opcode.FREEZE) : value instanceof Value.Int;
    }

    /** The operations that lead from the phi to the value, in their order. */
    private static Optional<List<Instruction>> chainTo(Instruction phi, Value value, int longest) {
        Instruction step = Instruction.defining(value);
        if (phi.equals(step)) {
            return Optional.of(List.of());
        } else if (step == null || longest == 0 || COMBINING.stream().noneMatch(step.operation()::is)) {
            return Optional.empty();
        }
        return step.operands().stream()
                .flatMap(operand -> chainTo(phi, operand, longest - 1).stream())
                .findFirst()
                .map(before -> Stream.concat(before.stream(), Stream.of(step)).toList());
    }

    private static Instruction like(Instruction model, Operation operation, List<Value> operands) {
        Instruction made = new Instruction(model.value().twin(), operation, operands, List.of());
        made.setAttachments(model.attachments().only("dbg"));
        made.setPosition(model.line(), model.column());
        return made;
    }
}
