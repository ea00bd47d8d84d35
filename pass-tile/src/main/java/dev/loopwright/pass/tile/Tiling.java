package dev.loopwright.pass.tile;

import dev.loopwright.analysis.cost.Sizes;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import java.util.List;
import java.util.stream.Stream;

/**
 * A loop, tiled.
 *
 * @param conditions the sizes from which it pays, or is valid at all
 */
record Tiling(List<Node> nodes, List<Condition.Sign> conditions, List<Assumption> assumptions, Message remark) {
    /** The condition that the loop makes so many trips somewhere in the nest; none if that is not known before it. */
    static Stream<Condition.Sign> atLeast(Node.Loop loop, Place place, int trips) {
        return Sizes.mostTrips(loop, place).stream().map(most -> Condition.atLeast(most, Polynomial.of(trips)));
    }
}
