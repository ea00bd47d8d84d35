package dev.loopwright.analysis.cost;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.ir.PublicApi;
import dev.loopwright.ir.nest.Odds;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Values for what only a run knows: each size, and how often conditions hold. A price is a function of these. */
@PublicApi
public final class Scenario {
    /** Every loop makes 1000 trips, and every condition holds half of the time. */
    public static final Scenario LARGE = new Scenario(1000, Map.of(), 0.5, Set.of(), 1);

    private static final int USUAL_STEP = 3;

    private final long usualTrips;
    private final Map<Dimension, Long> trips;
    private final double density;
    private final Set<Symbol> ones;
    private final int cacheFactor;

    private Scenario(long usualTrips, Map<Dimension, Long> trips, double density, Set<Symbol> ones, int cacheFactor) {
        this.cacheFactor = cacheFactor;
        this.usualTrips = usualTrips;
        this.trips = trips;
        this.density = density;
        this.ones = ones;
    }

    /** With so many trips for each loop that has no count of its own. */
    public Scenario withSizes(long size) {
        return new Scenario(size, trips, density, ones, cacheFactor);
    }

    public Scenario with(Dimension dimension, long size) {
        Map<Dimension, Long> more = new HashMap<>(trips);
        more.put(dimension, size);
        return new Scenario(usualTrips, more, density, ones, cacheFactor);
    }

    /** With this share, from 0 to 1, for the arm of each branch that holds more work, as far as its {@link Odds} allow. */
    public Scenario withDensity(double share) {
        return new Scenario(usualTrips, trips, share, ones, cacheFactor);
    }

    /** With these strides at one element.  Otherwise a step is short, and a pitch is long. */
    public Scenario withUnit(Set<Symbol> strides) {
        return new Scenario(usualTrips, trips, density, strides, cacheFactor);
    }

    /** On a core whose caches are so many times as large as the target says. */
    public Scenario withCaches(int factor) {
        return new Scenario(usualTrips, trips, density, ones, factor);
    }

    Target.Caches caches(Target.Caches usual) {
        return new Target.Caches(usual.line(), usual.first() * cacheFactor, usual.second() * cacheFactor);
    }

    public long tripsOf(Dimension dimension) {
        return trips.getOrDefault(dimension, usualTrips);
    }

    public boolean isRare() {
        return density < 0.1;
    }

    double density() {
        return density;
    }

    double valueOf(Symbol parameter, boolean isStep) {
        return ones.contains(parameter) ? 1 : isStep ? USUAL_STEP : (double) Math.max(usualTrips, LARGE.usualTrips);
    }
}
