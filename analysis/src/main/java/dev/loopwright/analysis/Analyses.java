package dev.loopwright.analysis;

import dev.loopwright.analysis.cost.CodeBudget;
import dev.loopwright.analysis.cost.CostModel;
import dev.loopwright.analysis.dependence.Aliasing;
import dev.loopwright.analysis.dependence.DependenceTest;
import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.analysis.dependence.SideEffect;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.PublicApi;
import dev.loopwright.ir.lower.ThreadRuntime;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The questions that a pass can ask about the nests of one function. Answers are remembered. */
@PublicApi
public final class Analyses {
    private static final Symbol.Counter ONCE = new Symbol.Counter("once");

    private final Target target;
    private final Aliasing aliasing;
    private final CostModel costs;
    private final CodeBudget budget = new CodeBudget();
    private final Proofs proofs = new Proofs();
    private final Function function;
    private final boolean savesSpace;
    private final int pointerBits;
    private final Map<LoopAt, Verdict<Dependences>> dependences = new HashMap<>();

    private record LoopAt(Node.Loop loop, Facts facts) {}

    public Analyses(Function function, Target target) {
        this.function = function;
        this.target = target;
        this.aliasing = new Aliasing(function);
        this.savesSpace = function.attributes().has("optsize");
        this.pointerBits = function.layout().pointerBits();
        this.costs = new CostModel(target, this::orderings);
    }

    public Target target() {
        return target;
    }

    public Aliasing aliasing() {
        return aliasing;
    }

    /** Whether the function is compiled for size, as at -Os. */
    public boolean savesSpace() {
        return savesSpace;
    }

    public boolean hasWidePointers() {
        return pointerBits == Long.SIZE;
    }

    public CostModel costs() {
        return costs;
    }

    public Proofs proofs() {
        return proofs;
    }

    public boolean hasThreads() {
        return ThreadRuntime.serves(function);
    }

    public boolean dependsOnItsThread(Node statement) {
        return ThreadRuntime.dependsOnItsThread(statement, function);
    }

    public CodeBudget budget() {
        return budget;
    }

    /**
     * The dependences within one execution of the loop. A rewrite that relies on them adopts their assumptions. Refuses a
     * loop that holds any opaque statement.
     */
    public Verdict<Dependences> dependences(Node.Loop loop, Place place) {
        return beside(call -> false, loop, place);
    }

    /** The same, for a rewrite that runs each call as often as before. Calls whose order cannot show are no obstacle. */
    public Verdict<Dependences> orderings(Node.Loop loop, Place place) {
        return beside(call -> call.effect() == Node.Opaque.Effect.SAME_ERRNO, loop, place);
    }

    /** The same, for a rewrite that also keeps the calls in their order. */
    public Verdict<Dependences> orderingsOfAccesses(Node.Loop loop, Place place) {
        return beside(call -> call.effect() != Node.Opaque.Effect.ANY, loop, place);
    }

    private Verdict<Dependences> beside(Predicate<Node.Opaque> harmless, Node.Loop loop, Place place) {
        return Trees.all(loop.body(), Node.Opaque.class).stream()
                .filter(harmless.negate())
                .findFirst()
                .map(call -> Verdict.<Dependences>refuse(new SideEffect(call)))
                .orElseGet(() -> dependences.computeIfAbsent(
                        new LoopAt(loop, place.facts()), unused -> DependenceTest.run(aliasing, place, loop)));
    }

    /** The dependences within and between neighbouring statements, as those of a loop that runs them once. */
    public Verdict<Dependences> dependencesAmong(List<Node> neighbours, Place place) {
        Node.Loop once = new Node.Loop(
                ONCE,
                Polynomial.ZERO,
                Polynomial.ONE,
                neighbours,
                LoopHints.NONE,
                neighbours.get(0).origin());
        return orderings(once, place)
                .map(found -> new Dependences(
                        found.all().stream().filter(each -> !each.isOutermost()).toList(), found.assumed()));
    }

    public double estimatedCycles(Nest nest) {
        return Math.max(1, costs.cycles(nest.body(), Place.top(nest)));
    }

    /** Readies a nest that passes have changed for lowering. */
    public Nest finish(Nest original, Nest changed) {
        Nest hinted = BackendHints.add(TestHoisting.apply(original, changed), this);
        Nest finished = hasWidePointers() ? hinted : NarrowCounters.mark(hinted);
        budget.spend(finished.body());
        return finished;
    }
}
