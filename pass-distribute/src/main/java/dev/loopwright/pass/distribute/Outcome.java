package dev.loopwright.pass.distribute;

import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Polynomial;
import java.util.List;
import java.util.Optional;

/**
 * What a loop could become.
 *
 * @param splits the distributions in it, for remarks
 * @param trips the most trips of each loop that it splits
 */
record Outcome(List<Node> nodes, List<Split> splits, List<Assumption> assumptions, List<Optional<Polynomial>> trips) {
    static Outcome of(List<Node> nodes, List<Outcome> parts) {
        return new Outcome(
                nodes,
                parts.stream().flatMap(part -> part.splits.stream()).toList(),
                parts.stream().flatMap(part -> part.assumptions.stream()).toList(),
                parts.stream().flatMap(part -> part.trips.stream()).toList());
    }
}
