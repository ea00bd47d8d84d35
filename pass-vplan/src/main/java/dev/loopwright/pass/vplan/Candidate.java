package dev.loopwright.pass.vplan;

import dev.loopwright.pass.vplan.plan.Permute;
import dev.loopwright.pass.vplan.plan.Plan;
import dev.loopwright.pass.vplan.plan.Prices;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * A finished plan at one factor.
 *
 * @param cycles the estimate for one run of the whole loop
 * @param stages the plan as text after each step
 * @param made the permutations that the steps had to deal with
 */
record Candidate(Plan plan, Prices prices, double cycles, Map<String, Supplier<String>> stages, Permutes made) {
    /** A count of permutations. */
    record Permutes(long reverses, long splices) {
        static Permutes in(Plan plan) {
            Map<Boolean, Long> counts = plan.all().stream()
                    .filter(recipe -> recipe.action() instanceof Permute)
                    .collect(Collectors.partitioningBy(
                            recipe -> ((Permute) recipe.action()).isSplice(recipe), Collectors.counting()));
            return new Permutes(counts.getOrDefault(false, 0L), counts.getOrDefault(true, 0L));
        }
    }
}
