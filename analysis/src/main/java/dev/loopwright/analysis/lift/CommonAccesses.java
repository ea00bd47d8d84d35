package dev.loopwright.analysis.lift;

import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Moves out of a branch on data the accesses that both its arms make, as LLVM does, so that lanes need no mask for them.
 *
 * <pre>
 * if (c) a[i] += x; else a[i] -= y;   =&gt;   t = a[i]; if (c) t += x; else t -= y; a[i] = t;
 * </pre>
 */
final class CommonAccesses {
    private CommonAccesses() {}

    static List<Node> merge(List<Node> nodes) {
        return Trees.rewrite(
                nodes,
                node -> node instanceof Node.If branch
                                && branch.condition() instanceof Condition.Truth
                                && !branch.otherwise().isEmpty()
                                && !Trees.hasLoop(List.of(branch))
                                && Trees.all(List.of(branch), Node.Opaque.class).isEmpty()
                        ? merge(branch)
                        : List.of(node));
    }

    private static List<Node> merge(Node.If branch) {
        for (Node.Load load : firstLoads(branch.then())) {
            Optional<Node.Load> twin = firstLoads(branch.otherwise()).stream()
                    .filter(other -> areTwins(load, other, branch))
                    .findFirst();
            if (twin.isPresent()) {
                Scalar value = load.target().twin();
                Node.If rest = replacing(
                        branch,
                        List.of(load, twin.get()),
                        each -> new Node.Copy(
                                each.assigned().orElseThrow(),
                                value,
                                each.origin().placeOnly()));
                return Trees.concat(List.of(new Node.Load(value, load.access(), load.origin())), merge(rest));
            }
        }
        List<Node.Memory> last =
                branch.bodies().stream().flatMap(arm -> lastStore(arm).stream()).toList();
        if (last.size() < 2 || !areTwins(last.get(0), last.get(1), branch)) {
            return List.of(branch);
        }
        Scalar value = new Scalar("stored", last.get(0).access().type());
        Node.If rest = replacing(
                branch,
                last,
                each -> new Node.Copy(
                        value, ((Node.Store) each).value(), each.origin().placeOnly()));
        return Trees.concat(
                merge(rest),
                List.of(new Node.Store(last.get(0).access(), value, last.get(0).origin())));
    }

    private static List<Node.Load> firstLoads(List<Node> arm) {
        return arm.stream()
                .takeWhile(node -> Trees.all(List.of(node), Node.Store.class).isEmpty())
                .filter(Node.Load.class::isInstance)
                .map(Node.Load.class::cast)
                .toList();
    }

    private static Optional<Node.Memory> lastStore(List<Node> arm) {
        return arm.stream()
                .filter(node -> !Trees.all(List.of(node), Node.Memory.class).isEmpty())
                .reduce((earlier, later) -> later)
                .filter(Node.Store.class::isInstance)
                .map(Node.Memory.class::cast);
    }

    private static boolean areTwins(Node.Memory first, Node.Memory second, Node.If branch) {
        return first.access().equals(second.access())
                && first.origin()
                        .attachments()
                        .without("dbg")
                        .equals(second.origin().attachments().without("dbg"))
                && Collections.disjoint(
                        Trees.scalarsIn(List.of(first.access().pointer())), Trees.assigned(List.of(branch)));
    }

    private static Node.If replacing(Node.If branch, List<? extends Node> twins, UnaryOperator<Node> replacement) {
        return branch.withBodies(branch.bodies().stream()
                .map(arm -> arm.stream()
                        .map(node -> twins.stream().anyMatch(twin -> Trees.same(twin, node))
                                ? replacement.apply(node)
                                : node)
                        .toList())
                .toList());
    }
}
