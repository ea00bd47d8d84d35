package dev.loopwright.transform;

import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Interval;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Undoes a {@link Split} that the author made, whatever the size of its strips. It is legal if that split would be.
 *
 * <pre>
 * for (p = 0; p &lt; n; p += b) for (i) for (j = p; j &lt; min(p + b, n); j++) S  =&gt;  for (i) for (j = 0; j &lt; n; j++) S
 * </pre>
 */
public final class Unsplit {
    private Unsplit() {}

    /** Empty unless the schedule's loop only counts the strips of one loop inside it. */
    public static Optional<Schedule> apply(Schedule schedule) {
        Node.Loop strips = schedule.loop();
        List<Node> users = Trees.all(strips.body()).stream()
                .filter(node -> Trees.mentions(node, strips.counter()))
                .toList();
        if (users.size() != 1
                || !(users.get(0) instanceof Node.Loop part)
                || !Trees.scalarsIn(Trees.all(List.of(strips), Node.Loop.class).stream()
                                .flatMap(loop -> loop.operands().stream())
                                .toList())
                        .isEmpty()
                || !Loops.areSteadyIn(schedule.site().start(), strips.operands())
                || !onlyLeadsTo(part, strips.body())
                || !schedule.place().keepsScalarsInside(strips)) {
            return Optional.empty();
        }
        return whole(strips, part, schedule.place().facts()).flatMap(whole -> {
            List<Node> body = Trees.mapEachLoop(strips.body(), loop -> loop.equals(part) ? whole : loop);
            return schedule.analyses()
                    .dependencesAmong(body, schedule.place())
                    .granted()
                    .filter(found -> found.all().stream()
                            .noneMatch(each -> each.mayRunBackIn(part.counter())
                                    || each.levelOf(part.counter())
                                            == each.loops().size()))
                    .filter(found -> Trees.all(body, Node.Loop.class).stream()
                            .noneMatch(loop -> Loops.holds(List.of(loop), part.counter())
                                    && !Liveness.carriedBy(loop).isEmpty()))
                    .map(found -> schedule.advanced(
                                    "unsplit %s from %s"
                                            .formatted(
                                                    part.counter().name(),
                                                    strips.counter().name()),
                                    body,
                                    Knowledge.NONE)
                            .assuming(found.assumptions()))
                    .flatMap(done -> Version.onlyIf(done, Loops.running(strips)).granted());
        });
    }

    /** What stands around the part ran once for each strip, so it must have no effect. */
    private static boolean onlyLeadsTo(Node.Loop part, List<Node> nodes) {
        return Trees.all(Trees.rewrite(nodes, node -> node.equals(part) ? List.of() : List.of(node))).stream()
                .allMatch(node -> node instanceof Node.Loop
                        || node instanceof Node.Load
                        || node instanceof Node.Compute
                        || node instanceof Node.Copy);
    }

    /** The strips must follow each other without a gap, and all but the last be full. */
    private static Optional<Node.Loop> whole(Node.Loop strips, Node.Loop part, Facts around) {
        Symbol counter = strips.counter();
        Facts facts = around.inside(strips);
        Optional<Polynomial> size = part.lower().stride(counter);
        if (size.isEmpty()
                || !Loops.areSteadyIn(strips.body(), part.operands())
                || !facts.provesAtLeast(size.get(), Polynomial.ONE)) {
            return Optional.empty();
        }
        Polynomial next = part.lower().plus(size.get());
        Polynomial covered = part.lower().substitute(counter, strips.upper());
        Stream<Polynomial> limits = part.upper().factors().stream()
                .flatMap(symbol -> symbol.arguments().stream()
                        .map(argument ->
                                part.upper().mapFactors(each -> each.equals(symbol) ? argument : Polynomial.of(each))));
        Optional<Polynomial> end = part.upper().equals(next)
                ? Optional.of(covered)
                : limits.filter(limit -> !limit.mentions(counter)
                                && facts.proves(Condition.equal(part.upper(), next.min(limit))))
                        .findFirst()
                        .map(limit -> around.simplify(limit.min(covered)));
        return end.filter(upper -> Interval.signed(63).contains(around.interval(upper)))
                .map(upper -> part.withBounds(part.lower().substitute(counter, strips.lower()), upper));
    }
}
