package dev.loopwright.analysis.canon;

import dev.loopwright.ir.Block;
import dev.loopwright.ir.Comparison;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.cfg.FlowGraph;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Replaces integer operations on constants, and phis and selects that have no choice, by their values. */
final class Folding {
    private Folding() {}

    static boolean run(Function function) {
        Map<Local, Value> replacements = new HashMap<>();
        FlowGraph graph = FlowGraph.of(function);
        for (Block block : graph.order()) {
            for (Instruction instruction : block.instructions()) {
                instruction.operands().replaceAll(operand -> Function.resolved(operand, replacements));
                if (instruction.result() != null) {
                    fold(instruction).ifPresent(value -> replacements.put(instruction.value(), value));
                }
            }
        }
        function.blocks().forEach(block -> block.removeIf(each -> replacements.containsKey(each.result())));
        function.replaceUses(replacements);
        return !replacements.isEmpty();
    }

    private static Optional<? extends Value> fold(Instruction it) {
        Operation operation = it.operation();
        if (it.isPhi()) {
            List<Value> others = it.operands().stream()
                    .filter(value -> !value.equals(it.value()))
                    .distinct()
                    .toList();
            return others.size() == 1 ? Optional.of(others.get(0)) : Optional.empty();
        } else if (operation.is(Opcode.SELECT)) {
            return it.operand(0) instanceof Value.Int choice
                    ? Optional.of(it.operand(choice.value() == 0 ? 2 : 1))
                    : it.operand(1).equals(Value.of(true)) && it.operand(2).equals(Value.of(false))
                            ? Optional.of(it.operand(0))
                            : Optional.empty();
        } else if (operation.calls("llvm.expect")) {
            return Optional.of(it.operand(0));
        } else if (operation instanceof Operation.Compare compare && it.operand(1) instanceof Value.Int right) {
            return compare(compare.comparison(), it.operand(0), right);
        } else if (operation instanceof Operation.Simple simple
                && it.value().type() instanceof Type.Int type
                && type.bits() <= 64) {
            return it.operands().stream().allMatch(Value.Int.class::isInstance)
                    ? constant(simple.opcode(), (Value.Int) it.operand(0), (Value.Int)
                                    it.operand(it.operands().size() - 1))
                            .map(value -> Value.of(type, value))
                    : operation.is(Opcode.TRUNC) ? beforeExtension(it.operand(0), type) : Optional.empty();
        }
        return Optional.empty();
    }

    private static Optional<Value> beforeExtension(Value value, Type narrow) {
        return Optional.ofNullable(Instruction.defining(value))
                .filter(cast ->
                        cast.operation().is(Opcode.ZEXT) || cast.operation().is(Opcode.SEXT))
                .map(cast -> cast.operand(0))
                .filter(source -> source.type().equals(narrow));
    }

    static Optional<Value> compare(Comparison comparison, Value left, Value.Int right) {
        if (!(left instanceof Value.Int known)) {
            return comparison == Comparison.NE && right.value() == 0
                    ? beforeExtension(left, Type.I1)
                    : Optional.empty();
        }
        int order = comparison.isUnsigned()
                ? known.unsigned().compareTo(right.unsigned())
                : Long.compare(known.value(), right.value());
        return Optional.of(Value.of(
                switch (comparison) {
                    case EQ -> order == 0;
                    case SLT, ULT -> order < 0;
                    case SLE, ULE -> order <= 0;
                    case SGT, UGT -> order > 0;
                    case SGE, UGE -> order >= 0;
                    default -> order != 0;
                }));
    }

    private static Optional<Long> constant(Opcode opcode, Value.Int left, Value.Int right) {
        long a = left.value();
        long b = right.value();
        boolean shiftable = b >= 0 && b < left.type().bits();
        return Optional.ofNullable(
                switch (opcode) {
                    case ADD -> a + b;
                    case SUB -> a - b;
                    case MUL -> a * b;
                    case AND -> a & b;
                    case OR -> a | b;
                    case XOR -> a ^ b;
                    case SEXT, TRUNC -> a;
                    case ZEXT -> left.unsigned().longValue();
                    case SHL -> shiftable ? Long.valueOf(a << b) : null;
                    case ASHR -> shiftable ? Long.valueOf(a >> b) : null;
                    case SDIV -> b > 0 ? Long.valueOf(a / b) : null;
                    default -> null;
                });
    }
}
