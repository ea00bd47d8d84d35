package dev.loopwright.analysis.canon;

import dev.loopwright.ir.Block;
import dev.loopwright.ir.Flags;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.cfg.FlowGraph;
import dev.loopwright.ir.cfg.LoopForest;
import dev.loopwright.ir.cfg.NaturalLoop;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Gives each loop a preheader, one latch and exits of its own, and leads the values that leave it through phis. */
final class LoopShapes {
    private final Function function;
    private final Map<Block, List<Block>> insertedBefore = new HashMap<>();

    private LoopShapes(Function function) {
        this.function = function;
    }

    static void normalize(Function function) {
        LoopShapes shapes = new LoopShapes(function);
        shapes.reshape(shapes::shapeEntries);
        shapes.reshape(shapes::shapeExits);
        dropLifetimesInLoops(function);
        boolean changed = true;
        while (changed) {
            changed = closeValues(function);
        }
    }

    private void reshape(Consumer<FlowGraph> step) {
        step.accept(FlowGraph.of(function));
        List<Block> all = new ArrayList<>();
        for (Block block : function.blocks()) {
            all.addAll(insertedBefore.getOrDefault(block, List.of()));
            all.add(block);
        }
        function.blocks().clear();
        function.blocks().addAll(all);
        insertedBefore.clear();
    }

    private Optional<Block> funnel(List<Block> sources, Block target, String suffix) {
        if (!sources.stream().allMatch(source -> Edges.isPlainBranch(source.terminator()))) {
            return Optional.empty();
        }
        Block funnel = Edges.funnel(sources, target, target.name() + suffix);
        insertedBefore.computeIfAbsent(target, block -> new ArrayList<>()).add(funnel);
        return Optional.of(funnel);
    }

    private void shapeEntries(FlowGraph graph) {
        for (NaturalLoop loop : new LoopForest(graph).all()) {
            if (loop.entries().size() > 1 || loop.entries().get(0).successors().size() > 1) {
                funnel(loop.entries(), loop.header(), ".preheader");
            }
            List<Block> latches = loop.latches();
            if (latches.size() > 1) {
                funnel(latches, loop.header(), ".latch")
                        .ifPresent(latch -> latches.forEach(old -> moveLoopId(old.terminator(), latch.terminator())));
            }
        }
    }

    private static void moveLoopId(Instruction from, Instruction to) {
        from.attachments()
                .get("llvm.loop")
                .ifPresent(id -> to.setAttachments(to.attachments().with("llvm.loop", id)));
        from.setAttachments(from.attachments().without("llvm.loop"));
    }

    /** Edges into one block from different loops each get an exit block. */
    private void shapeExits(FlowGraph graph) {
        LoopForest loops = new LoopForest(graph);
        for (Block block : graph.order()) {
            Map<NaturalLoop, List<Block>> leaving = new LinkedHashMap<>();
            for (Block from : graph.predecessors(block)) {
                NaturalLoop loop = loops.loopOf(from);
                if (loop != null && !loop.contains(block)) {
                    leaving.computeIfAbsent(loop, key -> new ArrayList<>()).add(from);
                }
            }
            leaving.values().stream()
                    .filter(sources ->
                            sources.size() < graph.predecessors(block).size())
                    .forEach(sources -> funnel(sources, block, ".exit"));
        }
    }

    /** New loops carry no markers, and a slot with markers on some paths only would count as dead on the others. */
    private static void dropLifetimesInLoops(Function function) {
        Set<Value> slots = new LoopForest(FlowGraph.of(function))
                .roots().stream()
                        .flatMap(loop -> loop.instructions().stream())
                        .filter(LoopShapes::isLifetime)
                        .map(LoopShapes::slot)
                        .collect(Collectors.toSet());
        function.blocks().forEach(block -> block.removeIf(each -> isLifetime(each) && slots.contains(slot(each))));
    }

    private static boolean isLifetime(Instruction call) {
        return call.operation() instanceof Operation.Call && call.operation().calls("llvm.lifetime");
    }

    private static Value slot(Instruction marker) {
        return marker.operand(marker.operands().size() - 1);
    }

    /** Leads each value out of its innermost loop. */
    private static boolean closeValues(Function function) {
        FlowGraph graph = FlowGraph.of(function);
        LoopForest loops = new LoopForest(graph);
        SsaBuilder ssa = new SsaBuilder(graph);
        Map<Instruction, SsaBuilder.Variable> closed = new HashMap<>();
        for (Instruction user : function.instructions()) {
            for (int i = 0; i < user.operands().size() && !user.isDebug(); i++) {
                Instruction definition = Instruction.defining(user.operand(i));
                NaturalLoop loop = definition == null ? null : loops.loopOf(definition.block());
                Block place = SsaBuilder.placeOfUse(user, i);
                if (loop != null
                        && !loop.contains(place)
                        && isClosable(loop)
                        && !user.operand(i).type().equals(Type.UNKNOWN)) {
                    user.operands()
                            .set(
                                    i,
                                    closed.computeIfAbsent(definition, key -> exitPhis(key, loop, graph, ssa))
                                            .atEnd(place));
                }
            }
        }
        return !closed.isEmpty();
    }

    private static boolean isClosable(NaturalLoop loop) {
        return loop.blocks().stream().allMatch(block -> Edges.isPlainBranch(block.terminator()));
    }

    private static SsaBuilder.Variable exitPhis(
            Instruction definition, NaturalLoop loop, FlowGraph graph, SsaBuilder ssa) {
        Local value = definition.value();
        Map<Block, Value> phis = new HashMap<>();
        for (Block exit : loop.exits()) {
            if (graph.dominates(definition.block(), exit)) {
                Instruction phi = new Instruction(value.twin(), new Operation.Phi(Flags.NONE), List.of(), List.of());
                graph.predecessors(exit)
                        .forEach(from -> from.successors().stream()
                                .filter(exit::equals)
                                .forEach(edge -> phi.addIncoming(value, from)));
                exit.add(0, phi);
                phis.put(exit, phi.value());
            }
        }
        return ssa.variable(value, phis);
    }
}
