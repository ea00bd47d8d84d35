package dev.loopwright.transform;

import dev.loopwright.analysis.cost.Scenario;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.symbolic.Polynomial;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds a range of each size around the typical ones, in which one price beats another. */
final class Neighbourhood {
    private static final List<Double> SPREADS = List.of(4.0, 2.0, 1.25);
    private static final int MOST_DIMENSIONS = 5;

    private Neighbourhood() {}

    /** The tests for the widest range whose corners all win. */
    static Optional<List<Assumption>> around(Scenario typical, Match match, double worthwhile) {
        List<Long> centre = match.dimensions().stream().map(typical::tripsOf).toList();
        if (centre.isEmpty()
                || centre.size() > MOST_DIMENSIONS
                || match.ratio(centre) == 0
                || match.ratio(centre) > worthwhile) {
            return Optional.empty();
        }
        return SPREADS.stream()
                .filter(spread -> IntStream.range(0, 1 << centre.size())
                        .allMatch(corner -> match.ratio(corner(centre, spread, corner)) <= 1))
                .findFirst()
                .map(spread -> tests(match, corner(centre, spread, 0), corner(centre, spread, -1)));
    }

    /** @param high a bit for each size that is at the top of its range */
    private static List<Long> corner(List<Long> centre, double spread, int high) {
        return IntStream.range(0, centre.size())
                .mapToObj(index -> (long)
                        ((high >> index & 1) == 1 ? centre.get(index) * spread : Math.ceil(centre.get(index) / spread)))
                .toList();
    }

    private static List<Assumption> tests(Match match, List<Long> least, List<Long> most) {
        List<Assumption> tests =
                new ArrayList<>(match.unlessUnitStrides().stream().toList());
        for (int index = 0; index < least.size(); index++) {
            Polynomial extent = match.dimensions().get(index).extent();
            tests.add(Version.atLeast(extent, least.get(index)));
            tests.add(Version.atLeast(extent.negated(), -most.get(index)));
        }
        return tests;
    }
}
