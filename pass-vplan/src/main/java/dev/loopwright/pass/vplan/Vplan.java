package dev.loopwright.pass.vplan;

import dev.loopwright.analysis.cost.CostModel;
import dev.loopwright.analysis.cost.Guarded;
import dev.loopwright.analysis.cost.LlvmHazards;
import dev.loopwright.analysis.cost.LlvmOutlook;
import dev.loopwright.analysis.cost.Scenario;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.pass.PassContext;
import dev.loopwright.pass.vplan.stop.Search;
import dev.loopwright.transform.Contest;
import dev.loopwright.transform.Cut;
import dev.loopwright.transform.Interior;
import dev.loopwright.transform.Schedule;
import dev.loopwright.transform.Unswitch;
import dev.loopwright.transform.Version;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** One run of the pass over a nest: chooses, from the inside out, which loops run in lanes. */
final class Vplan {
    /** The estimates are rough, so vectors must promise this much. */
    private static final double WORTH_VECTORIZING = 0.9;

    /** Where the alternative is LLVM's vectorizer, whose code is better known than ours. */
    static final double WORTH_REPLACING = 0.7;

    private static final int SHORT_ROW = 32;
    private static final Set<String> LOST_A_CONTEST = Set.of("WouldLose", "CodeBudget");
    private static final Set<String> TOO_DEAR = Set.of("WouldLose", "CodeBudget", "NotProfitable");
    private static final Set<String> MAY_BE_RARE = Set.of("Recurrence", "NoVectorForm", "UnsupportedType");

    private final PassContext context;
    private final Settings settings;
    private final VectorUnit unit;
    private final CostModel costs;
    private final boolean llvmTakesInnerLoops;

    /** What statements become, the cycles that this saves against scalar code, and the plans in them. */
    private record Choice(Schedule schedule, double saving, List<Candidate> plans) {
        Choice with(UnaryOperator<Schedule> change) {
            return new Choice(change.apply(schedule), saving, plans);
        }

        boolean vectorizes(Node.Loop loop) {
            return plans.stream().anyMatch(each -> each.plan().loop().counter().equals(loop.counter()));
        }
    }

    private Vplan(PassContext context, Settings settings, VectorUnit unit) {
        this.context = context;
        this.settings = settings;
        this.unit = unit;
        this.costs = context.analyses().costs();
        this.llvmTakesInnerLoops = unit.tuning().llvmTakesInnerLoops();
    }

    static Schedule run(Schedule nest, PassContext context, Settings settings) {
        SourceLocation start = nest.nest().location();
        Optional<VectorUnit> unit = context.target().vectors();
        if (unit.isEmpty()) {
            return nest.missed(start, context.target().vectorsWithheld().orElse(Remarks.NO_VECTORS));
        }
        Vplan run = new Vplan(context, settings, unit.get());
        Choice counted = run.chooseIn(nest::mapLoops);
        Choice searches = chooseIn(
                change -> counted.schedule.mapOutermost(
                        node -> node instanceof Node.Repeat repeat
                                && Search.of(repeat).isPresent(),
                        change),
                run::search);
        Choice choice = new Choice(
                searches.schedule,
                0,
                Stream.concat(counted.plans.stream(), searches.plans.stream()).toList());
        choice.plans.forEach(plan -> plan.stages().forEach(context::trace));
        Schedule done = Restating.withoutDivisions(
                choice.schedule.saysMoreThan(nest)
                        ? choice.schedule
                        : choice.schedule.note(start, Remarks.NOTHING_LEFT));
        return run.llvmTakesInnerLoops && !context.analyses().savesSpace() ? ShortRows.vectorize(done, settings) : done;
    }

    private Choice chooseIn(Function<UnaryOperator<Schedule>, Schedule> loops) {
        return chooseIn(loops, this::choose);
    }

    private static Choice chooseIn(
            Function<UnaryOperator<Schedule>, Schedule> loops, Function<Schedule, Choice> choose) {
        List<Choice> parts = new ArrayList<>();
        Schedule chosen = loops.apply(loop -> {
            parts.add(choose.apply(loop));
            return parts.get(parts.size() - 1).schedule;
        });
        return new Choice(
                chosen,
                parts.stream().mapToDouble(Choice::saving).sum(),
                parts.stream().flatMap(part -> part.plans.stream()).toList());
    }

