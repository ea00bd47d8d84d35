package dev.loopwright.analysis.cost;

import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.target.Work;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Estimates the cycles of a tree. The figures rank two trees for the same work; they do not predict a run. */
public final class CostModel {
    private static final double SCALAR_ENTRY = 2;
    private static final double VECTOR_ENTRY = 10;
    private static final double REPEAT_TRIPS = 16;

    private final Target target;
    private final BiFunction<Node.Loop, Place, Verdict<Dependences>> dependences;
    private final Map<Iteration, InnerLoop> innerLoops;
    private final boolean vectors;

    /** Bounds and outer loops are left out, so that the many orders of a band share one dependence test. */
    private record Iteration(Symbol.Counter counter, List<Node> body) {}

    public CostModel(Target target, BiFunction<Node.Loop, Place, Verdict<Dependences>> dependences) {
        this(target, dependences, new HashMap<>(), true);
    }

    private CostModel(
            Target target,
            BiFunction<Node.Loop, Place, Verdict<Dependences>> dependences,
            Map<Iteration, InnerLoop> innerLoops,
            boolean vectors) {
        this.target = target;
        this.dependences = dependences;
        this.innerLoops = innerLoops;
        this.vectors = vectors;
    }

    /** The model in which no loop gets vectorized later on. */
    public CostModel scalar() {
        return new CostModel(target, dependences, innerLoops, false);
    }

    /** The trips that the estimates assume for the loop. */
    public static double trips(Node.Loop loop, Facts facts) {
        return new Nominal(facts).enter(Facts.Range.of(loop));
    }

    /** The cycles if all data were in the first cache. */
    public double work(Node.Loop loop, Place place) {
        return loop(loop, place, new Nominal(place.facts()));
    }

    public double cycles(List<Node> nodes, Place place) {
        return work(nodes, place, new Nominal(place.facts()))
                + new Traffic(target.caches(), new Nominal(place.facts())).cycles(nodes);
    }

    /** Whether the iterations of an innermost loop are expected to run in vector lanes. */
    public boolean vectorizes(Node.Loop loop, Place place) {
        return inner(loop, place).lanes() > 1;
    }

    /** Whether the loop holds no loop that is left once the tiny ones are unrolled. */
    public static boolean isInnermost(Node.Loop loop) {
        return Trees.all(loop.body()).stream()
                .noneMatch(node -> node instanceof Node.Repeat
                        || node instanceof Node.VectorLoop
                        || (node instanceof Node.Loop inner && !InnerLoop.isUnrolled(inner)));
    }

    private double work(List<Node> nodes, Place place, Nominal nominal) {
        List<Place> places = place.ofEach(nodes);
        return IntStream.range(0, nodes.size())
                .mapToDouble(i -> work(nodes.get(i), places.get(i), nominal))
                .sum();
    }

    private double work(Node node, Place place, Nominal nominal) {
        if (node instanceof Node.Loop loop) {
            return loop(loop, place, nominal);
        } else if (node instanceof Node.VectorLoop vector) {
            int lanes = target.vectors()
                    .map(unit -> unit.registerBits() / Integer.SIZE)
                    .orElse(1);
            // The estimate of an innermost loop allows for vectors already.
            return work(vector.effects(), place, nominal) / (isInnermost(vector.effects()) ? 1 : lanes);
        } else if (node.bodies().isEmpty()) {
            return node instanceof Node.Compute compute
                    ? target.scalarCycles(
                            Works.of(compute.operation(), compute.target().type()))
                    : target.scalarCycles(Work.ACCESS);
        }
        double first = work(node.bodies().get(0), place.inside(node, 0), nominal);
        if (node instanceof Node.If branch) {
            return (first + work(branch.otherwise(), place.inside(node, 1), nominal)) / 2;
        }
        return node instanceof Node.Repeat ? REPEAT_TRIPS * first : first;
    }

    private double loop(Node.Loop loop, Place place, Nominal nominal) {
        double trips = nominal.enter(Facts.Range.of(loop));
        if (!isInnermost(loop)) {
            return SCALAR_ENTRY + trips * work(loop.body(), place.inside(loop, 0), nominal);
        }
        InnerLoop inner = inner(loop, place);
        return inner.lanes() == 1 || !vectors
                ? SCALAR_ENTRY + trips * inner.scalarCycles()
                : VECTOR_ENTRY + Math.max(trips, inner.lanes()) * inner.cycles();
    }

    private InnerLoop inner(Node.Loop loop, Place place) {
        return innerLoops.computeIfAbsent(
                new Iteration(loop.counter(), loop.body()),
                unused ->
                        InnerLoop.of(loop, place, dependences.apply(loop, place).granted(), target));
    }
}
