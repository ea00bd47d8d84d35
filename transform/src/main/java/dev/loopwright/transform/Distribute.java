package dev.loopwright.transform;

import dev.loopwright.analysis.dependence.Dependence;
import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.PublicApi;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Divides a loop's body among several loops. A scalar that passes between them is {@linkplain Expansion expanded}, and
 * the loop then runs in strips that fit the memory.
 *
 * <pre>
 * for (j) {                               for (strip) {
 *   s = 0;                                  for (j in strip) slot[j] = 0;
 *   for (i) s += a[i][j];        =&gt;         for (j in strip) for (i) slot[j] += a[i][j];
 *   c[j] = s;                               for (j in strip) c[j] = slot[j];
 * }                                       }
 * </pre>
 *
 * An instance is one legal way to do that, which keeps inner loops, recurrences and independent work apart.
 */
@PublicApi
public final class Distribute {
    public static final Message NOTHING_TO_SPLIT = Message.named("NothingToSplit")
            .text("no loop here has statements that would gain from loops of their own")
            .minor();

    private static final int MOST_UNITS = 512;

    private final Schedule schedule;
    private final List<List<Node>> bodies;
    private final List<Scalar> expanded;

    private Distribute(Schedule schedule, List<List<Node>> bodies, List<Scalar> expanded) {
        this.schedule = schedule;
        this.bodies = bodies;
        this.expanded = expanded;
    }

    /** The ways to divide the schedule's loop, from the one that expands the fewest scalars. */
    public static Verdict<List<Distribute>> ways(Schedule schedule, boolean mayExpand) {
        Node.Loop loop = schedule.loop();
        Units units = Units.of(loop, schedule.place().liveAfter());
        if (units.nodes().size() > MOST_UNITS) {
            return Verdict.refuse(Message.named("TooManyStatements")
                    .text("the loop has more than {Limit} statements")
                    .with("Limit", MOST_UNITS));
        }
        return Loops.withSteadyBounds(schedule, loop)
                .then(steady -> steady.analyses().orderingsOfAccesses(loop, steady.place()))
                .then(dependences -> ways(schedule.assuming(dependences.assumptions()), units, dependences, mayExpand));
    }

    private static Verdict<List<Distribute>> ways(
            Schedule schedule, Units units, Dependences dependences, boolean mayExpand) {
        Map<List<List<Node>>, Distribute> ways = new LinkedHashMap<>();
        for (boolean betweenStatements : List.of(false, true)) {
            UnitGraph graph = new UnitGraph(
                    schedule.loop(),
                    units,
                    dependences,
                    schedule.place(),
                    scalar -> mayExpand && Expansion.canHold(scalar.type(), schedule.analyses()),
                    betweenStatements);
            List<BitSet> groups = Partition.of(graph);
            if (groups.size() > 1) {
                ways.computeIfAbsent(
                        groups.stream().map(graph::bodyOf).toList(),
                        bodies -> new Distribute(schedule, bodies, graph.crossing(groups)));
            }
        }
        return ways.isEmpty()
                ? Verdict.refuse(whyWhole(schedule.loop(), units, dependences))
                : Verdict.of(List.copyOf(ways.values()));
    }

    /** Gives each statement that holds an inner loop a loop of its own, with what cannot leave it. Nothing is expanded. */
    public static Optional<Schedule> isolate(Schedule schedule, Symbol.Counter inner) {
        Node.Loop loop = schedule.loop();
        Units units = Units.of(loop, schedule.place().liveAfter());
        if (units.nodes().size() > MOST_UNITS || loop.hints().has(LoopHints.Pragma.DISTRIBUTE_FORBIDDEN)) {
            return Optional.empty();
        }
        return Loops.withSteadyBounds(schedule, loop)
                .then(steady -> steady.analyses().orderingsOfAccesses(loop, steady.place()))
                .granted()
                .flatMap(dependences -> {
                    UnitGraph graph = new UnitGraph(loop, units, dependences, schedule.place(), scalar -> false, false);
                    List<BitSet> parts = new ArrayList<>(List.of(new BitSet()));
                    for (BitSet group : Partition.of(graph)) {
                        if (Loops.holds(graph.bodyOf(group), inner)) {
                            parts.addAll(List.of(group, new BitSet()));
                        } else {
                            parts.get(parts.size() - 1).or(group);
                        }
                    }
                    List<List<Node>> bodies = parts.stream()
                            .filter(part -> !part.isEmpty())
                            .map(graph::bodyOf)
                            .map(body -> withOwnTemporaries(body, schedule))
                            .toList();
                    return bodies.size() < 2
                            ? Optional.empty()
                            : Optional.of(divide(schedule.assuming(dependences.assumptions()), bodies));
                });
    }

