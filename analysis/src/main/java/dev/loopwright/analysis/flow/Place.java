package dev.loopwright.analysis.flow;

import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.PublicApi;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * Where a node, or a list of nodes, stands in its nest.
 *
 * @param facts what holds when it starts
 * @param liveAfter the scalars that may be read after it
 */
@PublicApi
public record Place(Nest nest, Facts facts, Set<Scalar> liveAfter) {
    /** The place of the nest's body. */
    public static Place top(Nest nest) {
        return new Place(
                nest, Facts.of(nest), new LinkedHashSet<>(nest.setting().results()));
    }

    /** The place of each node of the list that stands here. */
    public List<Place> ofEach(List<? extends Node> nodes) {
        Deque<Place> places = new ArrayDeque<>();
        Set<Scalar> live = liveAfter;
        for (int i = nodes.size() - 1; i >= 0; i--) {
            places.addFirst(new Place(nest, facts, live));
            live = i == 0 ? live : Liveness.of(List.of(nodes.get(i))).before(live);
        }
        return List.copyOf(places);
    }

    /** The place of one body of the node that stands here. */
    public Place inside(Node node, int body) {
        Set<Scalar> live = new LinkedHashSet<>(liveAfter);
        if (node instanceof Node.Loop || node instanceof Node.Repeat) {
            live.addAll(Liveness.of(node.bodies().get(0)).exposed());
        }
        if (node instanceof Node.Repeat) {
            live.addAll(Trees.scalarsIn(node.operands()));
        }
        return new Place(nest, facts.inside(node, body), live);
    }

    /** Whether no scalar passes from one iteration of the loop that stands here to another, or out of it. */
    public boolean keepsScalarsInside(Node.Loop loop) {
        return Liveness.carriedBy(loop).isEmpty() && Collections.disjoint(Trees.assigned(loop.body()), liveAfter);
    }

    public Place assuming(Collection<Assumption> assumptions) {
        return new Place(nest, facts.assuming(assumptions), liveAfter);
    }

    /**
     * Replaces each outermost counted loop of the list that stands here. To go deeper, the rewrite calls {@link
     * #mapInnerLoops}. Returns the same list if nothing changed.
     */
    public List<Node> mapLoops(List<Node> nodes, BiFunction<Node.Loop, Place, List<Node>> rewrite) {
        if (!Trees.hasLoop(nodes)) {
            return nodes;
        }
        List<Place> places = ofEach(nodes);
        List<Node> rewritten = new ArrayList<>();
        for (int i = 0; i < nodes.size(); i++) {
            Node node = nodes.get(i);
            rewritten.addAll(
                    node instanceof Node.Loop loop
                            ? rewrite.apply(loop, places.get(i))
                            : List.of(places.get(i).mapInnerLoops(node, rewrite)));
        }
        return Trees.same(rewritten, nodes) ? nodes : List.copyOf(rewritten);
    }

    /** Applies {@link #mapLoops} to the bodies of the node that stands here. Returns the same node if nothing changed. */
    public Node mapInnerLoops(Node node, BiFunction<Node.Loop, Place, List<Node>> rewrite) {
        List<List<Node>> bodies = new ArrayList<>();
        boolean changed = false;
        for (List<Node> body : node.bodies()) {
            List<Node> rewritten = inside(node, bodies.size()).mapLoops(body, rewrite);
            changed |= !Trees.same(rewritten, body);
            bodies.add(rewritten);
        }

        return changed ? node.withBodies(bodies) : node;
    }
}