    /** Where tiling has named the loop for the lanes, there is nothing to weigh. */
    private Choice choose(Schedule schedule) {
        Node.Loop loop = schedule.loop();
        LoopHints hints = loop.hints();
        if (hints.has(LoopHints.Role.PROBE)) {
            return new Choice(schedule, 0, List.of());
        } else if (Trees.all(loop.body(), Node.Loop.class).stream()
                .anyMatch(inner -> inner.hints().lanes().isPresent())) {
            return chooseIn(schedule::mapInnerLoops);
        }
        boolean mayCut = !Trees.hasLoop(loop.body()) && !hints.forbidsVectors() && !hints.has(LoopHints.Role.SMALL);
        return (mayCut ? cut(schedule) : Optional.<Choice>empty())
                .orElseGet(() ->
                        hints.forbidsVectors() || (hints.has(LoopHints.Role.SMALL) && !mayHaveSmallWindows(schedule))
                                ? asItIs(schedule)
                                : forShortSteps(schedule, 1)
                                        .or(() -> forUnitStrides(schedule))
                                        .orElseGet(() -> withOrWithoutEdges(schedule)));
    }

    private Choice search(Schedule schedule) {
        Node.Repeat repeat = (Node.Repeat) schedule.body().get(0);
        Verdict<Choice> lanes = repeat.hints().forbidsVectors()
                ? Verdict.refuse(Remarks.forbidden(repeat.hints()))
                : betweenEvents(schedule, Search.of(repeat).orElseThrow(), true);
        return lanes.fold(
                choice -> choice,
                reason -> new Choice(
                        schedule.missed(repeat.location(), reason.message().after(Remarks.REFUSED)), 0, List.of()));
    }

    private Verdict<Choice> betweenEvents(Schedule schedule, Search search, boolean orAllSteady) {
        return context.analyses().savesSpace()
                ? Verdict.refuse(Remarks.FOR_SIZE)
                : Stretches.vectorize(schedule, search, orAllSteady, context, settings)
                        .map(done -> new Choice(done.schedule(), 0, List.of(done.plan())));
    }

    /** What keeps a counted loop from its lanes may happen only now and then. */
    private Choice refused(Choice kept, Reason reason) {
        Node.Loop loop = kept.schedule.loop();
        String name = reason.message().name();
        boolean mayBeRare = !Trees.hasLoop(loop.body())
                && (MAY_BE_RARE.contains(name) || TOO_DEAR.contains(name))
                && Collections.disjoint(Trees.scalarsIn(loop.operands()), Trees.assigned(loop.body()));
        return (mayBeRare
                        ? betweenEvents(kept.schedule, Search.of(loop), !TOO_DEAR.contains(name))
                                .granted()
                        : Optional.<Choice>empty())
                .orElseGet(() -> kept.with(same -> new Remarks(loop).refused(same, reason)));
    }

    private static boolean isEdge(Node.Loop loop) {
        return loop.hints().has(LoopHints.ForLlvm.KEEP_COMPACT);
    }

    /** What was too small for an earlier pass may be the window, and the row still be long. */
    private static boolean mayHaveSmallWindows(Schedule schedule) {
        Node.Loop loop = schedule.loop();
        return !isEdge(loop)
                && Windows.slide(loop)
                && !schedule.place().facts().provesAtLeast(Polynomial.of(SHORT_ROW), loop.trips());
    }

    private Choice asItIs(Schedule schedule) {
        Node.Loop loop = schedule.loop();
        Optional<Choice> advised =
                loop.hints().lanes().isEmpty() || loop.hints().forbidsVectors()
                        ? Optional.empty()
                        : vectorize(schedule, costs.scalar().work(loop, schedule.place()), Double.POSITIVE_INFINITY)
                                .granted();
        return advised.orElseGet(() -> weigh(schedule));
    }

    /** Windows that lie one or two elements apart reach the lanes without gathers, so those steps get loops of their own. */
    private Optional<Choice> forShortSteps(Schedule schedule, int step) {
        return Windows.stepOf(schedule.loop())
                .filter(unused -> step <= Windows.LONGEST_STEP && !unit.has(VectorUnit.Ability.STRIDED_ACCESS))
                .flatMap(parameter -> forValue(
                        schedule,
                        List.of(parameter),
                        step,
                        arm -> forShortSteps(arm, step + 1).orElseGet(() -> asItIs(arm))));
    }

