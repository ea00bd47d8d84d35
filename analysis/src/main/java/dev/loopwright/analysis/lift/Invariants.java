package dev.loopwright.analysis.lift;

import dev.loopwright.analysis.flow.Speculation;
import dev.loopwright.ir.Block;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.cfg.FlowGraph;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.symbolic.Condition;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Moves before the nest what its addresses and bounds need and does not change in it, such as a size that is loaded
 * from a struct. That no store overwrites a load is checked afterwards, by {@link KeptLoads}.
 */
final class Invariants {
    private static final int DEEPEST_SUM = 5;

    /** A hoisted load, and the loads of the nest that it stands for. */
    record HoistedLoad(Instruction load, List<Instruction> originals) {}

    private record Key(Operation operation, Type type, List<Value> operands) {}

    private final Region region;
    private final java.util.function.Function<Block, Optional<List<Condition.Sign>>> reach;
    private final Set<Value> wanted = new HashSet<>();
    private final Block outside = new Block("prologue");
    private final Map<Value, Optional<Value>> known = new HashMap<>();
    private final Map<Key, Instruction> copies = new HashMap<>();
    private final Map<Instruction, HoistedLoad> loads = new LinkedHashMap<>();
    private final List<Nest.Hoisted> prologue = new ArrayList<>();

    /** @param reach under which conditions the original is sure to reach a block */
    Invariants(Region region, java.util.function.Function<Block, Optional<List<Condition.Sign>>> reach) {
        this.region = region;
        this.reach = reach;
        Deque<Value> pending = new ArrayDeque<>();
        for (Instruction instruction : region.root.instructions()) {
            Operation operation = instruction.operation();
            if (operation instanceof Operation.Load || operation instanceof Operation.Store) {
                pending.add(instruction.operand(instruction.operands().size() - 1));
            } else if (Transfers.isTransfer(instruction)
                    || (operation instanceof Operation.Branch && steersLoop(instruction.block()))) {
                pending.addAll(instruction.operands());
            }
        }
        while (!pending.isEmpty()) {
            Value value = pending.pop();
            Instruction definition = Instruction.defining(value);
            if (definition != null
                    && !(value.type().scalar() instanceof Type.Floating)
                    && region.root.defines(value)
                    && wanted.add(value)) {
                pending.addAll(definition.operands());
            }
        }
        Stream<Value> options = region.root.blocks().stream()
                .flatMap(block -> Stream.concat(block.terminator().operands().stream(), limitsIn(block)));
        Stream.concat(region.calls.hoistable().stream().map(Instruction::value), options)
                .forEach(value -> {
                    Set<Value> inputs = new HashSet<>();
                    if (collect(value, inputs)) {
                        wanted.addAll(inputs);
                    }
                });
    }

    /** What a branch compares counters with, as with the width of an image. */
    private Stream<Value> limitsIn(Block block) {
        return block.successors().stream()
                .flatMap(next -> Comparisons.onEdge(block, next).stream())
                .flatMap(List::stream)
                .flatMap(fact -> Stream.concat(
                        isCounted(fact.left(), 0) ? Stream.of(fact.right()) : Stream.empty(),
                        isCounted(fact.right(), 0) ? Stream.of(fact.left()) : Stream.empty()));
    }

    private boolean isCounted(Value value, int depth) {
        Instruction definition = Instruction.defining(value);
        return definition != null
                && region.root.defines(value)
                && depth < DEEPEST_SUM
                && (definition.isPhi()
                        ? region.headedBy(definition.block()).isPresent()
                        : definition.operation() instanceof Operation.Simple
                                && definition.operands().stream().anyMatch(operand -> isCounted(operand, depth + 1)));
    }

    /** Adds what the value is computed from within the nest. False if some of that is chosen by the flow of control. */
    private boolean collect(Value value, Set<Value> inputs) {
        Instruction definition = Instruction.defining(value);
        return definition == null
                || !region.root.defines(value)
                || !inputs.add(value)
                || (!definition.isPhi()
                        && definition.operands().stream().allMatch(operand -> collect(operand, inputs)));
    }

