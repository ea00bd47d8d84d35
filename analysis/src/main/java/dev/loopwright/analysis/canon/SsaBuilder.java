package dev.loopwright.analysis.canon;

import dev.loopwright.ir.Block;
import dev.loopwright.ir.Flags;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.cfg.FlowGraph;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the value that a variable with several definitions has at a block, and adds the phis that this needs. */
final class SsaBuilder {
    private final FlowGraph graph;
    private final Map<Block, Set<Block>> frontiers = new HashMap<>();

    SsaBuilder(FlowGraph graph) {
        this.graph = graph;
        for (Block join : graph.order()) {
            for (Block predecessor : graph.predecessors(join)) {
                for (Block runner = predecessor;
                        !runner.equals(graph.dominator(join));
                        runner = graph.dominator(runner)) {
                    frontiers.computeIfAbsent(runner, block -> new HashSet<>()).add(join);
                }
            }
        }
    }

    /** The block at whose end, or in which, an operand is read. */
    static Block placeOfUse(Instruction user, int operand) {
        return user.isPhi() ? user.blocks().get(operand) : user.block();
    }

    /**
     * @param model has the name and the type of the variable
     * @param definitions the value at the end of each block that assigns the variable
     */
    Variable variable(Local model, Map<Block, Value> definitions) {
        return new Variable(model, definitions);
    }

    final class Variable {
        private final Local model;
        private final Map<Block, Value> definitions;
        private final Set<Block> joins = new HashSet<>();
        private final Map<Block, Value> atStart = new HashMap<>();
        private final Deque<Instruction> unfilled = new ArrayDeque<>();

        private Variable(Local model, Map<Block, Value> definitions) {
            this.model = model;
            this.definitions = definitions;
            Deque<Block> pending = new ArrayDeque<>(definitions.keySet());
            while (!pending.isEmpty()) {
                frontiers.getOrDefault(pending.pop(), Set.of()).stream()
                        .filter(joins::add)
                        .forEach(pending::push);
            }
        }

        Value atEnd(Block block) {
            Value defined = definitions.get(block);
            return defined == null ? atStart(block) : defined;
        }

        Value atStart(Block block) {
            Value value = find(block);
            while (!unfilled.isEmpty()) {
                Instruction phi = unfilled.pop();
                for (Block from : graph.predecessors(phi.block())) {
                    Value incoming = definitions.containsKey(from) ? definitions.get(from) : find(from);
                    from.successors().stream()
                            .filter(phi.block()::equals)
                            .forEach(edge -> phi.addIncoming(incoming, from));
                }
            }
            return value;
        }

        private Value find(Block start) {
            List<Block> passed = new ArrayList<>();
            Block block = start;
            Value value = atStart.get(block);
            while (value == null) {
                passed.add(block);
                if (joins.contains(block)) {
                    Instruction phi =
                            new Instruction(model.twin(), new Operation.Phi(Flags.NONE), List.of(), List.of());
                    block.add(0, phi);
                    unfilled.add(phi);
                    value = phi.value();
                } else if (graph.position(block) == 0) {
                    value = new Value.Literal(model.type(), "undef");
                } else {
                    block = graph.dominator(block);
                    value = definitions.getOrDefault(block, atStart.get(block));
                }
            }
            for (Block each : passed) {
                atStart.put(each, value);
            }
            return value;
        }
    }
}
