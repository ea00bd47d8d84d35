package dev.loopwright.analysis;

import dev.loopwright.analysis.cost.CostModel;
import dev.loopwright.analysis.cost.Sizes;
import dev.loopwright.analysis.dependence.Aliasing;
import dev.loopwright.analysis.dependence.DependenceTest;
import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.order.BestOrder;
import dev.loopwright.analysis.order.OrderSearch;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.PublicApi;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The questions that a pass can ask about the nests of one function. Answers are remembered. */
@PublicApi
public final class Analyses {
    private final Target target;
    private final Aliasing aliasing;
    private final CostModel costs;
    private final boolean savesSpace;
    private final Map<LoopAt, Verdict<Dependences>> dependences = new HashMap<>();
    private final Map<OrderQuestion, BestOrder> orders = new HashMap<>();

    private record LoopAt(Node.Loop loop, Facts facts) {}

    private record OrderQuestion(LoopAt subject, Set<Scalar> liveAfter, boolean insist) {}

    public Analyses(Function function, Target target) {
        this.target = target;
        this.aliasing = new Aliasing(function);
        this.savesSpace = function.attributes().has("optsize");
        this.costs = new CostModel(target, this::dependences);
    }

    public Target target() {
        return target;
    }

    /** Whether the function is compiled for size, as at -Os. */
    public boolean savesSpace() {
        return savesSpace;
    }

    public Aliasing aliasing() {
        return aliasing;
    }

    public CostModel costs() {
        return costs;
    }

    /** The dependences within one execution of the loop. A rewrite that relies on them adopts their assumptions. */
    public Verdict<Dependences> dependences(Node.Loop loop, Place place) {
        return dependences.computeIfAbsent(
                new LoopAt(loop, place.facts()), unused -> DependenceTest.run(aliasing, place, loop));
    }

    /** The best legal order of the band that starts at the loop; with {@code insist}, the best that is a change. */
    public BestOrder bestOrder(Node.Loop loop, Place place, boolean insist) {
        return orders.computeIfAbsent(
                new OrderQuestion(new LoopAt(loop, place.facts()), place.liveAfter(), insist),
                unused -> OrderSearch.run(loop, place, () -> dependences(loop, place), costs, insist));
    }

    /** The estimated cycles of the statements, once every band in them has its best legal order. */
    public double cyclesAtBest(List<Node> nodes, Place place) {
        return costs.cycles(place.mapLoops(nodes, this::ordered), place);
    }

    private List<Node> ordered(Node.Loop loop, Place place) {
        Node.Loop best = loop.hints().invitesRestructuring()
                ? bestOrder(loop, place, false).loop()
                : loop;
        return List.of(place.mapInnerLoops(best, this::ordered));
    }

    public double estimatedCycles(Nest nest) {
        return Math.max(1, costs.cycles(nest.body(), Place.top(nest)));
    }

    /** Readies a nest that passes have changed for lowering. */
    public Nest finish(Nest original, Nest changed) {
        return BackendHints.add(Sizes.hoist(original, changed), this);
    }
}
