package dev.loopwright.pass.tile;

import dev.loopwright.analysis.cost.Scenario;
import dev.loopwright.transform.Schedule;
import java.util.List;

/** The sizes at which tilings are compared. */
final class Ranking {
    /** Rows that crowd into a few sets of the caches, and data that fits the second. */
    private static final List<Scenario> SCENARIOS =
            List.of(Scenario.LARGE.withSizes(1024), Scenario.LARGE.withSizes(200));

    private Ranking() {}

    static double price(Schedule schedule) {
        return Math.exp(scenarios(schedule).stream()
                .mapToDouble(scenario -> Math.log(schedule.cycles(scenario)))
                .average()
                .orElseThrow());
    }

    static List<Scenario> scenarios(Schedule schedule) {
        return schedule.analyses()
                .costs()
                .typical(schedule.place().nest())
                .map(List::of)
                .orElse(SCENARIOS);
    }
}
