package dev.loopwright.pass.vplan;

import dev.loopwright.analysis.cost.CostModel;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.analysis.target.Work;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.pass.vplan.build.PlanBuilder;
import dev.loopwright.pass.vplan.plan.Memory;
import dev.loopwright.pass.vplan.plan.Plan;
import dev.loopwright.pass.vplan.plan.PlanPrinter;
import dev.loopwright.pass.vplan.plan.PlanVerifier;
import dev.loopwright.pass.vplan.plan.Prices;
import dev.loopwright.pass.vplan.plan.Read;
import dev.loopwright.pass.vplan.plan.Recipe;
import dev.loopwright.pass.vplan.plan.Uniform;
import dev.loopwright.pass.vplan.steps.FactorRange;
import dev.loopwright.pass.vplan.steps.Hoisting;
import dev.loopwright.pass.vplan.steps.Narrowing;
import dev.loopwright.pass.vplan.steps.Negations;
import dev.loopwright.pass.vplan.steps.Permutations;
import dev.loopwright.pass.vplan.steps.Prefetching;
import dev.loopwright.pass.vplan.steps.Reframing;
import dev.loopwright.pass.vplan.steps.Segments;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Builds the plans for one loop, runs the steps on them, and picks the cheapest factor. */
final class Planner {
    private static final int LARGEST_GROUP = 8;
    private static final int MOST_FIXED_VECTORS = 4;
    /** Unknown trips count as this many in a loop that has others around it: rows are shorter than whole arrays. */
    private static final double USUAL_ROW = 256;

    private final Node.Loop loop;
    private final Place place;
    private final Legality legality;
    private final Target target;
    private final VectorUnit unit;
    private final Settings settings;

    Planner(Node.Loop loop, Place place, Legality legality, Target target, Settings settings) {
        this.loop = loop;
        this.place = place;
        this.legality = legality;
        this.target = target;
        this.unit = target.vectors().orElseThrow();
        this.settings = settings;
    }

    /** With {@code narrowest}, the factor is one register, so that short tests cross several vector iterations. */
    Verdict<Candidate> best(boolean narrowest) {
        return build().then(first -> {
            List<Candidate> candidates = new ArrayList<>();
            List<Prices> left = factors(first, narrowest);
            while (!left.isEmpty()) {
                FactorRange range = new FactorRange(left);
                candidates.addAll(improve(build().granted().orElseThrow(), range));
                left = left.subList(range.factors().size(), left.size());
            }
            return candidates.stream()
                    .min(Comparator.comparingDouble(Candidate::cycles))
                    .map(Verdict::of)
                    .orElse(Verdict.refuse(
                            Message.named("NoFactor").text("a dependence is shorter than the narrowest vector")));
        });
    }

    /** The plan for the iterations that a wider fixed factor leaves over. */
    Candidate forOneRegister() {
        Plan plan = build().granted().orElseThrow();
        return improve(plan, unit.registerBits() / widest(plan));
    }

    Verdict<Candidate> at(int factor) {
        return build().map(plan -> improve(plan, factor));
    }

    private Candidate improve(Plan plan, int factor) {
        return improve(plan, new FactorRange(List.of(new Prices(target, factor))))
                .get(0);
    }

    private Verdict<Plan> build() {
        return PlanBuilder.build(loop, place, legality.contested(), unit).map(plan -> {
            Narrowing.run(plan);
            Negations.move(plan);
            return plan;
        });
    }

    /** On a fixed target, addresses and counters that are wider than the data do not set the factor. */
    private int widest(Plan plan) {
        return plan.all().stream()
                .filter(recipe ->
                        unit.scalable() || recipe.action() instanceof Memory || recipe.action() instanceof Read)
                .mapToInt(Recipe::bits)
                .reduce(Byte.SIZE, Math::max);
    }

    private List<Prices> factors(Plan plan, boolean narrowest) {
        int one = (unit.scalable() ? Prices.SCALABLE_UNIT_BITS : unit.registerBits()) / widest(plan);
        // Without 64-bit elements, LLVM has no scalable vector of factor 1.
        int least = unit.supports(Type.I64) ? one : Math.max(2, one);
        int most = narrowest ? least : one * (unit.scalable() ? LARGEST_GROUP : MOST_FIXED_VECTORS);
        List<Prices> all = IntStream.iterate(least, factor -> factor <= most, factor -> factor * 2)
                .filter(factor ->
                        unit.scalable() || factor <= legality.mostLanes().orElse(factor))
                .mapToObj(factor -> new Prices(target, factor))
                .toList();
        int wished = loop.hints()
                .lanes()
                .map(lanes -> lanes.vectors() * one)
                .orElse(loop.hints().width());
        boolean inLanes = loop.hints().lanes().isEmpty() && !loop.hints().has(LoopHints.Mark.SCALABLE_WIDTH);
        List<Prices> granted = all.stream()
                .filter(prices -> (inLanes ? prices.lanes() : prices.factor()) == wished)
                .toList();
        return granted.isEmpty() ? all : granted;
    }

