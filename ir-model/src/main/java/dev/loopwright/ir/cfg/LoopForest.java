package dev.loopwright.ir.cfg;

import dev.loopwright.ir.Block;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The natural loops of a flow graph. A cycle with several entries is no loop. */
public final class LoopForest {
    private final Map<Block, NaturalLoop> innermost = new HashMap<>();
    private final List<NaturalLoop> all = new ArrayList<>();

    public LoopForest(FlowGraph graph) {
        List<Block> order = graph.order();
        for (int i = order.size() - 1; i >= 0; i--) {
            discover(graph, order.get(i));
        }
        Collections.reverse(all);
        for (NaturalLoop loop : all) {
            if (loop.parent != null) {
                loop.parent.children.add(loop);
            }
        }
        for (Block block : order) {
            for (NaturalLoop loop = innermost.get(block); loop != null; loop = loop.parent) {
                loop.blocks.add(block);
            }
        }
    }

    /** Walks back from the latches. Inner loops are known already, and are stepped over as wholes. */
    private void discover(FlowGraph graph, Block header) {
        Deque<Block> pending = new ArrayDeque<>(graph.predecessors(header).stream()
                .filter(from -> graph.dominates(header, from))
                .toList());
        if (pending.isEmpty()) {
            return;
        }
        NaturalLoop loop = new NaturalLoop(graph, header);
        all.add(loop);
        innermost.put(header, loop);
        while (!pending.isEmpty()) {
            Block block = pending.pop();
            NaturalLoop owner = innermost.putIfAbsent(block, loop);
            if (owner == null) {
                pending.addAll(graph.predecessors(block));
                continue;
            }
            while (owner.parent != null) {
                owner = owner.parent;
            }
            if (!owner.equals(loop)) {
                owner.parent = loop;
                pending.addAll(graph.predecessors(owner.header()));
            }
        }
    }

    /** Outer loops come before the loops inside them. */
    public List<NaturalLoop> all() {
        return Collections.unmodifiableList(all);
    }

    public List<NaturalLoop> roots() {
        return all.stream().filter(loop -> loop.parent == null).toList();
    }

    /** The innermost loop around a block. */
    public @Nullable NaturalLoop loopOf(Block block) {
        return innermost.get(block);
    }
}
