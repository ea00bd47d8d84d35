package dev.loopwright.transform;

import dev.loopwright.analysis.dependence.Dependence;
import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.analysis.dependence.Relation;
import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.solve.Polyhedron;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Turns a triangle round in panels, although each row ends in work that all later rows need. The rows of a panel then
 * take each step together, in lanes, and a row's end comes right before the first step that it does not take.
 *
 * <pre>
 * for (f) {                     for (panel) for (e &lt; end of panel) {
 *   for (e &lt; f) S(f, e);  =&gt;      if (e in panel) T(e);
 *   T(f);                         for (lanes f in panel, f &gt; e) S(f, e);
 * }                             }
 * </pre>
 */
public final class Sweep {
    private final Node.Loop rows;
    private final List<Node> before;
    private final Node.Loop steps;
    private final List<Node> after;

    private Sweep(Node.Loop rows, int at) {
        this.rows = rows;
        this.before = rows.body().subList(0, at);
        this.steps = (Node.Loop) rows.body().get(at);
        this.after = rows.body().subList(at + 1, rows.body().size());
    }

    /** Empty unless the schedule's loop has that shape, and its dependences allow the new order. */
    public static Optional<Schedule> apply(Schedule schedule, int lanes, int vectors, int scratchBytes) {
        Node.Loop rows = schedule.loop();
        return IntStream.range(0, rows.body().size())
                .filter(at -> rows.body().get(at) instanceof Node.Loop steps
                        && steps.invitesRestructuring()
                        && !steps.lower().mentions(rows.counter())
                        && Polyhedron.slope(steps.upper(), rows.counter()) == 1)
                .mapToObj(at -> new Sweep(rows, at))
                .filter(sweep -> sweep.keepsScalarsApart(schedule.place()))
                .findFirst()
                .flatMap(sweep -> schedule.analyses()
                        .orderings(rows, schedule.place())
                        .granted()
                        .filter(found -> found.all().stream().noneMatch(sweep::breaks))
                        .map(found -> schedule.rewritten(
                                "sweep %s across panels of %d %s"
                                        .formatted(
                                                sweep.steps.counter().name(),
                                                lanes,
                                                rows.counter().name()),
                                List.of(sweep.panels(lanes, vectors, scratchBytes, found)),
                                found.assumptions())));
    }

    private boolean keepsScalarsApart(Place place) {
        Set<Scalar> assigned = Trees.assigned(rows.body());
        return place.keepsScalarsInside(rows)
                && Trees.scalarsIn(rows.operands()).isEmpty()
                && Stream.of(List.<Node>of(steps), steps.body(), after)
                        .allMatch(part -> Collections.disjoint(Liveness.of(part).exposed(), assigned));
    }

    private boolean breaks(Dependence dependence) {
        int source = partOf(dependence.sourcePosition());
        int sink = partOf(dependence.sinkPosition());
        if (source == 0 || sink != 1) {
            return sink == 0 && source != 0;
        }
        Relation relation = dependence.relation();
        Polynomial later = relation.atSink(Polynomial.of(steps.counter()));
        return dependence.isOutermost()
                && relation.allows(List.of(
                        source == 1
                                ? Condition.atLeast(relation.atSource(Polynomial.of(steps.counter())), later)
                                : Condition.less(later, relation.atSource(steps.upper()))));
    }

    /** 0 before the steps, 1 in them and 2 after them. */
    private int partOf(int position) {
        int first = Trees.all(before, Node.Memory.class).size();
        return position < first
                ? 0
                : position < first + Trees.all(steps.body(), Node.Memory.class).size() ? 1 : 2;
    }

    private Node panels(int lanes, int vectors, int scratchBytes, Dependences dependences) {
        Strips panels = Strips.of(rows, new Symbol.Counter("panel"), lanes);
        Polynomial common = steps.upper().substitute(rows.counter(), panels.first());
        List<Node> start = before.isEmpty()
                ? List.of()
                : List.of(rows.withBounds(panels.first(), panels.end()).withBody(before));
        return Residence.of(
                        rows,
                        steps,
                        each -> partOf(each.sourcePosition()) == 1 && partOf(each.sinkPosition()) == 1,
                        dependences)
                .filter(columns -> columns.bytesPerRow(panels) <= scratchBytes)
                .<Node>map(columns -> {
                    int longest = scratchBytes / columns.bytesPerRow(panels);
                    Polynomial length = columns.along().trips();
                    // Columns that do not fit take no step in the copy.
                    Polynomial end = common.min(steps.lower()
                            .plus(Polynomial.of(longest + 1)
                                    .minus(length)
                                    .max(Polynomial.ZERO)
                                    .min(Polynomial.ONE)
                                    .times(Integer.MAX_VALUE)));
                    return new Node.Scratch(
                            columns.buffer(),
                            longest * columns.bytesPerRow(panels),
                            length.min(Polynomial.of(longest))
                                    .max(Polynomial.ZERO)
                                    .times(columns.bytesPerRow(panels)),
                            List.of(panels.all(Trees.concat(
                                    start,
                                    List.of(columns.steps(panels, end, vectors), inPlace(panels, end, vectors))))),
                            rows.origin().placeOnly());
                })
                .orElseGet(() -> panels.all(Trees.concat(
                        start, List.of(inPlace(panels, steps.lower().min(common), vectors)))));
    }

    private Node inPlace(Strips panels, Polynomial from, int vectors) {
        Polynomial lead = steps.upper().substitute(rows.counter(), Polynomial.ZERO);
        Polynomial step = Polynomial.of(steps.counter());
        Polynomial ending = step.minus(lead);
        Origin origin = rows.origin().placeOnly();
        Node together = Advice.inLanes(
                rows.withBounds(panels.first().max(ending.plus(1)), panels.end())
                        .withBody(steps.body()),
                vectors);
        Node.Loop sweep = new Node.Loop(
                new Symbol.Counter(steps.counter().name()),
                from,
                panels.end().plus(lead),
                List.of(),
                LoopHints.NONE,
                steps.origin());
        Substitution here = Substitution.of(steps.counter(), Polynomial.of(sweep.counter()));
        // The end of a row may have a loop with the counter of the steps.
        Node end = new Node.If(
                Condition.atLeast(here.apply(ending), panels.first()),
                Trees.substitute(after, Substitution.of(rows.counter(), here.apply(ending))),
                List.of(),
                origin);
        return sweep.withBody(List.of(
                end,
                Trees.substitute(
                        new Node.If(Condition.atLeast(step, steps.lower()), List.of(together), List.of(), origin),
                        here)));
    }
}
