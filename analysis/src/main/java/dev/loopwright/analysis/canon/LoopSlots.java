package dev.loopwright.analysis.canon;

import dev.loopwright.ir.Block;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.cfg.FlowGraph;
import dev.loopwright.ir.cfg.LoopForest;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives the small arrays that are declared in loops one place in the frame, without markers around their uses. */
final class LoopSlots {
    private static final long LARGEST = 4096;

    private final Function function;
    private final LoopForest loops;

    private LoopSlots(Function function) {
        this.function = function;
        this.loops = new LoopForest(FlowGraph.of(function));
    }

    /** Returns whether anything changed. */
    static boolean settle(Function function) {
        if (function.instructions().stream().noneMatch(each -> isSave(each) || isMarker(each))) {
            return false;
        }
        LoopSlots slots = new LoopSlots(function);
        List<Instruction> fixed =
                function.instructions().stream().filter(slots::isOfFixedSize).toList();
        fixed.forEach(slots::moveToEntry);
        boolean saves = slots.dropSaves();
        return slots.dropMarkers() || saves || !fixed.isEmpty();
    }

    private static boolean isSave(Instruction it) {
        return it.operation().calls("llvm.stacksave");
    }

    private static boolean isRestore(Instruction it) {
        return it.operation().calls("llvm.stackrestore");
    }

    private static boolean isMarker(Instruction it) {
        return it.operation().calls("llvm.lifetime");
    }

    private boolean isInALoop(Instruction it) {
        return loops.loopOf(it.block()) != null;
    }

    /** As C makes of a {@code const int} size. Its memory must be given back before it is taken again. */
    private boolean isOfFixedSize(Instruction it) {
        return it.operation() instanceof Operation.Alloca
                && !it.operands().isEmpty()
                && isInALoop(it)
                && isSmall(it)
                && it.block().instructions().stream()
                        .takeWhile(each -> !each.equals(it))
                        .filter(LoopSlots::isSave)
                        .anyMatch(save -> !recurs(it.block(), save));
    }

    private boolean isSmall(Instruction it) {
        long count = it.operands().isEmpty() ? 1 : it.operand(0) instanceof Value.Int constant ? constant.value() : 0;
        return it.operation() instanceof Operation.Alloca alloca
                && count > 0
                && function.layout().allocSize(alloca.allocated()).orElse(Long.MAX_VALUE) <= LARGEST / count;
    }

    private static boolean recurs(Block start, Instruction save) {
        Set<Block> seen = new HashSet<>();
        Deque<Block> pending = new ArrayDeque<>(List.of(start));
        while (!pending.isEmpty()) {
            Block block = pending.pop();
            // In its own block, a restore may stand before the array.
            if (block.equals(start)
                    || block.instructions().stream()
                            .noneMatch(
                                    each -> isRestore(each) && each.operand(0).equals(save.value()))) {
                block.successors().stream().filter(seen::add).forEach(pending::push);
            }
        }
        return seen.contains(start);
    }

    private void moveToEntry(Instruction it) {
        Operation.Alloca alloca = (Operation.Alloca) it.operation();
        Type array = new Type.Array(((Value.Int) it.operand(0)).value(), alloca.allocated());
        it.block().removeIf(it::equals);
        function.entry()
                .add(0, new Instruction(it.value(), new Operation.Alloca(array, alloca.align()), List.of(), List.of()));
    }

    /** Where the stack never grows, there is nothing to restore. The saves then die. */
    private boolean dropSaves() {
        List<Instruction> all = function.instructions();
        boolean grows = all.stream()
                .anyMatch(each -> each.operation() instanceof Operation.Alloca
                        ? !each.operands().isEmpty() || !each.block().equals(function.entry())
                        : each.operation() instanceof Operation.Verbatim verbatim
                                && verbatim.opcode().equals("alloca"));
        Set<Value> saves =
                all.stream().filter(LoopSlots::isSave).map(Instruction::value).collect(Collectors.toSet());
        return !grows
                && all.stream()
                        .allMatch(each ->
                                isRestore(each) || each.isDebug() || Collections.disjoint(each.operands(), saves))
                && remove(each -> isSave(each) || isRestore(each));
    }

    /** Without any marker, a slot lives throughout the function. */
    private boolean dropMarkers() {
        Set<Value> slots = function.instructions().stream()
                .filter(each -> isMarker(each) && isInALoop(each))
                .map(LoopSlots::marked)
                .filter(slot -> Stream.ofNullable(Instruction.defining(slot)).anyMatch(this::isSmall))
                .collect(Collectors.toSet());
        return remove(each -> isMarker(each) && slots.contains(marked(each)));
    }

    private static Value marked(Instruction marker) {
        return marker.operand(marker.operands().size() - 1);
    }

    private boolean remove(Predicate<Instruction> unwanted) {
        return function.blocks().stream().map(block -> block.removeIf(unwanted)).reduce(false, Boolean::logicalOr);
    }
}
