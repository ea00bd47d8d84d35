package dev.loopwright.pass.vplan;

import dev.loopwright.analysis.cost.CodeBudget;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.Comparison;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.pass.PassContext;
import dev.loopwright.pass.vplan.plan.Stretch;
import dev.loopwright.pass.vplan.stop.Events;
import dev.loopwright.pass.vplan.stop.Search;
import dev.loopwright.pass.vplan.stop.Uneventful;
import dev.loopwright.transform.Schedule;
import dev.loopwright.transform.Version;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;

/**
 * Runs a {@link Search} in lanes from one event to the next, and each event itself in the scalar loop.
 *
 * <pre>
 * the first few iterations, which are all that a short search sees;
 * while (again) { lanes, up to an event; the scalar loop, up to its pause; }
 * </pre>
 */
final class Stretches {
    private static final int SHORTEST_START = 8;

    /** A core that looks ahead runs past a scalar search whose length it has guessed, but must wait for the result of lanes. */
    private static final int SHORTEST_GUESSED_START = 16;

    private static final int LONGEST_START = 32;

    /** Run-time tests cover so many iterations, which keeps them true of small arrays that lie close together. */
    private static final int TESTED_AT_ONCE = 1024;

    private static final int LONGEST_PAUSE = 1024;

    /** A running extreme changes often at first, so a counted loop must be so many times as long as the scalar start. */
    private static final long STARTS_TO_GAIN = 12;

    /** The statements, and the plan in them. */
    record Outcome(Schedule schedule, Candidate plan) {}

    private final Schedule schedule;
    private final Search search;
    private final Uneventful between;
    private final PassContext context;
    private final Settings settings;
    private final Origin origin;
    private final Polynomial now;
    private final Scalar pause = new Scalar("pause", Type.I64);
    private final Scalar end = new Scalar("end", Type.I64);

    private Stretches(Schedule schedule, Search search, Uneventful between, PassContext context, Settings settings) {
        this.schedule = schedule;
        this.search = search;
        this.between = between;
        this.context = context;
        this.settings = settings;
        this.origin = search.repeat().origin().placeOnly();
        this.now = Search.numberIn(search.at());
    }

    /**
     * For the schedule of the search's own loop, be that a repeat or a counted one.
     *
     * @param orAllSteady whether a step of a sum or an index may count as an event too, if nothing else helps
     */
    static Verdict<Outcome> vectorize(
            Schedule schedule, Search search, boolean orAllSteady, PassContext context, Settings settings) {
        Function<Events.Steady, Verdict<Outcome>> attempt =
                steady -> Uneventful.of(search, schedule.place().liveAfter(), steady, context.analyses())
                        .then(between -> new Stretches(schedule, search, between, context, settings).plan());
        Verdict<Outcome> first = attempt.apply(Events.Steady.REPLACED);
        return first.refusal()
                        .filter(reason -> orAllSteady && reason.message().name().endsWith("Recurrence"))
                        .isPresent()
                ? attempt.apply(Events.Steady.ALL).fold(Verdict::of, unused -> first)
                : first;
    }

    private Verdict<Outcome> plan() {
        Place place = new Place(schedule.place().nest(), schedule.place().facts(), between.carried());
        Node.Loop whole = new Node.Loop(
                search.counter(),
                now,
                between.limit().orElse(Stretch.NEVER),
                Trees.concat(Trees.concat(between.test(), between.echoes()), between.work()),
                LoopHints.NONE,
                origin);
        Node.Loop piece = whole.withBounds(now, Search.numberIn(end));
        return legalityOf(whole, place)
                .then(legality -> legality.forLoop().isEmpty()
                        ? plan(whole, place, legality)
                        : legalityOf(piece, place).then(tested -> plan(piece, place, tested)));
    }

    /** The last iteration's loads have their echoes in one more. */
    private Verdict<Legality> legalityOf(Node.Loop lanes, Place place) {
        return Legality.of(
                lanes.withBounds(
                        lanes.lower(), lanes.upper().plus(between.echoes().isEmpty() ? 0 : 1)),
                place,
                context.analyses());
    }

    private Verdict<Outcome> plan(Node.Loop lanes, Place place, Legality legality) {
        double scalar = context.analyses().costs().ofIteration(Trees.concat(between.test(), between.work()));
        Remarks remarks = new Remarks(lanes);
        return new Planner(lanes, place, legality, context.analyses(), settings, Optional.of(between.stopping()))
                .best(context.ignoreCost())
                .then(best -> {
                    double rate = best.cycles() / Planner.USUAL_ROW;
                    if (!context.ignoreCost() && rate >= scalar * Vplan.WORTH_REPLACING) {
                        return Verdict.refuse(Remarks.unprofitable(best, scalar * Planner.USUAL_ROW));
                    }
                    // So many scalar iterations take as long as one of the vector loop.
                    int even = context.ignoreCost()
                            ? 1
                            : (int) Math.min(
                                    LONGEST_START,
                                    Math.max(
                                            context.target().reorderWindow() > 0 && between.onlyExits()
                                                    ? SHORTEST_GUESSED_START
                                                    : SHORTEST_START,
                                            rate * best.prices().lanes() / scalar));
                    List<Node> nodes = loops(stretch(best, legality), even);
                    if (!context.ignoreCost() && !context.analyses().budget().admits(nodes)) {
                        return Verdict.refuse(CodeBudget.SPENT);
                    }
                    List<Assumption> longEnough =
                            schedule.body().get(0) instanceof Node.Loop counted && !context.ignoreCost()
                                    ? List.of(Version.atLeast(counted.trips(), STARTS_TO_GAIN * even))
                                    : List.of();
                    return Version.onlyIf(
                                    schedule.rewritten(
                                            remarks.step(best) + " between events", nodes, legality.forNest()),
                                    longEnough)
                            .map(done -> new Outcome(
                                    done.applied(
                                            lanes.location(),
                                            remarks.between(between.onlyExits(), best, scalar * Planner.USUAL_ROW)),
                                    best));
                });
    }

