package dev.loopwright.transform;

import dev.loopwright.analysis.dependence.Dependence;
import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.analysis.dependence.Directions;
import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.flow.Reduction;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Says which orders of a band compute what the written order does. */
final class OrderRules {
    private final Band band;
    private final Dependences dependences;
    private final List<Reduction> reductions = new ArrayList<>();
    private final Optional<Reason> scalarObjection;

    OrderRules(Band band, Dependences dependences, Place place) {
        this.band = band;
        this.dependences = dependences;
        this.scalarObjection = checkScalars(place);
    }

    /** The band down to the first load between its loops that a store may change, which therefore cannot move. */
    static Band withoutPinnedLoads(Band band, Dependences dependences) {
        int level = dependences.all().stream()
                .mapToInt(each -> band.levelOf(Math.min(each.sourcePosition(), each.sinkPosition())))
                .min()
                .orElse(band.depth() - 1);
        return band.cut(level + 1);
    }

    private Optional<Reason> checkScalars(Place place) {
        Node.Loop outermost = band.loops().get(0);
        Set<Scalar> carried = Liveness.carriedBy(outermost);
        Set<Scalar> killed = Liveness.of(band.leaf()).killed();
        for (Node statement : Trees.all(band.leaf())) {
            Scalar scalar = statement.assigned().orElse(null);
            if (scalar != null && carried.remove(scalar)) {
                Optional<Reduction> reduction = Reduction.of(outermost, scalar, place.liveAfter());
                if (reduction.filter(Reduction::isReorderable).isEmpty()) {
                    return Optional.of(
                            reduction.isPresent()
                                    ? OrderReasons.strictSum(statement)
                                    : OrderReasons.carried(statement));
                }
                reductions.add(reduction.get());
            } else if (scalar != null
                    && place.liveAfter().contains(scalar)
                    && reductions.stream().noneMatch(each -> each.accumulator().equals(scalar))
                    && !(killed.contains(scalar) && band.isFullRectangle())) {
                return Optional.of(OrderReasons.lastValue(statement));
            }
        }
        return Optional.empty();
    }

    /** Why the loops cannot run in this order, which is not the written one. */
    Optional<Reason> objection(List<Integer> order) {
        return scalarObjection.or(() -> dependences.all().stream()
                .filter(dependence -> isReversed(dependence, order))
                .findFirst()
                .map(OrderReasons::reversed));
    }

    /** Whether, in the first loop of the order in which the two differ, the sink may come first. */
    private static boolean isReversed(Dependence dependence, List<Integer> order) {
        List<Condition.Sign> tied = new ArrayList<>();
        for (int level : order) {
            Directions directions = dependence.directions().get(level);
            Polynomial distance =
                    dependence.relation().distance(dependence.loops().get(level).counter());
            if (directions.greater()
                    && dependence
                            .relation()
                            .allows(History.concat(tied, List.of(Condition.less(distance, Polynomial.ZERO))))) {
                return true;
            } else if (!directions.equal()) {
                return false;
            }
            tied.add(Condition.equal(distance, Polynomial.ZERO));
        }
        return false;
    }

    boolean isCarriedBy(int level) {
        return dependences.all().stream()
                .anyMatch(each -> each.directions().get(level).less());
    }

    /** The reordered loop, without what held only for the written order. */
    Node.Loop adjust(Node.Loop reordered) {
        List<Node> body = reordered.body();
        for (Reduction reduction : reductions) {
            body = reduction.relax(body);
        }
        return reordered.withBodies(List.of(body));
    }
}
