package dev.loopwright.analysis;

import dev.loopwright.analysis.cost.LlvmHazards;
import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import java.util.List;
import java.util.Set;

/** Tells LLVM's vectorizer what we proved about each innermost loop, and what it must not do. */
final class BackendHints {
    private BackendHints() {}

    static Nest add(Nest nest, Analyses analyses) {
        return nest.withBody(Place.top(nest).mapLoops(nest.body(), (loop, place) -> mark(loop, place, analyses)));
    }

    private static List<Node> mark(Node.Loop loop, Place place, Analyses analyses) {
        Node.Loop marked = (Node.Loop) place.mapInnerLoops(loop, (inner, within) -> mark(inner, within, analyses));
        LoopHints hints = loop.hints();
        if (LlvmHazards.threaten(loop, () -> analyses.dependences(loop, place).granted())) {
            hints = hints.with(LoopHints.ForLlvm.KEEP_SCALAR);
        } else if (!Trees.hasLoop(loop.body()) && analyses.costs().isBetterScalar(loop, place)) {
            // Once it knows that it may, LLVM gathers and scatters even where that is slower.
            hints = hints.has(LoopHints.Role.SMALL) || hints.has(LoopHints.Pragma.VECTORIZE_FORCED)
                    ? hints
                    : hints.with(LoopHints.ForLlvm.KEEP_SCALAR);
        } else if (!Trees.hasLoop(loop.body())
                && analyses.dependences(loop, place)
                        .granted()
                        .filter(found -> isIndependent(found, place.nest()))
                        .isPresent()) {
            hints = hints.with(LoopHints.ForLlvm.INDEPENDENT);
        }

        return List.of(marked.withHints(isCold(loop, place) ? hints.with(LoopHints.ForLlvm.KEEP_COMPACT) : hints));
    }

    /** The loops around tiles, the pieces that only serve a few shapes, and those that prepare for deeper ones. */
    private static boolean isCold(Node.Loop loop, Place place) {
        LoopHints hints = loop.hints();
        boolean shallow = place.facts().ranges().size() + depthOf(List.of(loop))
                < depthOf(place.nest().body());
        return (hints.has(LoopHints.Role.TILED) && Trees.hasLoop(loop.body()))
                || (hints.has(LoopHints.ForLlvm.DISTRIBUTED) && (shallow || hints.has(LoopHints.Role.SMALL)));
    }

    private static int depthOf(List<Node> nodes) {
        return nodes.stream()
                .mapToInt(node -> (node instanceof Node.Loop ? 1 : 0)
                        + node.bodies().stream()
                                .mapToInt(BackendHints::depthOf)
                                .max()
                                .orElse(0))
                .max()
                .orElse(0);
    }

    private static boolean isIndependent(Dependences dependences, Nest nest) {
        return dependences.carried().isEmpty()
                && Set.copyOf(Assumption.merge(nest.assumptions(), dependences.assumptions()))
                        .equals(Set.copyOf(nest.assumptions()));
    }
}