    /** What several pieces compute again would tie them together in the loop around them, if it had one name. */
    private static List<Node> withOwnTemporaries(List<Node> body, Schedule schedule) {
        Set<Scalar> own = Trees.assigned(body);
        own.removeAll(Liveness.of(body).exposed());
        own.removeAll(schedule.place().liveAfter());
        return Trees.withFresh(own, body, Map.of());
    }

    private static Reason whyWhole(Node.Loop loop, Units units, Dependences dependences) {
        for (Dependence dependence : dependences.carried()) {
            if (dependence.sourcePosition() > dependence.sinkPosition()
                    && !(dependence.source().access().base() instanceof Symbol.Buffer)) {
                return dependence.explain(
                        Message.named("Cycle")
                                .text(
                                        "{Source} must run before {Sink} of a later iteration, which ties the statements together"));
            }
        }
        return Trees.all(loop.body()).stream()
                .filter(node ->
                        node.assigned().filter(units.carried()::contains).isPresent())
                .findFirst()
                .map(
                        node -> Refusals.about(
                                node,
                                Message.named("CarriedValue")
                                        .text(
                                                "{Statement} hands a value to the next iteration, which ties the statements together")))
                .orElse(NOTHING_TO_SPLIT);
    }

    public int pieces() {
        return bodies.size();
    }

    public int expandedScalars() {
        return expanded.size();
    }

    /** The scratch memory that each iteration of a strip takes. */
    public int bytesPerIteration() {
        return Expansion.bytesOf(expanded);
    }

    /** @param strip the most iterations whose scalars are held at once */
    public Schedule apply(int strip) {
        Node.Loop loop = schedule.loop();
        if (expanded.isEmpty()) {
            return divide(schedule, bodies);
        }
        Verdict<Schedule> strips = schedule.place().facts().provesAtLeast(Polynomial.of(strip), loop.trips())
                ? Verdict.of(schedule)
                : Split.apply(schedule, loop.counter(), strip, new Symbol.Counter("strip"));
        Schedule done = strips.then(split -> split.at(loop.counter(), inStrip -> Verdict.of(expand(inStrip, strip))))
                .granted()
                .orElseThrow();
        return done.expandedInto(((Node.Scratch) done.body().get(0)).buffer());
    }

    private Schedule expand(Schedule inStrip, int strip) {
        Node.Loop loop = inStrip.loop();
        Expansion slots =
                new Expansion("copies", expanded, Polynomial.of(loop.counter()).minus(loop.lower()), strip);
        Schedule divided = divide(
                inStrip.logging(slots.describe()),
                bodies.stream().map(slots::keepIn).toList());
        return divided.merged(List.of(slots.around(divided.body(), Polynomial.ONE)), History.NONE, Knowledge.NONE);
    }

    private static Schedule divide(Schedule schedule, List<List<Node>> bodies) {
        Node.Loop loop = schedule.loop();
        Node.Loop piece = loop.withHints(loop.hints().without(LoopHints.Pragma.DISTRIBUTE_FORCED))
                .with(LoopHints.ForLlvm.DISTRIBUTED);
        return schedule.advanced(
                "distribute %s into %d loops".formatted(loop.counter().name(), bodies.size()),
                bodies.stream()
                        .<Node>map(body -> piece.withBodies(List.of(body)))
                        .toList(),
                Knowledge.NONE);
    }
}