    private List<Node> stretch(Candidate best, Legality legality) {
        Node.Loop lanes = best.plan().loop();
        Scalar going = new Scalar("going", Type.I1);
        Polynomial next = Polynomial.of(search.counter()).plus(1);
        Node step = new Node.If(
                new Condition.Truth(between.stopping().event(), true),
                List.of(new Node.Copy(going, Operand.of(Value.of(false)), origin)),
                Trees.concat(between.effects(), List.of(set(search.at(), next), set(pause, next.plus(1)))),
                origin);
        Node.Loop effects = lanes.withBody(List.of(when(going, Trees.concat(between.test(), List.of(step)))))
                .withHints(search.repeat().hints());
        Node code = Stretch.emit(
                best.plan(), best.prices(), new Stretch.Position(search.at(), pause), legality.mostLanes());
        List<Node> run = List.of(
                set(pause, now.plus(1)),
                new Node.Copy(going, Operand.of(Value.of(true)), origin),
                new Node.VectorLoop(
                        effects,
                        List.of(code),
                        best.prices().unit().scalable()
                                ? legality.mostLanes()
                                : OptionalInt.of(best.prices().factor())));
        List<Assumption> tests = legality.forLoop();
        return tests.isEmpty()
                ? run
                : List.of(
                        set(end, now.plus(TESTED_AT_ONCE).min(between.limit().orElse(Stretch.NEVER))),
                        new Node.Version(tests, run, List.of(set(pause, now.plus(TESTED_AT_ONCE))), origin));
    }

    private List<Node> loops(List<Node> stretch, int even) {
        Node.Repeat repeat = search.repeat();
        Scalar length = new Scalar("length", Type.I64);
        Node rest = new Node.Repeat(
                Trees.concat(
                        between.onlyExits() ? stretch : patient(stretch, length, 2 * even),
                        List.of(scalarLoop(LoopHints.ForLlvm.KEEP_ROLLED))),
                repeat.again(),
                hints(LoopHints.ForLlvm.KEEP_ROLLED),
                repeat.exitTest(),
                origin);
        List<Node> nodes = List.of(
                set(pause, now.plus(even)),
                set(length, Polynomial.ZERO),
                scalarLoop(LoopHints.ForLlvm.KEEP_COMPACT),
                when(repeat.again(), List.of(rest)));
        return schedule.body().get(0) instanceof Node.Loop counted
                ? List.of(
                        set(search.at(), counted.lower()),
                        new Node.If(Condition.less(counted.lower(), counted.upper()), nodes, List.of(), origin))
                : nodes;
    }

    /** Each stretch that ends too soon to pay doubles the pause, so events that come all the time cost next to nothing. */
    private List<Node> patient(List<Node> stretch, Scalar length, int worthwhile) {
        Scalar from = new Scalar("from", Type.I64);
        Polynomial longer = Search.numberIn(length)
                .times(2)
                .plus(worthwhile / 2)
                .min(Polynomial.of(context.ignoreCost() ? 1 : LONGEST_PAUSE));
        List<Node> wait = List.of(
                new Node.If(
                        Condition.less(now, Search.numberIn(from).plus(worthwhile)),
                        List.of(set(length, longer)),
                        List.of(set(length, Polynomial.ZERO)),
                        origin),
                set(pause, Search.numberIn(pause).max(now.plus(Search.numberIn(length)))));
        return Trees.concat(Trees.concat(List.of(set(from, now)), stretch), wait);
    }

    /** One iteration, and then more until the pause is over. */
    private Node scalarLoop(LoopHints.Mark mark) {
        Node.Repeat repeat = search.repeat();
        Scalar more = new Scalar("more", Type.I1);
        List<Node> test = List.of(new Node.If(
                new Condition.Truth(repeat.again(), true),
                List.of(new Node.Compute(more, Operation.of(Comparison.SLT), List.of(search.at(), pause), origin)),
                List.of(new Node.Copy(more, Operand.of(Value.of(false)), origin)),
                origin));
        return new Node.Repeat(
                Trees.concat(repeat.body(), test), more, hints(mark), repeat.exitTest(), repeat.origin());
    }

    private LoopHints hints(LoopHints.Mark mark) {
        return search.repeat()
                .hints()
                .with(LoopHints.ForLlvm.VECTORIZED)
                .with(LoopHints.Role.SMALL)
                .with(mark);
    }

    private Node set(Scalar scalar, Polynomial value) {
        return new Node.Copy(scalar, new Operand.Index(value, Type.I64), origin);
    }

    private Node when(Operand flag, List<Node> body) {
        return new Node.If(new Condition.Truth(flag, true), body, List.of(), origin);
    }
}
