package dev.loopwright.analysis.cost;

import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Keeps the code from before a rewrite for the sizes at which the rewrite cannot pay. */
public final class Sizes {
    /** An inner loop needs about this many trips to make up for entering it. */
    public static final int WORTHWHILE_TRIPS = 8;

    private Sizes() {}

    /** The most trips that the loop makes anywhere in the nest, if that is known before the nest. */
    public static Optional<Polynomial> mostTrips(Node.Loop loop, Place place) {
        Extents extents = new Extents(place.facts(), Assumption.Kind.SIZE);
        return extents.most(loop.trips()).map(place.facts()::simplify);
    }

    /** Runs the rewritten statements if any of the trip counts is worthwhile. An unknown count is taken to be. */
    public static List<Node> guard(Node.Loop before, List<Node> after, List<Optional<Polynomial>> trips, Place place) {
        if (trips.isEmpty() || trips.contains(Optional.<Polynomial>empty())) {
            return after;
        }
        Polynomial most = trips.stream()
                .map(Optional::orElseThrow)
                .distinct()
                .reduce(Polynomial::max)
                .orElseThrow();
        return guard(before, after, List.of(Condition.atLeast(most, Polynomial.of(WORTHWHILE_TRIPS))), place.facts());
    }

    /** Runs the rewritten statements if all the conditions hold. One that cannot hold was weighed by the caller. */
    public static List<Node> guard(Node before, List<Node> after, List<Condition.Sign> conditions, Facts facts) {
        List<Assumption> open = conditions.stream()
                .filter(condition -> !facts.proves(condition) && !facts.refutes(condition))
                .map(condition -> new Assumption(Assumption.Kind.SIZE, condition))
                .toList();
        return open.isEmpty()
                ? after
                : List.of(new Node.Version(
                        Assumption.merge(open, List.of()),
                        after,
                        withHints(List.of(before), hints -> hints.with(LoopHints.Mark.SMALL)),
                        before.origin()));
    }

    /** Lets small sizes take the original loop, ahead of all other checks, where that is what they would run anyway. */
    public static Nest hoist(Nest original, Nest changed) {
        List<Node> body = new ArrayList<>(changed.body());
        for (int i = 0; i < body.size(); i++) {
            if (body.get(i) instanceof Node.Version version
                    && version.assumptions().stream().allMatch(each -> each.kind() == Assumption.Kind.SIZE)) {
                List<Node> before = body.subList(0, i);
                List<Node> after = body.subList(i + 1, body.size());
                List<Node> slow = withHints(version.slow(), hints -> hints.without(LoopHints.Mark.SMALL));
                if (Trees.concat(before, Trees.concat(slow, after)).equals(original.body())) {
                    return changed.withBody(Trees.concat(before, Trees.concat(version.fast(), after)))
                            .assuming(version.assumptions());
                }
            }
        }
        return changed;
    }

    private static List<Node> withHints(List<Node> nodes, UnaryOperator<LoopHints> change) {
        return Trees.rewrite(
                nodes,
                node -> List.of(node instanceof Node.Loop loop ? loop.withHints(change.apply(loop.hints())) : node));
    }
}
