package dev.loopwright.transform;

import static java.util.stream.Collectors.joining;

import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.PublicApi;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Puts the loops of a {@link Band} in another order. Bounds may be triangular, and the statements between the loops move
 * inwards as far as they must.
 *
 * <pre>
 * for (i = 0; i &lt; n; i++)                      for (j = 0; j &lt; n - 1; j++)
 *   for (j = 0; j &lt; i; j++) S;       =&gt;          for (i = j + 1; i &lt; n; i++) S;
 * </pre>
 */
@PublicApi
public final class Permute {
    private Permute() {}

    /** @param order the new order of the band's first loops, outermost first, as their present depths from 0 */
    public static Verdict<Schedule> apply(Schedule schedule, List<Integer> order) {
        if (order.isEmpty()
                || !order.stream()
                        .sorted()
                        .toList()
                        .equals(IntStream.range(0, order.size()).boxed().toList())) {
            throw new IllegalArgumentException(order + " is no permutation");
        }
        Band whole = Band.of(schedule);
        if (whole.depth() < order.size()) {
            return Verdict.refuse(whole.end(schedule)
                    .orElse(Message.named("SingleLoop").text("there are not so many loops to reorder")));
        }
        return schedule.analyses()
                .orderings(schedule.loop(), schedule.place())
                .then(dependences -> permute(schedule, whole.cut(order.size()), dependences, order));
    }

    private static Verdict<Schedule> permute(
            Schedule schedule, Band band, Dependences dependences, List<Integer> order) {
        if (OrderRules.withoutPinnedLoads(band, dependences).depth() < band.depth()) {
            return Verdict.refuse(Refusals.VALUE_BETWEEN);
        }
        OrderRules rules = new OrderRules(band, dependences, schedule.place());
        Optional<Reason> objection = rules.objection(order);
        if (objection.isPresent()) {
            return Verdict.refuse(objection.get());
        }
        Facts facts = schedule.place().facts();
        List<Assumption> assumptions = dependences.assumptions();
        String step = order.stream()
                .map(index -> band.loops().get(index).counter().name())
                .collect(joining(", ", "permute to ", ""));
        return band.in(order, facts.assuming(assumptions))
                .or(() -> band.in(order, facts))
                .map(loop -> Verdict.of(schedule.rewritten(step, List.of(rules.adjust(loop)), assumptions)))
                .orElse(Verdict.refuse(OrderReasons.BOUNDS));
    }

    /** Whether blocks of an inner loop's iterations may pass all the loops around it, down from the schedule's. */
    static Verdict<Schedule> mayMoveOutermost(Schedule schedule, Symbol.Counter counter) {
        if (!schedule.place().keepsScalarsInside(schedule.loop())) {
            return Verdict.refuse(Refusals.SCALAR_ESCAPES);
        }
        return schedule.withRelations((known, relations) -> Refusals.unlessAny(
                known,
                relations,
                each -> each.mayRunBackIn(counter),
                "tiles would run {Sink} before {Source}, with directions {Direction}"));
    }
}
