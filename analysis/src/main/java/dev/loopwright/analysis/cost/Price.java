package dev.loopwright.analysis.cost;

import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.target.Target;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** What some statements cost, as a function of the sizes and of how often conditions hold. */
public final class Price {
    /** The cycles for each line that comes from the second cache, and on top of that for one from further away. */
    private static final double FIRST_MISS = 1;

    private static final double SECOND_MISS = 2;

    private final Target.Caches usualCaches;
    private final NestSizes dimensions;
    private final Unknowns unknowns;
    private final Part part;
    private final List<Around> around;
    private final List<Dimension> matter;
    private final Set<Symbol> unitStrides;

    /** A loop outside the statements, whose counter they may depend on. */
    record Around(int counter, Formula lower, Formula upper, boolean steers) {}

    Price(Parts parts, NestSizes dimensions, Part part, List<Facts.Range> ranges) {
        this.unknowns = parts.unknowns;
        this.usualCaches = parts.target.caches();
        this.unitStrides = parts.unitStrides.stream()
                .filter(stride -> !dimensions.countsALoop(stride))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        Deque<Around> loops = new ArrayDeque<>();
        Set<Symbol> steering = new HashSet<>(part.steering());
        for (int depth = ranges.size() - 1; depth >= 0; depth--) {
            Facts.Range range = ranges.get(depth);
            boolean steers = steering.contains(range.counter());
            loops.addFirst(new Around(
                    unknowns.slotOf(range.counter()),
                    unknowns.formula(range.lower()),
                    unknowns.formula(range.upper()),
                    steers && loops.stream().filter(Around::steers).count() < 2));
            steering.addAll(steers ? range.upper().minus(range.lower()).symbols() : Set.of());
        }
        this.dimensions = dimensions;
        this.part = part;
        this.around = List.copyOf(loops);
        this.matter = dimensions.all().stream()
                .filter(each -> steering.contains(each.symbol()))
                .toList();
    }

    /** The sizes that it depends on. */
    public List<Dimension> dimensions() {
        return matter;
    }

    /** The parameters for whose value 1 LLVM makes a vector version of a loop. */
    public Set<Symbol> unitStrides() {
        return unitStrides;
    }

    /** For one run of the statements, on average over the loops around them. Data that fits a cache is in it already. */
    public Estimate in(Scenario scenario) {
        return within(
                0, new Run(unknowns.values(dimensions.in(scenario)), scenario.density(), scenario.caches(usualCaches)));
    }

    private Estimate within(int depth, Run run) {
        if (depth == around.size()) {
            Usage usage = part.in(run);
            Target.Caches caches = run.caches;
            return new Estimate(
                    usage.work(),
                    (usage.fits(caches.first(), caches) ? 0 : FIRST_MISS * usage.firstMisses())
                            + (usage.fits(caches.second(), caches) ? 0 : SECOND_MISS * usage.secondMisses()));
        }
        Around loop = around.get(depth);
        double lower = loop.lower.at(run.values);
        double trips = Math.max(0, loop.upper.at(run.values) - lower);
        int samples = loop.steers ? 3 : 1;
        double work = 0;
        double memory = 0;
        for (int sample = 0; sample < samples; sample++) {
            run.values[loop.counter] = lower + Math.floor(trips * (sample + 0.5) / samples);
            Estimate estimate = within(depth + 1, run);
            work += estimate.work() / samples;
            memory += estimate.memory() / samples;
        }
        return new Estimate(work, memory);
    }
}
