package dev.loopwright.transform.stages;

import static java.util.stream.Collectors.joining;

import dev.loopwright.analysis.Analyses;
import dev.loopwright.analysis.cost.Traffic;
import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.flow.Reduction;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.solve.Polyhedron;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.transform.Advice;
import dev.loopwright.transform.Forward;
import dev.loopwright.transform.Schedule;
import dev.loopwright.transform.pieces.Scanning;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Joins neighbouring loops, each shifted behind those that it needs. Their bounds may differ, and each keeps its own order.
 *
 * <pre>
 * for (y = 0; y &lt; n; y++) A(y);                for (row = 0; row &lt; n; row++) {
 * for (y = 1; y &lt; n - 1; y++) B(y);     =&gt;       A(row);
 * // B(y) reads what A(y + 1) wrote                if (row &gt;= 2) B(row - 1);
 *                                                }
 * </pre>
 *
 * Innermost loops become one only if they are in step, since a vector waits long for one that was just stored beside it.
 * Otherwise they take turns, a row or a strip at a time.
 */
public final class Join {
    private final Analyses analyses;
    private final int strip;
    private final List<Assumption> assumptions = new ArrayList<>();
    private boolean inOne;

    /** @param inOne whether the innermost loops have become one */
    public record Joined(Schedule schedule, List<Node.Loop> stages, int longestLag, boolean inOne, int shrunk) {}

    /** Loops that all count by one counter. */
    private record Shifted(Symbol.Counter counter, List<Node.Loop> loops, Facts facts) {
        static Shifted of(List<Node.Loop> stages, Lags lags, Facts facts) {
            Symbol.Counter counter = stages.get(0).counter();
            return new Shifted(
                    counter,
                    IntStream.range(0, stages.size())
                            .mapToObj(at -> {
                                Node.Loop loop = stages.get(at);
                                int lag = lags.each().get(at);
                                return new Node.Loop(
                                        counter,
                                        loop.lower().plus(lag),
                                        loop.upper().plus(lag),
                                        Trees.substitute(
                                                loop.body(),
                                                Substitution.of(
                                                        loop.counter(),
                                                        Polynomial.of(counter).plus(-lag))),
                                        loop.hints(),
                                        loop.origin());
                            })
                            .toList(),
                    facts);
        }

        /** Where any of them runs. */
        Node.Loop hull() {
            return empty(
                    Polyhedron.least(bounds(Node.Loop::lower), facts),
                    Polyhedron.greatest(bounds(Node.Loop::upper), facts));
        }

        /** Where all of them run. */
        Node.Loop core() {
            return empty(
                    Polyhedron.greatest(bounds(Node.Loop::lower), facts),
                    Polyhedron.least(bounds(Node.Loop::upper), facts));
        }

        List<Node> bodies() {
            return loops.stream().flatMap(loop -> loop.body().stream()).toList();
        }

        private List<Polynomial> bounds(Function<Node.Loop, Polynomial> side) {
            return loops.stream().map(side).toList();
        }

        private Node.Loop empty(Polynomial lower, Polynomial upper) {
            return new Node.Loop(
                    counter,
                    lower,
                    upper,
                    List.of(),
                    LoopHints.NONE.with(LoopHints.Role.FUSED),
                    loops.get(0).origin());
        }
    }

    private Join(Analyses analyses, int strip) {
        this.analyses = analyses;
        this.strip = strip;
    }

    /**
     * For statements that begin and end with a loop, and hold loops only at their top.
     *
     * @param strip the iterations of each turn, if the loops hold no others and cannot become one
     */
    public static Verdict<Joined> apply(Schedule schedule, int strip) {
        return Gathering.of(schedule).then(gathered -> {
            Join join = new Join(schedule.analyses(), strip);
            Place place = schedule.place().assuming(gathered.assumptions());
            List<Node.Loop> stages = gathered.stages();
            return join.lagsOf(stages, place).map(lags -> {
                Shrinking shrinking = new Shrinking(stages, join.analyses.aliasing(), place);
                List<Node.Loop> shrunk = shrinking.inRings(stages, lags);
                join.assumptions.addAll(shrinking.assumptions());
                List<Node> joined = shrinking.withoutUnread(join.join(shrunk, lags, place.assuming(join.assumptions))
                        .orElseGet(() -> join.inStrips(Shifted.of(shrunk, lags, place.facts()))));
                String step = IntStream.range(0, stages.size())
                        .mapToObj(at -> stages.get(at).counter().name()
                                + (lags.each().get(at) == 0
                                        ? ""
                                        : " shifted by " + lags.each().get(at)))
                        .collect(joining(", ", "fuse ", ""));
                Schedule done = schedule.rewritten(
                        step,
                        Trees.concat(Trees.concat(gathered.before(), joined), gathered.after()),
                        Assumption.merge(gathered.assumptions(), join.assumptions));
                return new Joined(done, stages, Collections.max(lags.each()), join.inOne, shrinking.arrays());
            });
        });
    }

    private Verdict<Lags> lagsOf(List<Node.Loop> stages, Place place) {
        List<Node.Loop> rows = onlyLoops(stages);
        boolean loose = !rows.isEmpty()
                && IntStream.range(0, rows.size())
                        .allMatch(at ->
                                isRow(rows.get(at)) && mayShareLanes(rows.get(at), place.inside(stages.get(at), 0)));
        Verdict<Lags> lags = Lags.of(stages, loose, analyses, place);
        lags.granted().ifPresent(found -> assumptions.addAll(found.assumptions()));
        return lags;
    }

