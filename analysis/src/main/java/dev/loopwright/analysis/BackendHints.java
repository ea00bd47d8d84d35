package dev.loopwright.analysis;

import dev.loopwright.analysis.cost.CostModel;
import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.analysis.flow.Influence;
import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.ir.Flag;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.HashSet;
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
        LoopHints hints = loop.hints().without(LoopHints.Mark.PARALLEL);
        if (!Trees.hasLoop(loop.body())
                && analyses.dependences(loop, place)
                        .granted()
                        .filter(found -> isIndependent(found, place.nest()))
                        .isPresent()) {
            hints = hints.with(LoopHints.Mark.PARALLEL);
        }
        if (CostModel.isInnermost(loop) && sumsStrictly(loop)) {
            hints = hints.with(LoopHints.Mark.STRICT_SUM);
        }
        return List.of(marked.withHints(hints));
    }

    private static boolean isIndependent(Dependences dependences, Nest nest) {
        return dependences.carried().isEmpty()
                && Set.copyOf(Assumption.merge(nest.assumptions(), dependences.assumptions()))
                        .equals(Set.copyOf(nest.assumptions()));
    }

    /** LLVM splits such an fmuladd into a product and a sum, also after it has moved the sum out of memory. */
    private static boolean sumsStrictly(Node.Loop loop) {
        List<Node> statements = Trees.all(loop.body());
        Set<Scalar> sums = new HashSet<>(Liveness.carriedBy(loop));
        for (Node.Store store : Trees.all(loop.body(), Node.Store.class)) {
            Trees.all(loop.body(), Node.Load.class).stream()
                    .filter(load -> load.access().equals(store.access())
                            && !load.access().offset().mentions(loop.counter()))
                    .forEach(load -> sums.add(load.target()));
        }
        return sums.stream()
                .map(sum -> Influence.of(statements, sum))
                .anyMatch(chain -> statements.stream()
                        .anyMatch(node -> node instanceof Node.Compute step
                                && step.operation().calls("llvm.fmuladd")
                                && !step.operation().flags().has(Flag.REASSOC)
                                && step.operands().get(2) instanceof Scalar addend
                                && chain.contains(addend)));
    }
}
