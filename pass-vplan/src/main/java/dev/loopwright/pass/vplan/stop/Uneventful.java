package dev.loopwright.pass.vplan.stop;

import dev.loopwright.analysis.Analyses;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.pass.vplan.build.Stopping;
import dev.loopwright.pass.vplan.build.Unsupported;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The iterations of a {@link Search} between two of its {@link Events}, as statements for lanes.
 *
 * @param test finds out whether the iteration is an event, and ends by saying so
 * @param work the rest of an iteration that is none
 * @param effects the same, with the extremes that leave a steady scalar as it is
 * @param limit the first iteration that is an event for its number alone
 * @param carried the scalars that pass between the iterations
 * @param onlyExits whether the loop ends at its first event
 * @param echoes loads that never run, but that the dependence test must see between the two
 */
public record Uneventful(
        List<Node> test,
        List<Node> work,
        List<Node> effects,
        Stopping stopping,
        Optional<Polynomial> limit,
        Set<Scalar> carried,
        boolean onlyExits,
        List<Node> echoes) {
    public static Verdict<Uneventful> of(
            Search search, Set<Scalar> liveAfter, Events.Steady steady, Analyses analyses) {

        try {
            IdentityHashMap<Node, Boolean> limits = Events.limitsOf(search, analyses);
            Optional<Polynomial> limit = Trees.all(search.body()).stream()
                    .filter(limits::containsKey)
                    .map(test -> ((Operand.Index) test.operands().get(1)).value())
                    .reduce(Polynomial::min);
            Events events = new Events(search, liveAfter, steady, limits, analyses);
            return Verdict.of(new Separation(events, new Foresight(events, analyses)).result(limit));
        } catch (Unsupported unsupported) {
            return Verdict.refuse(unsupported.reason());
        }
    }
}
