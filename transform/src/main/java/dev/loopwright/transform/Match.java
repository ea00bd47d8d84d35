package dev.loopwright.transform;

import dev.loopwright.analysis.cost.Dimension;
import dev.loopwright.analysis.cost.Estimate;
import dev.loopwright.analysis.cost.Price;
import dev.loopwright.analysis.cost.Scenario;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** Our price against that of the statements from before, in the worst of the circumstances that the sizes leave open. */
final class Match {
    /** A gain must not rest on misses that a core with larger caches would not have. */
    private static final int ROOMY = 2;

    /** A loop that only tests a condition which never holds runs faster than its instructions add up to. */
    private static final double WELL_PREDICTED = 1.3;

    /** Our work is taken to be so many times its estimate, and so many cycles more. */
    record Handicap(double factor, ToDoubleFunction<Scenario> cycles) {}

    private final Price ours;
    private final Handicap handicap;
    private final Price theirs;
    private final List<Double> densities;
    private final boolean conditional;
    private final Map<List<Long>, Double> ratios = new HashMap<>();

    /** @param ours 0 for the inputs that it leaves to the other */
    Match(Price ours, Handicap handicap, Price theirs, List<Double> densities, boolean conditional) {
        this.conditional = conditional;
        this.ours = ours;
        this.handicap = handicap;
        this.theirs = theirs;
        this.densities = densities;
    }

    List<Dimension> dimensions() {
        return theirs.dimensions();
    }

    boolean dependsOnConditions() {
        return conditional;
    }

    /** Our cycles over theirs, with one size for each dimension. */
    double ratio(List<Long> sizes) {
        return ratios.computeIfAbsent(sizes, unused -> {
            Scenario scenario = Scenario.LARGE;
            for (int index = 0; index < sizes.size(); index++) {
                scenario = scenario.with(dimensions().get(index), sizes.get(index));
            }
            return densities.stream()
                    .map(scenario::withDensity)
                    .mapToDouble(each -> ratio(each) * caution(each))
                    .max()
                    .orElseThrow();
        });
    }

    private double caution(Scenario scenario) {
        return handicap.factor > 1 && scenario.isRare() && dependsOnDensity(scenario) ? WELL_PREDICTED : 1;
    }

    /** Not where samples or a profile have shown that the condition is not rare. */
    private boolean dependsOnDensity(Scenario rare) {
        return theirs.in(rare.withDensity(0)).work() < theirs.in(rare).work();
    }

    private double ratio(Scenario scenario) {
        Estimate own = ours.in(scenario);
        if (own.work() == 0) {
            return 0;
        }
        Estimate other = theirs.in(scenario);
        Scenario roomy = scenario.withCaches(ROOMY);
        double extra = handicap.cycles.applyAsDouble(scenario);
        return Math.max(
                ratio(own, extra, other),
                other.memory() > own.memory() ? ratio(ours.in(roomy), extra, theirs.in(roomy)) : 0);
    }

    private double ratio(Estimate own, double extra, Estimate other) {
        Estimate cautious = new Estimate(own.work() * handicap.factor + extra, own.memory());
        // Loops that were taken apart hide less of their waiting.
        return (cautious.cycles() + (handicap.factor - 1) * Math.min(cautious.work(), cautious.memory()))
                / other.cycles();
    }

    /** Where all strides are one element, LLVM's code may be better than it looks. */
    Optional<Assumption> unlessUnitStrides() {
        Scenario unit = Scenario.LARGE.withUnit(theirs.unitStrides());
        return theirs.unitStrides().stream()
                .map(stride -> Polynomial.of(stride))
                .reduce(Polynomial::max)
                .filter(widest -> ours.in(unit).cycles() > theirs.in(unit).cycles())
                .map(widest -> new Assumption(
                        Assumption.Kind.SIZE,
                        Condition.equal(widest, Polynomial.ONE).negated()));
    }
}
