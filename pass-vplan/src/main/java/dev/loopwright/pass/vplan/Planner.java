package dev.loopwright.pass.vplan;

import dev.loopwright.analysis.Analyses;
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
import dev.loopwright.pass.vplan.build.Stopping;
import dev.loopwright.pass.vplan.plan.Memory;
import dev.loopwright.pass.vplan.plan.OrderedSum;
import dev.loopwright.pass.vplan.plan.Packed;
import dev.loopwright.pass.vplan.plan.Plan;
import dev.loopwright.pass.vplan.plan.PlanPrinter;
import dev.loopwright.pass.vplan.plan.Prices;
import dev.loopwright.pass.vplan.plan.Read;
import dev.loopwright.pass.vplan.plan.Recipe;
import dev.loopwright.pass.vplan.plan.Uniform;
import dev.loopwright.pass.vplan.steps.FactorRange;
import dev.loopwright.pass.vplan.steps.Forwarding;
import dev.loopwright.pass.vplan.steps.Narrowing;
import dev.loopwright.pass.vplan.steps.Negations;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Builds the plans for one loop, runs the steps on them, and picks the cheapest factor. */
final class Planner {

    /** Unknown trips count as this many in a loop that has others around it: rows are shorter than whole arrays. */
    static final double USUAL_ROW = 256;

    private static final int LONGEST_FORWARDED = 16;

    private final Node.Loop loop;
    private final Place place;
    private final Legality legality;
    private final Target target;
    private final CostModel costs;
    private final VectorUnit unit;
    private final Settings settings;
    private final Optional<Stopping> stopping;

    Planner(Node.Loop loop, Place place, Legality legality, Analyses analyses, Settings settings) {
        this(loop, place, legality, analyses, settings, Optional.empty());
    }

    /** A loop that stops is estimated for the trips of a usual row. */
    Planner(
            Node.Loop loop,
            Place place,
            Legality legality,
            Analyses analyses,
            Settings settings,
            Optional<Stopping> stopping) {
        this.stopping = stopping;
        this.loop = loop;
        this.place = place;
        this.legality = legality;
        this.target = analyses.target();
        this.costs = analyses.costs();
        this.unit = target.vectors().orElseThrow();
        this.settings = settings;
    }

    /** With {@code narrowest}, the factor is one register, so that short tests cross several vector iterations. */
    Verdict<Candidate> best(boolean narrowest) {
        return build().then(first -> {
            List<Candidate> candidates = new ArrayList<>();
            List<Prices> left = factors(first, narrowest);
            while (!left.isEmpty()) {
                List<Candidate> alike =
                        improve(candidates.isEmpty() ? first : build().granted().orElseThrow(), left);
                candidates.addAll(alike);
                left = left.subList(alike.size(), left.size());
            }
            atShortDistance().ifPresent(candidates::add);
            return candidates.stream()
                    .min(Comparator.comparingDouble(Candidate::cycles))
                    .map(Verdict::of)
                    .orElse(Verdict.refuse(
                            Message.named("NoFactor").text("a dependence is shorter than the narrowest vector")));
        });
    }

    /** With as many lanes as a dependence is long, each vector passes on to the next in a register. */
    private Optional<Candidate> atShortDistance() {
        int lanes = legality.mostLanes().orElse(Integer.MAX_VALUE);
        VectorUnit fixed = new FixedLength(unit);
        if (lanes > LONGEST_FORWARDED || stopping.isPresent()) {
            return Optional.empty();
        }
        return build(fixed)
                .granted()
                .map(plan ->
                        improve(plan, List.of(new Prices(target, fixed, lanes))).get(0))
                .filter(candidate -> Forwarding.apply(candidate.plan(), lanes))
                .map(candidate -> new Candidate(
                        candidate.plan(),
                        candidate.prices(),
                        cycles(candidate.plan(), candidate.prices()),
                        candidate.stages(),
                        candidate.made()));
    }

    /** The plan for the iterations that a wider fixed factor leaves over. */
    Candidate forOneRegister(int wider) {
        Plan plan = build().granted().orElseThrow();
        return improve(plan, Math.min(wider, unit.registerBits() / widest(plan)));
    }

    Verdict<Candidate> at(int factor) {
        return build().map(plan -> improve(plan, factor));
    }

    private Candidate improve(Plan plan, int factor) {
        return improve(plan, List.of(new Prices(target, factor))).get(0);
    }

    private Verdict<Plan> build() {
        return build(unit);
    }

    private Verdict<Plan> build(VectorUnit view) {
        return PlanBuilder.build(loop, place, legality.contested(), view, stopping)
                .map(plan -> {
                    Narrowing.run(plan);
                    Negations.move(plan);
                    return plan;
                });
    }

    /** Where LLVM can split a long vector freely, addresses and counters that are wider than the data do not set the factor. */
    private int widest(Plan plan) {
        return plan.all().stream()
                .filter(recipe -> unit.has(VectorUnit.Ability.REGISTER_GROUPS)
                        || recipe.action() instanceof Memory
                        || recipe.action() instanceof Read
                        || recipe.action() instanceof Packed
                        || recipe.action() instanceof OrderedSum)
                .mapToInt(recipe -> recipe.action() instanceof Packed && !unit.scalable()
                        ? Math.max(Integer.SIZE, recipe.bits())
                        : recipe.bits())
                .reduce(Byte.SIZE, Math::max);
    }

