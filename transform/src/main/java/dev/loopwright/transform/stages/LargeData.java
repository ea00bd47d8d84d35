package dev.loopwright.transform.stages;

import dev.loopwright.analysis.cost.CodeBudget;
import dev.loopwright.analysis.cost.CostModel;
import dev.loopwright.analysis.cost.Scenario;
import dev.loopwright.analysis.cost.Traffic;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.transform.Schedule;
import dev.loopwright.transform.Version;
import java.util.ArrayList;
import java.util.List;

/** Lets a rewrite that only saves traffic compete on data far larger than the caches, and keeps it from data that fits them. */
public final class LargeData {
    /** The points of the grid at which it is priced. */
    private static final double POINTS = 8e6;

    private static final double WORTHWHILE = 0.9;
    private static final int SHORTEST_ROW = 32;

    private LargeData() {}

    /**
     * The two are schedules of the same statements.
     *
     * @param grid one of the loops that pass over the data
     * @param before the bytes that move without the rewrite
     */
    public record Claim(Node.Loop grid, Polynomial held, Polynomial before, Polynomial after) {}

    public static Verdict<Schedule> guard(Schedule candidate, Schedule baseline, Claim claim) {
        Place place = baseline.place();
        CostModel costs = baseline.analyses().costs();
        Scenario large = costs.typical(place.nest())
                .orElse(Scenario.LARGE.withSizes(
                        Math.round(Math.pow(POINTS, 1.0 / Math.max(1, Traffic.rankOf(claim.grid))))));
        if (!baseline.analyses().budget().admits(candidate.body())) {
            return Verdict.refuse(CodeBudget.SPENT);
        } else if (costs.fromMemory(candidate.body(), candidate.place(), claim.after, large)
                > WORTHWHILE * costs.fromMemory(baseline.body(), place, claim.before, large)) {
            return Verdict.refuse(Message.named("NotProfitable")
                    .text("the loops are estimated to wait for their arithmetic, and not for memory"));
        }
        List<Assumption> tests = new ArrayList<>(List.of(
                atLeast(claim.held, 2L * baseline.analyses().target().caches().second())));
        Trees.all(List.of(claim.grid), Node.Loop.class).stream()
                .filter(loop -> Traffic.rankOf(loop) == 1 && Extents.isInvariant(loop.trips()))
                .limit(1)
                .forEach(row -> tests.add(atLeast(row.trips(), SHORTEST_ROW)));
        return Version.onlyIf(candidate, tests)
                .fold(
                        Verdict::of,
                        unused -> Verdict.refuse(Message.named("NotProfitable")
                                .text("the data fits the cache, or its rows are short")
                                .minor()));
    }

    public static Assumption atLeast(Polynomial size, long least) {
        return new Assumption(Assumption.Kind.LARGE, Condition.atLeast(size, Polynomial.of(least)));
    }
}
