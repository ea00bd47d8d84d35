package dev.loopwright.analysis.cost;

import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.analysis.flow.Influence;
import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.ir.Flag;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** The loops whose results LLVM's vectorizer might change. */
public final class LlvmHazards {
    /** LLVM may unroll a loop of a constant length up to this, and then vectorize the one around it. */
    private static final int LONGEST_UNROLLED = 256;

    private LlvmHazards() {}

    static boolean mayBecomeInnermost(Node.Loop loop) {
        return Trees.all(loop.body()).stream()
                .noneMatch(node -> node instanceof Node.Repeat
                        || node instanceof Node.VectorLoop
                        || (node instanceof Node.Loop inner && !isCountedBeforehand(inner, loop)));
    }

    /** The bounds of a triangle become constants once the loop around it is unrolled. */
    private static boolean isCountedBeforehand(Node.Loop inner, Node.Loop around) {
        Polynomial trips = inner.trips();
        return trips.isConstant()
                ? trips.asLong().orElse(Long.MAX_VALUE) <= LONGEST_UNROLLED
                : Trees.all(around.body(), Node.Loop.class).stream().anyMatch(outer -> trips.mentions(outer.counter()));
    }

    public static boolean threaten(Node.Loop loop, Supplier<Optional<Dependences>> dependences) {
        return mayBecomeInnermost(loop) && (splitsSum(loop) || regroupsFields(loop, dependences.get()));
    }

    /**
     * LLVM joins the fields of a record into one access, by sinking stores and hoisting loads. It keeps their order within
     * an iteration only where it had to test them for overlap, which {@code restrict}, scopes and types all spare it.
     *
     * <pre>
     * cell[i].x = 0;                // sinks to the store of y
     * if (w[i] > 1) cell[i].x = 1;
     * cell[i].y = w[i];
     * </pre>
     */
    public static boolean regroupsFields(Node.Loop loop, Optional<Dependences> dependences) {
        return dependences
                .map(found -> found.all().stream()
                        .anyMatch(each -> !each.isOutermost()
                                && each.source() instanceof Node.Store
                                && (mayBeField(each.source(), loop) || mayBeField(each.sink(), loop))))
                .orElseGet(() ->
                        Trees.all(loop.body(), Node.Memory.class).stream().anyMatch(each -> mayBeField(each, loop)));
    }

    /** LLVM may find a constant stride where we see none, and makes a version for a run-time stride of 1. */
    private static boolean mayBeField(Node.Memory memory, Node.Loop loop) {
        Access access = memory.access();
        return !access.isAffine() || (access.offset().mentions(loop.counter()) && !access.isConsecutiveIn(loop));
    }

    /** LLVM splits a summing fmuladd into a product and a sum, also after it has moved the sum out of memory. */
    private static boolean splitsSum(Node.Loop loop) {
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
                .anyMatch(chain -> statements.stream().anyMatch(node -> addsStrictlyTo(node, chain)));
    }

    private static boolean addsStrictlyTo(Node node, Set<Scalar> chain) {
        return node instanceof Node.Compute step
                && step.operation().calls("llvm.fmuladd")
                && !step.operation().flags().has(Flag.REASSOC)
                && step.operands().get(2) instanceof Scalar addend
                && chain.contains(addend);
    }
}
