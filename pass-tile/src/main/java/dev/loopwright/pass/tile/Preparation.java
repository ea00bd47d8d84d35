package dev.loopwright.pass.tile;

import dev.loopwright.analysis.cost.Guarded;
import dev.loopwright.analysis.cost.Works;
import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.transform.Distribute;
import dev.loopwright.transform.Park;
import dev.loopwright.transform.Schedule;
import dev.loopwright.transform.Unsplit;
import dev.loopwright.transform.Unswitch;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Clears what stands in the way of tiling the deepest loop of a nest. Whether that pays is decided with the tile. */
final class Preparation {
    private final Symbol.Counter deepest;

    private Preparation(Symbol.Counter deepest) {
        this.deepest = deepest;
    }

    static Preparation of(Node.Loop loop) {
        return loop.body().stream()
                .flatMap(node ->
                        Trees.all(List.of(node), Node.Loop.class).stream().limit(1))
                .max(Comparator.comparingInt(inner -> Guarded.weight(List.of(inner))))
                .map(Preparation::of)
                .orElse(new Preparation(loop.counter()));
    }

    /** Whether it is one of the loops that lead to the deepest. */
    boolean isOnTheWay(Node node) {
        return node instanceof Node.Loop
                && Trees.all(List.of(node), Node.Loop.class).stream()
                        .anyMatch(loop -> loop.counter().equals(deepest));
    }

    /** Empty if there is nothing to clear. */
    Optional<Schedule> apply(Schedule loop) {
        Schedule prepared = onTheWay(onTheWay(unsplit(loop), this::unswitch), this::isolate);
        return Optional.of(prepared).filter(each -> !each.body().equals(loop.body()));
    }

    private Schedule onTheWay(Schedule statements, UnaryOperator<Schedule> change) {
        return statements.mapOutermost(this::isOnTheWay, change);
    }

    private Schedule inside(Schedule loop, UnaryOperator<Schedule> change) {
        return loop.mapBodies(body -> onTheWay(body, change));
    }

    /** Inner strips go first, and only if the outermost loop counts strips too. */
    private Schedule unsplit(Schedule loop) {
        Symbol counter = loop.loop().counter();
        if (Trees.all(loop.body(), Node.Memory.class).stream().anyMatch(memory -> Trees.mentions(memory, counter))) {
            return loop;
        }
        Schedule inner = inside(loop, this::unsplit);
        return Unsplit.apply(inner).orElse(inner);
    }

    private Schedule unswitch(Schedule loop) {
        return Trees.all(loop.body(), Node.If.class).stream()
                .filter(branch -> Trees.all(List.of(branch)).stream().anyMatch(this::isOnTheWay)
                        || Trees.all(loop.body(), Node.Loop.class).stream()
                                .anyMatch(inner -> inner.counter().equals(deepest)
                                        && inner.body().contains(branch)))
                .flatMap(branch -> Unswitch.apply(loop, branch).stream())
                .findFirst()
                .orElse(loop);
    }

    private Schedule isolate(Schedule loop) {
        if (loop.loop().counter().equals(deepest)) {
            return apart(loop);
        }
        Schedule inner = inside(loop, this::isolate);
        Schedule parked =
                endsSerially(inner.loop()) ? Park.apply(inner, deepest).orElse(inner) : inner;
        return inner.loop().body().size() == 1
                ? inner
                : Distribute.isolate(parked, deepest).orElse(inner);
    }

    /** A sum beside updates along its own loop, as where one triangle of a matrix serves for both, is two products. */
    private static Schedule apart(Schedule steps) {
        Node.Loop loop = steps.loop();
        return Liveness.carriedBy(loop).isEmpty()
                        || Trees.all(loop.body(), Node.Store.class).stream()
                                .noneMatch(store -> store.access().offset().mentions(loop.counter()))
                ? steps
                : Distribute.ways(steps, false)
                        .map(ways -> ways.get(0).apply(1))
                        .granted()
                        .orElse(steps);
    }

    /** Whether something after the sum cannot be part of a tile: a call, a recurrence, or the rest of an unrolled loop. */
    private static boolean endsSerially(Node.Loop loop) {
        return loop.body().stream().filter(node -> Trees.hasLoop(List.of(node))).count() > 1
                || !Liveness.carriedBy(loop).isEmpty()
                || Trees.all(loop.body()).stream()
                        .anyMatch(node -> node instanceof Node.Opaque
                                || (node instanceof Node.Compute compute
                                        && Works.of(
                                                        compute.operation(),
                                                        compute.target().type())
                                                == Work.CALL));
    }
}
