package dev.loopwright.transform;

import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.analysis.flow.DeadStatements;
import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Keeps in a scalar what an iteration would load again after it has loaded or stored it. Every store stays.
 *
 * <pre>
 *   a[i] = f(i); b[i] = g(a[i]);   =&gt;   a[i] = kept = f(i); b[i] = g(kept);
 * </pre>
 */
public final class Forward {
    private Forward() {}

    /** The caller adopts the dependences' assumptions. */
    public static Node.Loop withinIterations(Node.Loop loop, Dependences dependences, Place place) {
        Origin origin = loop.origin().placeOnly();
        Map<Access, Scalar> known = new HashMap<>();
        List<Node> body = new ArrayList<>();
        for (Node node : loop.body()) {
            Trees.all(List.of(node), Node.Store.class)
                    .forEach(store -> known.keySet().removeIf(cell -> mayChange(store, cell, dependences)));
            if (node instanceof Node.Load load && known.containsKey(cellOf(load))) {
                body.add(new Node.Copy(load.target(), Objects.requireNonNull(known.get(cellOf(load))), origin));
                continue;
            }
            body.add(node);
            if (node instanceof Node.Memory memory && memory.access().isAffine()) {
                Scalar kept = new Scalar("kept", memory.access().type());
                known.put(cellOf(memory), kept);
                body.add(new Node.Copy(
                        kept,
                        node instanceof Node.Store store
                                ? store.value()
                                : node.assigned().orElseThrow(),
                        origin));
            }
        }
        Set<Scalar> live = Liveness.carriedBy(loop);
        live.addAll(place.liveAfter());
        return loop.withBody(DeadStatements.remove(body, live));
    }

    /** Whatever its alignment is said to be. */
    private static Access cellOf(Node.Memory memory) {
        Access access = memory.access();
        return new Access(access.base(), access.offset(), access.type(), access.size(), 1);
    }

    private static boolean mayChange(Node.Store store, Access cell, Dependences dependences) {
        return cellOf(store).equals(cell)
                || dependences.all().stream()
                        .anyMatch(each -> !each.isOutermost()
                                && each.source().equals(store)
                                && cellOf(each.sink()).equals(cell));
    }
}
