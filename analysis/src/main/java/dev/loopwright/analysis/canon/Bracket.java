package dev.loopwright.analysis.canon;

import static java.util.Objects.requireNonNull;

import dev.loopwright.ir.Block;
import dev.loopwright.ir.Comparison;
import dev.loopwright.ir.Flag;
import dev.loopwright.ir.Flags;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.cfg.FlowGraph;
import dev.loopwright.ir.cfg.LoopForest;
import dev.loopwright.ir.cfg.NaturalLoop;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** A loop that runs once, around neighbouring loops and what lies between them. It lets them be lifted as one nest. */
public record Bracket(Block header, Block latch) {
    /**
     * Empty if anything else loops on the way from the first to the last.
     *
     * @param headers of the loops, in the order in which they run
     * @param exit that of the last one
     */
    public static Optional<Bracket> around(Function function, List<Block> headers, Block exit) {
        FlowGraph graph = FlowGraph.of(function);
        LoopForest forest = new LoopForest(graph);
        List<NaturalLoop> loops = headers.stream()
                .map(header -> requireNonNull(forest.loopOf(header)))
                .toList();
        return between(graph, forest, loops, exit).map(way -> insert(function, way.first, way.last));
    }

    /** The blocks from the one that decides whether some loops run to the exit of the last. */
    public record Way(Block first, Block last, Set<Block> blocks) {}

    public static Optional<Way> between(FlowGraph graph, LoopForest forest, List<NaturalLoop> loops, Block last) {
        NaturalLoop end = loops.get(loops.size() - 1);

        Block first = loops.get(0).entries().get(0);
        while (!graph.dominates(first, last)) {
            first = graph.dominator(first);
        }
        Set<Block> blocks = new HashSet<>(List.of(first));
        Deque<Block> pending = new ArrayDeque<>(List.of(last));
        while (!pending.isEmpty()) {
            Block block = pending.pop();
            pending.addAll(blocks.add(block) ? graph.predecessors(block) : List.of());
        }
        boolean alone = blocks.stream().allMatch(block -> Edges.isPlainBranch(block.terminator()) || block.equals(last))
                && loops.stream().allMatch(loop -> blocks.contains(loop.header()))
                && blocks.stream()
                        .allMatch(block -> loops.stream().anyMatch(loop -> loop.contains(block))
                                || (Objects.equals(forest.loopOf(block), end.parent())
                                        && (block.equals(last)
                                                || block.successors().stream()
                                                        .allMatch(next ->
                                                                graph.position(next) > graph.position(block)))));
        return alone ? Optional.of(new Way(first, last, blocks)) : Optional.empty();
    }

    private static Bracket insert(Function function, Block first, Block last) {
        Block header = splitOff(function, first, first.instructions().size() - 1, "lw.together");
        Block exit = splitOff(function, last, last.phis().size(), "lw.after");
        Block latch = splitOff(function, last, last.phis().size(), "lw.end");
        Local count = new Local("once", Type.I32);
        Local next = new Local("once", Type.I32);
        Local again = new Local("again", Type.I1);
        header.add(
                0,
                new Instruction(
                        count,
                        new Operation.Phi(Flags.NONE),
                        List.of(Value.of(Type.I32, 0), next),
                        List.of(first, latch)));
        latch.removeLast();
        latch.add(new Instruction(
                next, Operation.of(Opcode.ADD, Flag.NSW), List.of(count, Value.of(Type.I32, 1)), List.of()));
        latch.add(
                new Instruction(again, Operation.of(Comparison.SLT), List.of(next, Value.of(Type.I32, 1)), List.of()));
        latch.add(new Instruction(null, new Operation.Branch(), List.of(again), List.of(header, exit)));
        LoopShapes.normalize(function);
        return new Bracket(header, latch);
    }

    private static Block splitOff(Function function, Block block, int kept, String name) {
        Block rest = new Block(name);
        List.copyOf(block.instructions().subList(kept, block.instructions().size()))
                .forEach(rest::add);
        block.removeIf(each -> each.block().equals(rest));
        Edges.inherit(rest, block);
        block.add(Edges.jump(rest));
        function.blocks().add(function.blocks().indexOf(block) + 1, rest);
        return rest;
    }

    /** Takes the loop away. Its blocks stay, and so do the phis that lead values out of it. */
    public void open() {
        Block exit = latch.successors().get(1);
        latch.removeIf(each -> true);
        latch.add(Edges.jump(exit));
        header.removeIf(Instruction::isPhi);
    }
}
