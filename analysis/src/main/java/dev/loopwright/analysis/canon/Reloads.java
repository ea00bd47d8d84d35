package dev.loopwright.analysis.canon;

import dev.loopwright.ir.Block;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.cfg.FlowGraph;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns a phi back into the load that it stands for. Where a loop might overwrite a size in memory, LLVM reloads the
 * size after the stores and passes it around through phis, which hides that it is always the same size.
 */
final class Reloads {
    private static final int MOST_STEPS = 2000;

    private final FlowGraph graph;
    private final Set<List<Object>> visited = new HashSet<>();
    private @Nullable Instruction load;
    private @Nullable Instruction cast;
    private int steps;

    private Reloads(FlowGraph graph) {
        this.graph = graph;
    }

    static boolean restore(Function function) {
        FlowGraph graph = FlowGraph.of(function);
        Map<Instruction, Reloads> found = new LinkedHashMap<>();
        for (Block block : graph.order()) {
            for (Instruction phi : block.phis()) {
                Reloads search = new Reloads(graph);
                if (phi.operands().size() > 1
                        && !(phi.value().type() instanceof Type.Floating)
                        && search.isCurrent(phi, phi.value().type())) {
                    found.put(phi, search);
                }
            }
        }
        Map<Local, Value> replacements = new HashMap<>();
        found.forEach((phi, search) -> search.reload(phi).ifPresent(value -> replacements.put(phi.value(), value)));
        function.blocks().forEach(block -> block.removeIf(each -> replacements.containsKey(each.result())));
        function.replaceUses(replacements);
        return !replacements.isEmpty();
    }

    private Optional<Value> reload(Instruction phi) {
        Instruction model = load;
        Instruction widening = cast;
        if (model == null
                || (widening == null) != model.value().type().equals(phi.value().type())) {
            return Optional.empty();
        }
        Block block = phi.block();
        Instruction again = new Instruction(
                new Local(phi.value().name(), model.value().type()), model.operation(), model.operands(), List.of());
        again.setAttachments(model.attachments().only("dbg", "tbaa"));
        again.setPosition(model.line(), model.column());
        int position = block.phis().size();
        block.add(position, again);
        if (widening == null) {
            return Optional.of(again.value());
        }
        Instruction widened = new Instruction(
                new Local(phi.value().name(), phi.value().type()),
                widening.operation().withoutPoison(),
                List.of(again.value()),
                List.of());
        block.add(position + 1, widened);
        return Optional.of(widened.value());
    }

    /** Whether the phi is, on every way into its block, what the one address holds. */
    private boolean isCurrent(Instruction phi, Type wanted) {
        return IntStream.range(0, phi.operands().size())
                .allMatch(i -> isCurrentAtEnd(phi.operand(i), phi.blocks().get(i), wanted));
    }

    private boolean isCurrentAtEnd(Value value, Block block, Type wanted) {
        Instruction definition = Instruction.defining(value);
        if (definition == null || ++steps > MOST_STEPS) {
            return false;
        } else if (!visited.add(List.of(value, block))) {
            return true;
        } else if (definition.operation().is(Opcode.SEXT)
                || definition.operation().is(Opcode.ZEXT)) {
            cast = Objects.requireNonNullElse(cast, definition);
            return value.type().equals(wanted)
                    && cast.operation()
                            .withoutPoison()
                            .equals(definition.operation().withoutPoison())
                    && isCurrentAtEnd(definition.operand(0), block, wanted);
        } else if (!definition.isPhi() && !(definition.operation() instanceof Operation.Load)) {
            return false;
        }
        List<Instruction> instructions = block.instructions();
        for (int i = instructions.size() - 1; i >= 0; i--) {
            Instruction passed = instructions.get(i);
            if (passed.equals(definition)) {
                return definition.isPhi() ? isCurrent(definition, wanted) : isTheLoad(definition);
            } else if (++steps > MOST_STEPS || Redundancy.mayWrite(passed)) {
                return false;
            }
        }
        return graph.predecessors(block).stream().allMatch(before -> isCurrentAtEnd(value, before, wanted));
    }

    /** The address must be the same each time round, so it is computed outside of all loops. */
    private boolean isTheLoad(Instruction other) {
        load = Objects.requireNonNullElse(load, other);
        Instruction address = Instruction.defining(other.operand(0));
        return load.operands().equals(other.operands())
                && load.value().type().equals(other.value().type())
                && load.operation().equals(other.operation())
                && (address == null || !isOnACycle(address.block()));
    }

    private boolean isOnACycle(Block block) {
        Set<Block> seen = new HashSet<>();
        Deque<Block> waiting = new ArrayDeque<>(graph.predecessors(block));
        while (!waiting.isEmpty() && !seen.contains(block) && ++steps <= MOST_STEPS) {
            Block next = waiting.remove();
            if (seen.add(next)) {
                waiting.addAll(graph.predecessors(next));
            }
        }
        return seen.contains(block) || steps > MOST_STEPS;
    }
}
