package dev.loopwright.pass.tile;

import dev.loopwright.analysis.Analyses;
import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Moves loops whose iterations are independent, to bring a nest into the shape that is tiled, whatever order it was
 * written in or an earlier pass gave it.
 */
final class Reshaping {
    private final Analyses analyses;
    private final List<Assumption> assumptions = new ArrayList<>();

    Reshaping(Analyses analyses) {
        this.analyses = analyses;
    }

    /** What the moves so far rely on. */
    List<Assumption> assumptions() {
        return assumptions;
    }

    /** Exchanges a loop with the only statement in it, if that is a loop and either of them is independent. */
    Optional<Node.Loop> swap(Node.Loop outer, Place place) {
        if (outer.body().size() != 1
                || !(outer.body().get(0) instanceof Node.Loop inner)
                || Strides.dependsOn(inner, outer)
                || !inner.hints().invitesRestructuring()) {
            return Optional.empty();
        }
        Node.Loop swapped = unpromised(inner).withBody(List.of(unpromised(outer).withBody(inner.body())));
        return isIndependent(outer, place) || isIndependent(swapped, place) ? Optional.of(swapped) : Optional.empty();
    }

    /**
     * One loop around all the statements, in place of those among them that store side by side over the same range.
     * That fuses neighbours, and moves the loops that stood around them inside.
     */
    Optional<Node.Loop> gatherLanes(List<Node> nodes, Place place) {
        for (Node.Loop lanes : Trees.all(nodes, Node.Loop.class)) {
            List<Node> body = new ArrayList<>();
            if (storesSideBySide(lanes)
                    && strip(nodes, place, lanes, body)
                    && Collections.disjoint(Trees.scalarsIn(lanes.operands()), Trees.assigned(nodes))) {
                Node.Loop gathered =
                        nodes.equals(List.of(lanes)) ? lanes : unpromised(lanes).withBody(body);
                return Optional.of(gathered).filter(loop -> isIndependent(loop, place));
            }
        }
        return Optional.empty();
    }

    private static boolean strip(List<Node> nodes, Place place, Node.Loop lanes, List<Node> into) {
        List<Place> places = place.ofEach(nodes);
        for (int i = 0; i < nodes.size(); i++) {
            Node node = nodes.get(i);
            if (node instanceof Node.Loop loop
                    && loop.lower().equals(lanes.lower())
                    && loop.upper().equals(lanes.upper())
                    && (storesSideBySide(loop) || spreadsARow(loop))) {
                if (!keepsScalarsInside(loop, places.get(i))) {
                    return false;
                }
                into.addAll(
                        Trees.substitute(loop.body(), Substitution.of(loop.counter(), Polynomial.of(lanes.counter()))));
            } else if (node instanceof Node.If || (node instanceof Node.Loop loop && !Strides.dependsOn(lanes, loop))) {
                List<List<Node>> bodies = new ArrayList<>();
                for (List<Node> body : node.bodies()) {
                    bodies.add(new ArrayList<>());
                    if (!strip(
                            body,
                            places.get(i).inside(node, bodies.size() - 1),
                            lanes,
                            bodies.get(bodies.size() - 1))) {
                        return false;
                    }
                }
                Node stripped = node.withBodies(bodies);
                into.add(stripped instanceof Node.Loop loop ? unpromised(loop) : stripped);
            } else if (node instanceof Node.Load || node instanceof Node.Compute || node instanceof Node.Copy) {
                into.add(node);
            } else {
                return false;
            }
        }
        return true;
    }

    private static boolean storesSideBySide(Node.Loop loop) {
        return loop.hints().invitesRestructuring()
                && !loop.hints().has(LoopHints.Mark.VECTORIZE_FORBIDDEN)
                && Trees.all(loop.body(), Node.Store.class).stream()
                        .anyMatch(store -> store.access().isConsecutiveIn(loop));
    }

    static boolean keepsScalarsInside(Node.Loop loop, Place place) {
        Set<Scalar> assigned = Trees.assigned(loop.body());
        return Liveness.carriedBy(loop).isEmpty() && Collections.disjoint(assigned, place.liveAfter());
    }

    boolean isIndependent(Node.Loop loop, Place place) {
        Optional<Dependences> independent = keepsScalarsInside(loop, place)
                ? analyses.dependences(loop, place)
                        .granted()
                        .filter(found -> found.carried().isEmpty())
                : Optional.empty();
        independent.ifPresent(found -> assumptions.addAll(found.assumptions()));
        return independent.isPresent();
    }

    private static Node.Loop unpromised(Node.Loop loop) {
        return loop.withHints(loop.hints().without(LoopHints.Mark.PARALLEL));
    }

    /** A loop that writes a row's results elsewhere, such as into a column, can join the lanes that compute them. */
    private static boolean spreadsARow(Node.Loop loop) {
        return loop.hints().invitesRestructuring()
                && !Trees.hasLoop(loop.body())
                && Trees.all(loop.body(), Node.Store.class).stream()
                        .anyMatch(store -> store.access().offset().mentions(loop.counter()));
    }
}