    /** Most callers of a strided loop pass a stride of 1. */
    private Optional<Choice> forUnitStrides(Schedule schedule) {
        List<Symbol.Parameter> strides =
                Trees.hasLoop(schedule.loop().body()) || context.analyses().savesSpace()
                        ? List.of()
                        : Windows.stridesOf(schedule.loop(), schedule.place().facts());
        return strides.isEmpty() ? Optional.empty() : forValue(schedule, strides, 1, this::asItIs);
    }

    /** Empty unless the copy for that value gets lanes. */
    private Optional<Choice> forValue(
            Schedule schedule, List<Symbol.Parameter> parameters, int value, Function<Schedule, Choice> otherwise) {
        List<Choice> arms = new ArrayList<>();
        Schedule both = Unswitch.forValue(schedule, parameters, value).mapLoops(arm -> {
            arms.add(arms.isEmpty() ? withOrWithoutEdges(arm) : otherwise.apply(arm));
            return arms.get(arms.size() - 1).schedule;
        });
        return Optional.of(arms.get(0).with(unused -> both)).filter(choice -> choice.vectorizes(schedule.loop()));
    }

    private Choice withOrWithoutEdges(Schedule schedule) {
        Node.Loop loop = schedule.loop();
        Choice whole = asItIs(schedule);
        if (Trees.hasLoop(loop.body()) && !Windows.storesSideBySide(loop)) {
            return whole;
        }
        Scenario usual = Windows.usualSizes(schedule);
        return Interior.cut(schedule)
                .map(pieces -> chooseIn(pieces.applied(loop.location(), Remarks.INTERIOR)::mapLoops, this::asItIs))
                .flatMap(pieces -> context.ignoreCost()
                        ? Optional.of(pieces)
                        : (Trees.hasLoop(loop.body())
                                        ? Optional.of(pieces).filter(each -> each.vectorizes(loop))
                                        : guarded(pieces))
                                .filter(each ->
                                        each.schedule.cycles(usual) < whole.schedule.cycles(usual) * WORTH_VECTORIZING))
                .orElse(whole);
    }

    private static Optional<Choice> guarded(Choice choice) {
        return Contest.againstLlvm(choice.schedule).granted().map(guarded -> choice.with(unused -> guarded));
    }

    private Optional<Choice> cut(Schedule schedule) {
        return Crossing.find(schedule.loop(), schedule.place(), context.analyses())
                .flatMap(crossing -> Cut.around(schedule.assuming(crossing.assumptions()), crossing.at())
                        .granted())
                .map(pieces -> chooseIn(pieces.applied(schedule.loop().location(), Remarks.CUT)::mapLoops))
                .flatMap(sides -> context.ignoreCost() ? Optional.of(sides) : guarded(sides));
    }

    private Choice weigh(Schedule schedule) {
        Node.Loop loop = schedule.loop();
        Place place = schedule.place();
        LoopHints hints = loop.hints();
        boolean innermost = !Trees.hasLoop(loop.body());
        boolean llvmTakesIt = llvmTakesInnerLoops
                && !(innermost && !Trees.all(loop.body(), Node.Opaque.class).isEmpty())
                && !(innermost
                        && LlvmHazards.regroupsFields(
                                loop, context.analyses().orderings(loop, place).granted()));
        double scalar = costs.scalar().work(loop, place);
        Choice inside = chooseIn(schedule::mapInnerLoops);
        double saving =
                Math.max(costs.trips(loop, place) * inside.saving, llvmTakesIt ? scalar - costs.work(loop, place) : 0);
        Choice kept = new Choice(inside.schedule, saving, inside.plans);
        Remarks remarks = new Remarks(loop);
        if (hints.forbidsVectors()) {
            return kept.with(same -> remarks.refused(same, Remarks.forbidden(hints)));
        } else if (hints.has(LoopHints.Role.SMALL)
                && (llvmTakesInnerLoops || isEdge(loop))
                && !mayHaveSmallWindows(schedule)) {
            return kept;
        } else if (llvmTakesIt && innermost && hints.lanes().isEmpty()) {
            return besideLlvm(kept, scalar);
        } else if (Trees.all(loop.body(), Node.Loop.class).stream()
                .anyMatch(inner -> inner.hints().has(LoopHints.Pragma.VECTORIZE_FORBIDDEN)
                        || inner.hints().has(LoopHints.Pragma.VECTORIZE_FORCED))) {
            return kept;
        }
        boolean demanded = hints.lanes().isPresent()
                || hints.has(LoopHints.Pragma.VECTORIZE_FORCED)
                || (context.ignoreCost() && (inside.plans.isEmpty() || llvmTakesInnerLoops));
        // Lanes across small windows gain whatever they do on large ones, which the contest tells apart.
        double toBeat = demanded
                ? Double.POSITIVE_INFINITY
                : llvmTakesInnerLoops && Windows.slide(loop)
                        ? scalar
                        : Math.max(0, scalar - saving) * (llvmTakesInnerLoops ? WORTH_REPLACING : WORTH_VECTORIZING);
        // Lanes hold the scalars that an earlier pass had to put in memory.
        return vectorize(schedule.beforeExpansions(), scalar, toBeat)
                .fold(
                        choice -> choice,
                        reason -> innermost
                                ? refused(kept, reason)
                                : demanded
                                                || LOST_A_CONTEST.contains(
                                                        reason.message().name())
                                        ? kept.with(same -> remarks.refused(same, reason))
                                        : kept);
    }

