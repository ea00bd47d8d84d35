package dev.loopwright.analysis.canon;

import dev.loopwright.ir.Block;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.GepOffsets;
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
import java.util.TreeMap;

/** Turns stack slots that are only loaded and stored, whole or field by field, into values. */
final class Promotion {
    /** A place in an alloca. */
    private record Slot(Local alloca, long offset) {}

    private final Function function;
    private final Map<Value, Slot> pointers = new HashMap<>();
    private final Map<Local, TreeMap<Long, Type>> fields = new HashMap<>();

    private Promotion(Function function) {
        this.function = function;
    }

    static void run(Function function) {
        // A pointer to one variable may itself be kept in another.
        boolean promoted = true;
        while (promoted) {
            promoted = new Promotion(function).promote();
        }
    }

    private boolean promote() {
        for (Instruction instruction : function.entry().instructions()) {
            if (instruction.operation() instanceof Operation.Alloca
                    && instruction.operands().isEmpty()) {
                pointers.put(instruction.value(), new Slot(instruction.value(), 0));
                fields.put(instruction.value(), new TreeMap<>());
            }
        }
        if (fields.isEmpty()) {
            return false;
        }
        FlowGraph graph = FlowGraph.of(function);
        graph.order().forEach(block -> block.instructions().forEach(this::derivePointer));
        function.instructions().forEach(this::inspect);
        pointers.values().removeIf(slot -> !fields.containsKey(slot.alloca()));
        if (pointers.isEmpty()) {
            return false;
        }
        rewrite(new SsaBuilder(graph));
        return true;
    }

    private void derivePointer(Instruction instruction) {
        Slot base = instruction.operation() instanceof Operation.Gep ? pointers.get(instruction.operand(0)) : null;
        if (base != null
                && instruction.operation() instanceof Operation.Gep gep
                && instruction.value().type().equals(Type.PTR)) {
            GepOffsets.of(function.layout(), gep, instruction.operands())
                    .filter(offsets -> offsets.scaled().isEmpty())
                    .ifPresent(offsets -> pointers.put(
                            instruction.value(),
                            new Slot(
                                    base.alloca(),
                                    base.offset() + offsets.constant().longValue())));
        }
    }

    private void inspect(Instruction user) {
        for (int i = 0; i < user.operands().size(); i++) {
            Slot slot = pointers.get(user.operand(i));
            if (slot == null || isMarker(user) || pointers.containsKey(user.result())) {
                continue;
            }
            boolean load = user.operation() instanceof Operation.Load;
            boolean accessed = load || (user.operation() instanceof Operation.Store && i == 1);
            if (!accessed || !addField(slot, (load ? user.value() : user.operand(0)).type())) {
                fields.remove(slot.alloca());
            }
        }
    }

    private static boolean isMarker(Instruction user) {
        return user.isDebug() || user.operation().calls("llvm.lifetime");
    }

    /** False if the access overlaps another one without being the same. */
    private boolean addField(Slot slot, Type type) {
        TreeMap<Long, Type> known = fields.get(slot.alloca());
        if (known == null || size(type) == 0) {
            return false;
        }
        Map.Entry<Long, Type> below = known.lowerEntry(slot.offset());
        Long above = known.higherKey(slot.offset());
        return known.computeIfAbsent(slot.offset(), offset -> type).equals(type)
                && (below == null || below.getKey() + size(below.getValue()) <= slot.offset())
                && (above == null || slot.offset() + size(type) <= above);
    }

    private long size(Type type) {
        return function.layout().storeSize(type).orElse(0);
    }

    private void rewrite(SsaBuilder ssa) {
        Map<Slot, Map<Block, Value>> stored = new HashMap<>();
        Map<Local, Value> replacements = new HashMap<>();
        List<Instruction> exposed = new ArrayList<>();
        for (Instruction access : function.instructions()) {
            if (access.operation() instanceof Operation.Store && pointers.containsKey(access.operand(1))) {
                stored.computeIfAbsent(pointers.get(access.operand(1)), slot -> new HashMap<>())
                        .put(access.block(), access.operand(0));
            } else if (access.operation() instanceof Operation.Load && pointers.containsKey(access.operand(0))) {
                Value latest = stored.getOrDefault(pointers.get(access.operand(0)), Map.of())
                        .get(access.block());
                if (latest == null) {
                    exposed.add(access);
                } else {
                    replacements.put(access.value(), latest);
                }
            }
        }
        Map<Slot, SsaBuilder.Variable> variables = new HashMap<>();
        for (Instruction load : exposed) {
            SsaBuilder.Variable variable = variables.computeIfAbsent(
                    pointers.get(load.operand(0)),
                    slot -> ssa.variable(modelOf(slot, load.value()), stored.getOrDefault(slot, Map.of())));
            replacements.put(load.value(), variable.atStart(load.block()));
        }
        function.blocks()
                .forEach(block -> block.removeIf(each -> pointers.containsKey(each.result())
                        || each.operands().stream().anyMatch(pointers::containsKey)));
        function.replaceUses(replacements);
    }

    private static Local modelOf(Slot slot, Local loaded) {
        Local model = new Local(slot.alloca().name().replace(".addr", ""), loaded.type());
        model.setLabel(loaded.label());
        return model;
    }
}
