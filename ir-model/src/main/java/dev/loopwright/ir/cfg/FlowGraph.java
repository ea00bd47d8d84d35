package dev.loopwright.ir.cfg;

import dev.loopwright.ir.Block;
import dev.loopwright.ir.Function;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The blocks that an entry reaches, and their dominators (Cooper, Harvey and Kennedy, "A Simple, Fast Dominance
 * Algorithm"). A block that is not reached dominates nothing, and nothing dominates it. Edits are not followed.
 */
public final class FlowGraph {
    private static final class Vertex {
        final Block block;
        final List<Block> successors;
        final List<Block> predecessors = new ArrayList<>();
        final List<Block> children = new ArrayList<>();

        @Nullable
        Vertex dominator;

        int visited;
        int order;
        int first;
        int size = 1;

        Vertex(Block block, List<Block> successors) {
            this.block = block;
            this.successors = successors.stream().distinct().toList();
        }
    }

    private final Map<Block, Vertex> vertices = new HashMap<>();
    private final List<Block> order = new ArrayList<>();

    /** @param successors the edges that count, which may be fewer than the terminators have */
    public FlowGraph(Block entry, java.util.function.Function<Block, List<Block>> successors) {
        Deque<Vertex> path = new ArrayDeque<>(List.of(new Vertex(entry, successors.apply(entry))));
        vertices.put(entry, path.getFirst());
        while (!path.isEmpty()) {
            Vertex top = path.getFirst();
            if (top.visited == top.successors.size()) {
                order.add(path.pop().block);
                continue;
            }
            // Last successor first, so that the reversed order lists them as the branch does.
            Block next = top.successors.get(top.successors.size() - ++top.visited);
            if (!vertices.containsKey(next)) {
                path.push(new Vertex(next, successors.apply(next)));
                vertices.put(next, path.getFirst());
            }
        }
        Collections.reverse(order);
        for (int i = 0; i < order.size(); i++) {
            Vertex vertex = vertex(order.get(i));
            vertex.order = i;
            vertex.successors.forEach(
                    successor -> vertex(successor).predecessors.add(vertex.block));
        }
        findDominators();
        numberTree();
    }

    public static FlowGraph of(Function function) {
        return new FlowGraph(function.entry(), Block::successors);
    }

    private Vertex vertex(Block block) {
        return Objects.requireNonNull(vertices.get(block));
    }

    private void findDominators() {
        vertex(order.get(0)).dominator = vertex(order.get(0));
        boolean changed = true;
        while (changed) {
            changed = false;
            for (Block block : order.subList(1, order.size())) {
                Vertex vertex = vertex(block);
                Vertex common = vertex.predecessors.stream()
                        .map(this::vertex)
                        .filter(each -> each.dominator != null)
                        .reduce(FlowGraph::common)
                        .orElseThrow();
                changed |= !common.equals(vertex.dominator);
                vertex.dominator = common;
            }
        }
    }

    private static Vertex common(Vertex first, Vertex second) {
        Vertex left = first;
        Vertex right = second;
        while (left.order != right.order) {
            if (left.order > right.order) {
                left = Objects.requireNonNull(left.dominator);
            } else {
                right = Objects.requireNonNull(right.dominator);
            }
        }
        return left;
    }

    /** Gives each subtree of the dominator tree a range of numbers, so that a query is two comparisons. */
    private void numberTree() {
        for (int i = order.size() - 1; i > 0; i--) {
            vertex(dominator(order.get(i))).size += vertex(order.get(i)).size;
        }
        order.subList(1, order.size())
                .forEach(block -> vertex(dominator(block)).children.add(block));
        for (Block block : order) {
            int next = vertex(block).first + 1;
            for (Block child : children(block)) {
                vertex(child).first = next;
                next += vertex(child).size;
            }
        }
    }

    /** Reverse postorder: a block comes after its dominators, and after its predecessors except along back edges. */
    public List<Block> order() {
        return order;
    }

    public int position(Block block) {
        return vertex(block).order;
    }

    public boolean contains(Block block) {
        return vertices.containsKey(block);
    }

    /** Each once. */
    public List<Block> successors(Block block) {
        return vertex(block).successors;
    }

    /** Each once. */
    public List<Block> predecessors(Block block) {
        return vertex(block).predecessors;
    }

    /** The immediate dominator; the entry is its own. */
    public Block dominator(Block block) {
        return Objects.requireNonNull(vertex(block).dominator).block;
    }

    /** The blocks that this one dominates immediately, in reverse postorder. */
    public List<Block> children(Block block) {
        return vertex(block).children;
    }

    public boolean dominates(Block above, Block below) {
        Vertex upper = vertices.get(above);
        Vertex lower = vertices.get(below);
        return upper != null && lower != null && upper.first <= lower.first && lower.first < upper.first + upper.size;
    }
}