    /** Empty unless each body is one loop. */
    private static List<Node.Loop> onlyLoops(List<Node.Loop> loops) {
        return loops.stream()
                        .allMatch(loop -> loop.body().size() == 1
                                && loop.body().get(0) instanceof Node.Loop inner
                                && Trees.scalarsIn(inner.operands()).isEmpty()
                                && !Traffic.isWindow(inner))
                ? loops.stream().map(loop -> (Node.Loop) loop.body().get(0)).toList()
                : List.of();
    }

    private static boolean isRow(Node.Loop loop) {
        return Trees.all(loop.body(), Node.Loop.class).stream().allMatch(Traffic::isWindow);
    }

    /** Empty for innermost loops that are better apart. */
    private Optional<List<Node>> join(List<Node.Loop> stages, Lags lags, Place place) {
        Shifted shifted = Shifted.of(stages, lags, place.facts());
        if (!stages.stream().allMatch(Join::isRow)) {
            return Optional.of(byRows(shifted, place));
        }
        return lags.inStep() && stages.stream().allMatch(stage -> mayShareLanes(stage, place))
                ? Optional.of(asOne(shifted, place))
                : Optional.empty();
    }

    /** On fixed vectors, a sum that keeps its order takes its terms from the lanes, while the other work goes on. */
    private boolean mayShareLanes(Node.Loop loop, Place place) {
        Set<Scalar> carried = Liveness.carriedBy(loop);
        return !loop.hints().forbidsVectors()
                && analyses.target()
                        .vectors()
                        .filter(unit -> {
                            boolean sums = !unit.scalable()
                                    && !carried.isEmpty()
                                    && carried.stream()
                                            .allMatch(sum -> Reduction.of(loop, sum, Set.of())
                                                    .isPresent());
                            Node.Loop rest = !sums
                                    ? loop
                                    : loop.withBody(Trees.concat(
                                            carried.stream()
                                                    .map(sum -> new Node.Copy(
                                                            sum, Operand.of(Value.poison(sum.type())), loop.origin()))
                                                    .toList(),
                                            loop.body()));
                            return analyses.costs().vectorizesFreely(rest, place);
                        })
                        .isPresent();
    }

    private List<Node> byRows(Shifted rows, Place place) {
        Node.Loop hull = rows.hull();
        Node.Loop core = rows.core();
        Facts within = place.facts().inside(hull);
        List<Node> each = rows.loops.stream()
                .flatMap(loop -> Scanning.guarded(
                        Polyhedron.ALL.and(Facts.Range.of(loop)).constraints(), within, unused -> loop.body())
                        .stream())
                .toList();
        List<Node.Loop> inner = onlyLoops(rows.loops);
        Place inCore = place.inside(core.withBody(rows.bodies()), 0);
        Optional<List<Node>> together = inner.isEmpty()
                ? Optional.empty()
                : lagsOf(inner, inCore).granted().flatMap(lags -> join(inner, lags, inCore));
        if (together.isEmpty()) {
            return List.of(hull.withBody(each));
        }
        Polynomial row = Polynomial.of(rows.counter);
        Condition inside = Condition.atLeast(
                row.minus(core.lower()).min(core.upper().minus(row).plus(-1)), Polynomial.ZERO);
        return List.of(hull.withBody(
                core.operands().equals(hull.operands())
                        ? together.get()
                        : List.of(new Node.If(
                                inside,
                                together.get(),
                                compact(each),
                                hull.origin().placeOnly()))));
    }

    private List<Node> asOne(Shifted shifted, Place place) {
        inOne = true;
        Node.Loop core = shifted.core();
        Node.Loop one = core.withBody(shifted.bodies());
        List<Node> nodes = new ArrayList<>();
        shifted.loops.forEach(loop -> nodes.addAll(edge(
                loop, loop.lower(), core.lower().min(loop.upper()), core.lower().minus(loop.lower()))));
        Node.Loop passing = analyses.orderings(one, place)
                .granted()
                .map(found -> {
                    assumptions.addAll(found.assumptions());
                    return Forward.withinIterations(one, found, place);
                })
                .orElse(one);
        nodes.add(Advice.inLanes(passing, 0).with(LoopHints.Role.ALIGNED));
        shifted.loops.forEach(loop -> nodes.addAll(edge(
                loop, core.upper().max(core.lower()), loop.upper(), loop.upper().minus(core.upper()))));
        return nodes;
    }

    private static List<Node> edge(Node.Loop loop, Polynomial from, Polynomial to, Polynomial mostTrips) {
        Node.Loop part = loop.withBounds(from, to);
        return mostTrips.isZero()
                ? List.of()
                : mostTrips.isConstant()
                        ? List.of(part.with(LoopHints.Role.SMALL)
                                .with(LoopHints.ForLlvm.VECTORIZED)
                                .with(LoopHints.ForLlvm.KEEP_ROLLED))
                        : List.of(part.with(LoopHints.Role.FUSED));
    }

    private static List<Node> compact(List<Node> nodes) {
        return Trees.mapEachLoop(
                nodes,
                loop -> Traffic.isWindow(loop)
                        ? loop
                        : loop.with(LoopHints.Role.SMALL).with(LoopHints.ForLlvm.KEEP_COMPACT));
    }

    private List<Node> inStrips(Shifted shifted) {
        Node.Loop hull = shifted.hull();
        return List.of(Node.Loop.of("strip", Polynomial.ZERO, hull.trips().ceilDiv(strip), hull, number -> {
                    Polynomial first = hull.lower().plus(number.times(strip));
                    return shifted.loops.stream()
                            .<Node>map(loop -> loop.withBounds(
                                            loop.lower().equals(hull.lower()) ? first : first.max(loop.lower()),
                                            first.plus(strip).min(loop.upper()))
                                    .with(LoopHints.Role.FUSED))
                            .toList();
                })
                .with(LoopHints.Role.FUSED));
    }
}
