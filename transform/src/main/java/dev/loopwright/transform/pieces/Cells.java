package dev.loopwright.transform.pieces;

import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Statements that update some cells of memory, with a scalar in the place of each.
 *
 * @param stores what puts each scalar back
 */
public record Cells(List<Node> body, List<Node.Store> stores) {
    /** Empty unless each store always runs, and goes to a cell that is also read. */
    public static Optional<Cells> of(List<Node> nodes) {
        List<Node.Store> all = Trees.all(nodes, Node.Store.class);
        List<Access> read = Trees.all(nodes, Node.Load.class).stream()
                .map(Node.Load::access)
                .toList();
        if (all.isEmpty()
                || Trees.hasLoop(nodes)
                || !all.stream()
                        .allMatch(store ->
                                nodes.contains(store) && store.access().isAffine() && read.contains(store.access()))) {
            return Optional.empty();
        }
        Map<Access, Node.Store> cells = new LinkedHashMap<>();
        all.forEach(store -> cells.computeIfAbsent(
                store.access(), cell -> new Node.Store(cell, new Scalar("sum", cell.type()), store.origin())));
        List<Node> body = Trees.rewrite(nodes, node -> {
            Node.Store cell = node instanceof Node.Memory memory ? cells.get(memory.access()) : null;
            return List.of(
                    cell == null
                            ? node
                            : node instanceof Node.Store store
                                    ? new Node.Copy(
                                            (Scalar) cell.value(),
                                            store.value(),
                                            node.origin().placeOnly())
                                    : new Node.Copy(
                                            node.assigned().orElseThrow(),
                                            cell.value(),
                                            node.origin().placeOnly()));
        });
        return Optional.of(new Cells(body, List.copyOf(cells.values())));
    }

    public List<Access> accesses() {
        return stores.stream().map(Node.Store::access).toList();
    }

    public List<Scalar> scalars() {
        return stores.stream().map(store -> (Scalar) store.value()).toList();
    }

    public List<Node> loads() {
        return stores.stream()
                .<Node>map(store -> new Node.Load(
                        (Scalar) store.value(), store.access(), store.origin().anew()))
                .toList();
    }
}