    /** A plain inner loop on a target where LLVM's vectorizer comes after us. */
    private Choice besideLlvm(Choice kept, double scalar) {
        Schedule schedule = kept.schedule;
        Node.Loop loop = schedule.loop();
        LlvmOutlook outlook = LlvmOutlook.of(loop, schedule.place(), context.analyses());
        Supplier<Optional<Choice>> hoisted =
                () -> Restating.forLlvm(schedule, context.ignoreCost()).map(plain -> kept.with(unused -> plain));
        if (outlook != LlvmOutlook.UNSURE || loop.hints().has(LoopHints.Pragma.VECTORIZE_FORCED)) {
            Message note = outlook == LlvmOutlook.REPLACES
                    ? Remarks.REPLACED_BY_LLVM
                    : outlook == LlvmOutlook.UNSURE || loop.hints().has(LoopHints.Role.OBSCURE)
                            ? Remarks.UP_TO_LLVM
                            : Remarks.LEFT_TO_LLVM;
            return hoisted.get().orElseGet(() -> kept.with(same -> same.note(loop.location(), note)));
        }
        double toBeat = context.ignoreCost() ? Double.POSITIVE_INFINITY : (scalar - kept.saving) * WORTH_VECTORIZING;
        return vectorize(schedule, scalar, toBeat)
                .fold(
                        choice -> choice,
                        reason -> hoisted.get()
                                .orElseGet(() ->
                                        (TOO_DEAR.contains(reason.message().name())
                                                                || MAY_BE_RARE.contains(reason.message()
                                                                        .name()))
                                                        && costs.mayVectorize(loop, schedule.place())
                                                ? kept.with(same -> same.note(loop.location(), Remarks.UP_TO_LLVM))
                                                : refused(kept, reason)));
    }

    private Verdict<Choice> vectorize(Schedule schedule, double scalar, double toBeat) {
        Node.Loop loop = schedule.loop();
        Remarks remarks = new Remarks(loop);
        return Legality.of(loop, schedule.place(), context.analyses()).then(legality -> {
            Planner planner = new Planner(loop, schedule.place(), legality, context.analyses(), settings);
            return planner.best(context.ignoreCost() && loop.hints().lanes().isEmpty())
                    .then(best -> best.cycles() >= toBeat
                            ? Verdict.<Choice>refuse(Remarks.unprofitable(best, scalar))
                            : Version.onlyIf(
                                            schedule.rewritten(
                                                    remarks.step(best),
                                                    List.of(VectorCode.of(
                                                            best,
                                                            planner,
                                                            legality,
                                                            context.analyses().proofs())),
                                                    legality.forNest()),
                                            legality.forLoop())
                                    .map(vector -> vector.applied(loop.location(), remarks.vectorized(best, scalar)))
                                    .then(vector -> Double.isFinite(toBeat) && mayLose(loop)
                                            ? Contest.againstLlvm(vector)
                                            : Verdict.of(vector))
                                    .map(vector -> new Choice(vector, scalar - best.cycles(), List.of(best))));
        });
    }

    /** Where a vector's length is explicit, a short loop wastes nothing, but a rare condition still does. */
    private boolean mayLose(Node.Loop loop) {
        return !unit.has(VectorUnit.Ability.EXPLICIT_LENGTH)
                || Trees.all(loop.body(), Node.If.class).stream()
                        .anyMatch(branch -> Guarded.isOpen(branch) && Guarded.isCostly(branch));
    }
}
