package dev.loopwright.transform;

import dev.loopwright.analysis.cost.CodeBudget;
import dev.loopwright.analysis.cost.CostModel;
import dev.loopwright.analysis.cost.Guarded;
import dev.loopwright.analysis.cost.Price;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.PublicApi;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Operand;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Lets a schedule compete with the statements that it started from, at small and large values of each size, and with
 * conditions rare and common. It keeps the inputs on which it wins, behind a test, and leaves the others as they were.
 *
 * <pre>
 * for (j &lt; m) for (i &lt; n) S  =&gt;  version (m &gt;= 8 &amp;&amp; n &gt;= 3) { for (i) for (j) S } else { for (j) for (i) S }
 * </pre>
 */
@PublicApi
public final class Contest {
    private static final double RARE = 0.005;
    private static final double COMMON = 0.995;
    private static final double CHECK = 3;

    /** New code has more addresses and bounds to compute before it starts. */
    private static final double ENTRY = 10;

    /** The price is rough, and our code is known less well than LLVM's. Against our own earlier work, no margin is needed. */
    private static final double CAUTION = 1.25;

    /** Code that is as long again must gain a fifth, and code that is ten times as long three quarters. */
    private static final double CHARGE_FOR_CODE = 0.3;

    static final Message TOO_LITTLE =
            Message.named("WouldLose").text("it is estimated to gain too little for the code that it adds");

    private static final Message WHEN_RARE = wouldLose(
                    "when a condition in the loops is rare, and no cheap test can tell that beforehand")
            .remedy("if it is common, say so with __builtin_expect, or build with a profile");

    /** By how much a test of a condition must lower the least sizes, and by how much a stricter one must. */
    private static final double WORTH_SAMPLING = 16;

    private static final double WORTH_A_DENSER_TEST = 2;
    private static final double NICHE = 10_000;

    private final Schedule candidate;
    private final UnaryOperator<Schedule> later;

    private final CostModel forBaseline;

    private Contest(Schedule candidate, UnaryOperator<Schedule> later, CostModel forBaseline) {
        this.forBaseline = forBaseline;
        this.candidate = candidate;
        this.later = later;
    }

    /** Refuses, as {@code WouldLose}, if no cheap test separates the inputs on which the schedule would be slower. */
    public static Verdict<Schedule> guard(Schedule candidate) {
        return guard(candidate, UnaryOperator.identity());
    }

    /** @param later what later passes are expected to make of either side */
    public static Verdict<Schedule> guard(Schedule candidate, UnaryOperator<Schedule> later) {
        return guard(candidate, later, candidate.analyses().costs());
    }

    /** For the last pass, after which the statements from before would go to LLVM as they are. */
    public static Verdict<Schedule> againstLlvm(Schedule candidate) {
        return guard(
                candidate,
                UnaryOperator.identity(),
                candidate.analyses().costs().asWritten());
    }

    private static Verdict<Schedule> guard(Schedule candidate, UnaryOperator<Schedule> later, CostModel forBaseline) {
        if (Trees.same(candidate.body(), candidate.site().start())) {
            return Verdict.of(candidate);
        }
        return candidate.analyses().budget().admits(candidate.body())
                ? new Contest(candidate, later, forBaseline).decide()
                : Verdict.refuse(CodeBudget.SPENT);
    }

    private Verdict<Schedule> decide() {
        Schedule baseline = later.apply(Schedule.startingAt(candidate.site(), Knowledge.NONE));
        Schedule ours = later.apply(candidate);
        boolean open = isOpen(baseline);
        Verdict<Schedule> always = sized(candidate, ours, baseline, open ? List.of(RARE, COMMON) : List.of(COMMON));
        Verdict<Schedule> atBest = open ? sized(candidate, ours, baseline, List.of(COMMON)) : always;
        if (atBest.granted().isEmpty()
                || always.granted()
                        .filter(plain -> strictness(plain)
                                <= WORTH_SAMPLING * strictness(atBest.granted().orElseThrow()))
                        .isPresent()) {
            return always;
        }
        Stream<Schedule> sampled = Sampling.of(candidate).stream()
                .flatMap(sampling -> Sampling.QUORUMS.stream().map(sampling::withQuorum))
                .flatMap(sampling -> sized(
                        sampling.guard(candidate),
                        sampling.guard(ours),
                        sampling.asIfDense(baseline),
                        List.of(RARE, COMMON))
                        .granted()
                        .stream());
        return Stream.concat(always.granted().stream(), sampled)
                .reduce((sparser, denser) ->
                        strictness(denser) * WORTH_A_DENSER_TEST < strictness(sparser) ? denser : sparser)
                .map(Verdict::of)
                .orElse(Verdict.refuse(WHEN_RARE));
    }

    private static boolean isOpen(Schedule schedule) {
        return Trees.all(schedule.body(), Node.If.class).stream().anyMatch(Guarded::isOpen);
    }

    /** The product of the least sizes. A test that leaves out large sizes counts as a high one. */
    private static double strictness(Schedule guarded) {
        return guarded.tests().stream()
                .map(Assumption::condition)
                .mapToDouble(test -> !(test instanceof Condition.Sign sign)
                                || sign.relation() == Condition.Relation.NON_ZERO
                        ? 1
                        : sign.relation() == Condition.Relation.ZERO
                                        || sign.value().constantTerm().signum() > 0
                                ? NICHE
                                : Math.max(1, -sign.value().constantTerm().doubleValue()))
                .reduce(1, (product, size) -> product * size);
    }

    private Verdict<Schedule> sized(Schedule result, Schedule ours, Schedule theirs, List<Double> densities) {
        CostModel costs = ours.analyses().costs();
        Place place = ours.site().place();
        // The checks before a nest are paid once, and so weigh only on its outermost loops.
        int checks = ours.tests().size()
                + (place.facts().ranges().isEmpty()
                        ? Assumption.merge(
                                        place.nest().assumptions(),
                                        ours.history().assumptions())
                                .size()
                        : 0);
        Optional<Price> rows = Optional.of(place.nest())
                .filter(nest -> !nest.setting().rows().tables().isEmpty()
                        && place.facts().ranges().isEmpty()
                        && ours.site().isAsLifted())
                .map(costs::ofRowCheck);
        Match.Handicap handicap = new Match.Handicap(
                ours.site().isAsLifted() ? CAUTION : 1,
                scenario -> ENTRY
                        + CHECK * checks
                        + rows.map(check -> check.in(scenario).work()).orElse(0.0));
        Thresholds search = new Thresholds(
                new Match(
                        costs.price(ours.body(), ours.untested(), ours.tests()),
                        handicap,
                        forBaseline.price(theirs.body(), place),
                        densities,
                        isOpen(theirs)),
                ours.place().facts());
        return search.find(
                        costs.typical(place.nest()),
                        1
                                / (1
                                        + CHARGE_FOR_CODE
                                                * Math.log1p((double) Trees.all(ours.body())
                                                                .size()
                                                        / Trees.all(theirs.body())
                                                                .size())),
                        dimension -> Loops.areSteadyIn(
                                ours.site().start(), List.of(new Operand.Index(dimension.extent(), Type.I64))))
                .then(tests -> Version.onlyIf(result, tests));
    }

    static Message wouldLose(String when) {
        return Message.named("WouldLose").text("it is estimated to be no faster " + when);
    }
}