    private List<Prices> factors(Plan plan, boolean narrowest) {
        int one = (unit.scalable() ? Prices.SCALABLE_UNIT_BITS : unit.registerBits()) / widest(plan);
        // Without 64-bit elements, LLVM has no scalable vector of factor 1.
        int least = unit.supports(Type.I64) ? one : Math.max(2, one);
        // One register reaches the next event as soon as several would.
        int most = narrowest || (plan.stops() && !unit.scalable()) ? least : one * unit.largestGroup();
        List<Prices> all = IntStream.iterate(least, factor -> factor <= most, factor -> factor * 2)
                .filter(factor -> unit.has(VectorUnit.Ability.EXPLICIT_LENGTH)
                        || factor <= legality.mostLanes().orElse(factor))
                .mapToObj(factor -> new Prices(target, factor))
                .filter(prices ->
                        plan.all().stream().allMatch(recipe -> recipe.action().suits(prices)))
                .toList();
        int wished = loop.hints()
                .lanes()
                .map(lanes -> lanes.vectors() * one)
                .orElse(loop.hints().width());
        boolean inLanes = loop.hints().lanes().isEmpty() && !loop.hints().has(LoopHints.Pragma.SCALABLE_WIDTH);
        List<Prices> granted = all.stream()
                .filter(prices -> (inLanes ? prices.lanes() : prices.factor()) == wished)
                .toList();
        return granted.isEmpty() ? all : granted;
    }

    /** The candidates for the first of the factors, and for those after it that the steps treat alike. */
    private List<Candidate> improve(Plan plan, List<Prices> factors) {
        FactorRange range = new FactorRange(factors);
        Map<String, Supplier<String>> stages = new LinkedHashMap<>();
        Candidate.Permutes made = PlanSteps.run(
                plan,
                range,
                factors.get(0).unit(),
                settings,
                stage -> stages.put(stage, () -> printed(stage, factors)));
        return range.factors().stream()
                .map(prices -> new Candidate(plan, prices, cycles(plan, prices), stages, made))
                .toList();
    }

    /** Plans again, since the steps change a plan in place and few runs ask to see it. */
    private String printed(String wanted, List<Prices> factors) {
        VectorUnit view = factors.get(0).unit();
        Plan plan = build(view).granted().orElseThrow();
        StringBuilder text = new StringBuilder();
        PlanSteps.run(
                plan,
                new FactorRange(factors),
                view,
                settings,
                stage -> text.append(stage.equals(wanted) ? PlanPrinter.print(plan) : ""));
        return text.toString();
    }

    /** The estimate for as many trips as the cost model assumes, at the rate of a usual run. */
    private double cycles(Plan plan, Prices prices) {
        double assumed = plan.stops() ? USUAL_ROW : costs.trips(loop, place);
        double lanes = Math.min(prices.lanes(), legality.mostLanes().orElse(Integer.MAX_VALUE));
        double trips =
                loop.trips().isConstant() || place.facts().ranges().isEmpty() ? assumed : Math.min(assumed, USUAL_ROW);
        double iterations = loop.trips().isConstant()
                ? Math.ceil(trips / lanes)
                : Math.max(1, trips / lanes + (unit.has(VectorUnit.Ability.EXPLICIT_LENGTH) ? 0.5 : 0));
        double all = (plan.stops() && target.reorderWindow() > 0 ? 1 : target.floatingLatency())
                + cycles(plan.body(), prices, place.facts().inside(loop));
        // A core that looks ahead does the other work while an ordered sum waits.
        double waiting = plan.body().stream()
                .filter(recipe -> target.reorderWindow() > 0 && recipe.action() instanceof OrderedSum)
                .mapToDouble(recipe -> recipe.action().cycles(recipe, prices))
                .sum();
        double iteration = Math.max(all - waiting, waiting);
        // Each register too many is stored and loaded again in the hottest loop.
        double spilling = 1 + Pressure.excess(plan, prices) * unit.tuning().spillShare();
        double results = plan.results().stream()
                .mapToDouble(result -> result.cycles(prices))
                .sum();
        return (iterations * iteration * spilling + results + target.floatingLatency()) * assumed / trips;
    }

    private double cycles(List<Recipe> recipes, Prices prices, Facts facts) {
        double sum = 0;
        for (Recipe recipe : recipes) {
            double busy = recipe.action().cycles(recipe, prices);
            sum += busy > 0 && !(recipe.action() instanceof Uniform)
                    ? busy + unit.tuning().resultWait()
                    : busy;
            if (recipe.action() instanceof Uniform uniform && uniform.node() instanceof Node.Loop inner) {
                double each =
                        cycles(recipe.bodies().get(0), prices, facts.inside(inner)) + target.scalarCycles(Work.ACCESS);
                // An inner loop in lanes usually has a recurrence, whose wait only more work per iteration hides.
                sum += costs.trips(inner, new Place(place.nest(), facts, Set.of()))
                        * Math.max(each, target.floatingLatency());
            } else {
                sum += recipe.bodies().stream()
                        .mapToDouble(body -> cycles(body, prices, facts))
                        .sum();
            }
        }
        return sum;
    }
}