    private List<Candidate> improve(Plan plan, FactorRange range) {
        Map<String, String> stages = new LinkedHashMap<>();
        BiConsumer<String, Runnable> step = (name, change) -> {
            change.run();
            PlanVerifier.verify(plan);
            stages.put(name, PlanPrinter.print(plan));
        };
        boolean byLength = unit.scalable() && settings.tail() == Settings.TailFolding.EVL;
        step.accept("initial plan", () -> {});
        long reverses = Candidate.Permutes.in(plan).reverses();
        if (byLength || !unit.scalable()) {
            step.accept("after forming segments", () -> Segments.form(plan, range));
        }
        if (settings.eliminate()) {
            step.accept("after eliminating permutations", () -> Permutations.eliminate(plan));
        }
        if (settings.stride() && unit.scalable()) {
            step.accept("after converting to strides", () -> Reframing.convertToStrides(plan, range));
        }
        if (byLength) {
            step.accept("after turning the header mask into a length", () -> Reframing.foldTailByLength(plan));
        }
        Candidate.Permutes made =
                new Candidate.Permutes(reverses, Candidate.Permutes.in(plan).splices());
        if (byLength && settings.eliminateAgain()) {
            step.accept("after eliminating permutations again", () -> Permutations.eliminate(plan));
        }
        if (!unit.scalable()) {
            step.accept("after adding prefetches", () -> Prefetching.add(plan));
        }
        step.accept("after hoisting", () -> Hoisting.run(plan));
        return range.factors().stream()
                .map(prices -> new Candidate(plan, prices, cycles(plan, prices), stages, made))
                .toList();
    }

    /** The estimate for as many trips as the cost model assumes, at the rate of a usual run. */
    private double cycles(Plan plan, Prices prices) {
        double assumed = CostModel.trips(loop, place.facts());
        double lanes = Math.min(prices.lanes(), legality.mostLanes().orElse(Integer.MAX_VALUE));
        double trips =
                loop.trips().isConstant() || place.facts().ranges().isEmpty() ? assumed : Math.min(assumed, USUAL_ROW);
        double iterations = loop.trips().isConstant()
                ? Math.ceil(trips / lanes)
                : Math.max(1, trips / lanes + (unit.scalable() ? 0.5 : 0));
        double iteration = target.floatingLatency()
                + cycles(plan.body(), prices, place.facts().inside(loop));
        // Each register too many is stored and loaded again in the hottest loop.
        double spilling = 1 + Pressure.excess(plan, prices) * (unit.scalable() ? 1 : 0.05);
        double results = plan.results().stream()
                .flatMap(result -> result.cells().stream())
                .mapToDouble(cell -> prices.of(Work.REDUCTION, cell.element().bits()))
                .sum();
        return (iterations * iteration * spilling + results + target.floatingLatency()) * assumed / trips;
    }

    private double cycles(List<Recipe> recipes, Prices prices, Facts facts) {
        double sum = 0;
        for (Recipe recipe : recipes) {
            double busy = recipe.action().cycles(recipe, prices);
            // Scalable cores issue in order, so a short instruction also costs the wait for its result.
            boolean waits = unit.scalable() && busy > 0 && !(recipe.action() instanceof Uniform);
            sum += waits ? busy + target.floatingLatency() : busy;
            if (recipe.action() instanceof Uniform uniform && uniform.node() instanceof Node.Loop inner) {
                double each =
                        cycles(recipe.bodies().get(0), prices, facts.inside(inner)) + target.scalarCycles(Work.ACCESS);
                // An inner loop in lanes usually has a recurrence, whose wait only more work per iteration hides.
                sum += CostModel.trips(inner, facts) * Math.max(each, target.floatingLatency());
            } else {
                sum += recipe.bodies().stream()
                        .mapToDouble(body -> cycles(body, prices, facts))
                        .sum();
            }
        }
        return sum;
    }
}
