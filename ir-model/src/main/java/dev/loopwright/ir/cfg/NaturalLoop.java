package dev.loopwright.ir.cfg;

import dev.loopwright.ir.Block;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A header, and the blocks that lead back to it without leaving what it dominates. */
public final class NaturalLoop {
    private final FlowGraph graph;
    private final Block header;
    final Set<Block> blocks = new LinkedHashSet<>();
    final List<NaturalLoop> children = new ArrayList<>();

    @Nullable
    NaturalLoop parent;

    NaturalLoop(FlowGraph graph, Block header) {
        this.graph = graph;
        this.header = header;
    }

    public Block header() {
        return header;
    }

    /** In reverse postorder, with those of inner loops. */
    public Set<Block> blocks() {
        return Collections.unmodifiableSet(blocks);
    }

    public boolean contains(Block block) {
        return blocks.contains(block);
    }

    public boolean defines(Value value) {
        Instruction definition = Instruction.defining(value);
        return definition != null && contains(definition.block());
    }

    public @Nullable NaturalLoop parent() {
        return parent;
    }

    public List<NaturalLoop> children() {
        return Collections.unmodifiableList(children);
    }

    /** This loop and all inside it, outer ones first. */
    public List<NaturalLoop> withDescendants() {
        List<NaturalLoop> all = new ArrayList<>(List.of(this));
        for (int i = 0; i < all.size(); i++) {
            all.addAll(all.get(i).children);
        }
        return all;
    }

    public List<Instruction> instructions() {
        return blocks.stream().flatMap(block -> block.instructions().stream()).toList();
    }

    public List<Block> latches() {
        return graph.predecessors(header).stream().filter(this::contains).toList();
    }

    public List<Block> entries() {
        return graph.predecessors(header).stream()
                .filter(block -> !contains(block))
                .toList();
    }

    /** The blocks of the loop that may leave it. */
    public List<Block> exiting() {
        return blocks.stream()
                .filter(block -> !blocks.containsAll(graph.successors(block)))
                .toList();
    }

    /** The blocks outside that the loop leads to. */
    public List<Block> exits() {
        return blocks.stream()
                .flatMap(block -> graph.successors(block).stream())
                .filter(block -> !contains(block))
                .distinct()
                .toList();
    }
}