    private boolean steersLoop(Block block) {
        return !region.loopOf(block).blocks().containsAll(block.successors())
                || region.decisions.assumedBranches.containsKey(block)
                || Guards.guardsLoop(region, block);
    }

    List<Nest.Hoisted> prologue() {
        return List.copyOf(prologue);
    }

    List<HoistedLoad> loads() {
        return List.copyOf(loads.values());
    }

    /** The same value, defined before the nest. */
    Optional<Value> outside(Value value) {
        Instruction definition = Instruction.defining(value);
        if (definition == null || !region.root.defines(value)) {
            return Optional.of(value);
        }
        Optional<Value> result = known.get(value);
        if (result == null) {
            known.put(value, Optional.empty());
            result = definition.isPhi()
                    ? region.soleIncoming(definition).flatMap(this::outside)
                    : wanted.contains(value) ? hoist(definition) : Optional.empty();
            known.put(value, result);
        }
        return result;
    }

    private Optional<Value> hoist(Instruction original) {
        Operation operation = original.operation();
        boolean load = operation instanceof Operation.Load;
        boolean harmless = Speculation.isHarmless(
                operation, original.operands().stream().skip(1).findFirst());
        boolean movableIfReached = load
                || operation instanceof Operation.Simple
                || region.calls.hoistable().contains(original);
        if (!(harmless || (movableIfReached && !region.calls.touchMemory()))
                || region.decisions.pinned.contains(original)) {
            return Optional.empty();
        }
        List<Value> operands = new ArrayList<>();
        for (Value operand : original.operands()) {
            Optional<Value> moved = outside(operand);
            if (moved.isEmpty()) {
                return Optional.empty();
            }
            operands.add(moved.get());
        }
        Key key = new Key(operation, original.value().type(), operands);
        if (load && original.value().type().equals(Type.PTR) && !copies.containsKey(key)) {
            justLoaded(key).ifPresent(earlier -> copies.put(key, earlier));
        }
        if (!copies.containsKey(key)) {
            Optional<List<Condition.Sign>> when = harmless ? Optional.of(List.of()) : reach.apply(original.block());
            if (when.isEmpty()) {
                return Optional.empty();
            }
            copies.computeIfAbsent(key, unused -> emit(original, operands, when.get()));
        }
        Instruction copy = Objects.requireNonNull(copies.get(key));
        if (load) {
            loads.computeIfAbsent(copy, unused -> new HoistedLoad(copy, new ArrayList<>()))
                    .originals()
                    .add(original);
        }
        return Optional.of(copy.value());
    }

    /** LLVM hoists only some of a loop's equal loads. */
    private Optional<Instruction> justLoaded(Key key) {
        return loadsJustBefore(region).stream()
                .filter(it -> key.equals(new Key(it.operation(), it.value().type(), it.operands())))
                .findFirst();
    }

    /** The loads on the straight way to the nest, after the last write, from the last one backwards. */
    static List<Instruction> loadsJustBefore(Region region) {
        FlowGraph graph = FlowGraph.of(region.function);
        List<Instruction> loads = new ArrayList<>();
        for (List<Block> way = List.of(region.preheader(region.root));
                way.size() == 1;
                way = graph.predecessors(way.get(0))) {
            List<Instruction> all = way.get(0).instructions();
            for (int i = all.size() - 1; i >= 0; i--) {
                Instruction it = all.get(i);
                if (it.operation() instanceof Operation.Store
                        || Transfers.isTransfer(it)
                        || Statements.isOpaque(region.function, it)) {
                    return loads;
                } else if (it.operation() instanceof Operation.Load) {
                    loads.add(it);
                }
            }
        }
        return loads;
    }

    private Instruction emit(Instruction original, List<Value> operands, List<Condition.Sign> when) {
        Instruction copy = new Instruction(original.value().twin(), original.operation(), operands, List.of());
        copy.setAttachments(original.attachments().only("dbg", "tbaa"));
        outside.add(copy);
        prologue.add(new Nest.Hoisted(when, copy));
        return copy;
    }
}
