package dev.loopwright.pass.vplan;

import dev.loopwright.analysis.cost.CostModel;
import dev.loopwright.analysis.cost.LlvmHazards;
import dev.loopwright.analysis.cost.Sizes;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.pass.PassContext;
import dev.loopwright.pass.vplan.build.PlanBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One run of the pass over a nest: chooses, from the inside out, which loops run in lanes. */
final class Vplan {
    /** The estimates are rough, so vectors must promise this much. */
    private static final double WORTH_VECTORIZING = 0.9;
    /** On a fixed target the alternative is LLVM's vectorizer, whose code is better known than ours. */
    static final double WORTH_REPLACING = 0.7;

    private final PassContext context;
    private final Settings settings;
    private final VectorUnit unit;
    private final CostModel costs;

    /** What statements become, the cycles that this saves against scalar code, and what to say about it. */
    private record Choice(List<Node> nodes, double saving, List<Assumption> assumptions, List<Runnable> remarks) {}

    private Vplan(PassContext context, Settings settings, VectorUnit unit) {
        this.context = context;
        this.settings = settings;
        this.unit = unit;
        this.costs = context.analyses().costs();
    }

    static Nest run(Nest nest, PassContext context, Settings settings) {
        Optional<VectorUnit> unit = context.target().vectors();
        if (unit.isEmpty()) {
            context.missed(nest.location(), context.target().vectorsWithheld().orElse(Remarks.NO_VECTORS));
            return nest;
        }
        Choice choice = new Vplan(context, settings, unit.get()).chooseIn(nest.body(), Place.top(nest));
        choice.remarks.forEach(Runnable::run);
        if (choice.remarks.isEmpty()) {
            context.note(nest.location(), Remarks.NOTHING_LEFT);
        }
        Nest chosen = nest.withBody(choice.nodes).assuming(choice.assumptions);
        return unit.get().scalable() || context.analyses().savesSpace()
                ? chosen
                : ShortRows.vectorize(chosen, context, settings);
    }

    private Choice chooseIn(List<Node> nodes, Place place) {
        List<Choice> parts = new ArrayList<>();
        List<Node> chosen = place.mapLoops(nodes, (loop, within) -> {
            parts.add(choose(loop, within));
            return parts.get(parts.size() - 1).nodes;
        });
        return new Choice(
                chosen,
                parts.stream().mapToDouble(Choice::saving).sum(),
                parts.stream().flatMap(part -> part.assumptions.stream()).toList(),
                parts.stream().flatMap(part -> part.remarks.stream()).toList());
    }

    /** Where tiling has named the loop for the lanes, there is nothing to weigh. */
    private Choice choose(Node.Loop loop, Place place) {
        if (Trees.all(loop.body(), Node.Loop.class).stream()
                .anyMatch(inner -> inner.hints().lanes().isPresent())) {
            Choice inside = chooseIn(loop.body(), place.inside(loop, 0));
            return new Choice(List.of(loop.withBody(inside.nodes)), inside.saving, inside.assumptions, inside.remarks);
        }
        Optional<Crossing> crossing = Trees.hasLoop(loop.body())
                        || isForbidden(loop.hints())
                        || loop.hints().has(LoopHints.Mark.SMALL)
                ? Optional.empty()
                : Crossing.find(loop, place, context.analyses());
        if (crossing.isPresent()) {
            return cut(crossing.get(), place);
        }
        return Optional.of(loop)
                .filter(advised -> advised.hints().lanes().isPresent() && !isForbidden(advised.hints()))
                .flatMap(advised -> Legality.of(loop, place, context.analyses())
                        .then(legality -> vectorize(
                                loop, place, legality, costs.scalar().work(loop, place), Double.POSITIVE_INFINITY))
                        .granted())
                .orElseGet(() -> weigh(loop, place));
    }

    private Choice cut(Crossing crossing, Place place) {
        Node.Loop loop = crossing.loop();
        Choice sides = chooseIn(crossing.pieces(), place);
        Choice guarded = new Choice(
                Sizes.guard(
                        loop,
                        sides.nodes,
                        context.ignoreCost() ? List.of() : List.of(Sizes.mostTrips(loop, place)),
                        place),
                sides.saving,
                Assumption.merge(sides.assumptions, crossing.assumptions()),
                sides.remarks);
        return saying(guarded, new Remarks(context, loop)::cut);
    }

    static boolean isForbidden(LoopHints hints) {
        return hints.has(LoopHints.Mark.VECTORIZED)
                || hints.has(LoopHints.Mark.VECTORIZE_FORBIDDEN)
                || (hints.has(LoopHints.Mark.ONLY_FORCED) && !hints.has(LoopHints.Mark.VECTORIZE_FORCED));
    }

    private Choice weigh(Node.Loop loop, Place place) {
        LoopHints hints = loop.hints();
        boolean innermost = !Trees.hasLoop(loop.body());
        boolean meantForLanes = hints.lanes().isPresent();
        boolean unsafeForLlvm = innermost
                && !unit.scalable()
                && LlvmHazards.regroupsFields(
                        loop, context.analyses().dependences(loop, place).granted());
        double scalar = costs.scalar().work(loop, place);
        Choice inside = chooseIn(loop.body(), place.inside(loop, 0));
        // On a fixed target, what is left scalar is for LLVM's vectorizer to take.
        double saving = Math.max(
                CostModel.trips(loop, place.facts()) * inside.saving,
                unit.scalable() || unsafeForLlvm ? 0 : scalar - costs.work(loop, place));
        Choice kept = new Choice(List.of(loop.withBody(inside.nodes)), saving, inside.assumptions, inside.remarks);
        Remarks remarks = new Remarks(context, loop);
        if (isForbidden(hints)) {
            return saying(kept, remarks::forbidden);
        } else if (!unit.scalable() && hints.has(LoopHints.Mark.SMALL)) {
            return kept;
        } else if (!unit.scalable() && innermost && !meantForLanes && !unsafeForLlvm) {
            return saying(kept, () -> leaveToLlvm(loop, place, remarks));
        } else if (Trees.all(loop.body(), Node.Loop.class).stream()
                .anyMatch(inner -> inner.hints().has(LoopHints.Mark.VECTORIZE_FORBIDDEN)
                        || inner.hints().has(LoopHints.Mark.VECTORIZE_FORCED))) {
            return kept;
        }
        boolean demanded = meantForLanes
                || hints.has(LoopHints.Mark.VECTORIZE_FORCED)
                || (context.ignoreCost() && (inside.nodes.equals(loop.body()) || !unit.scalable()));
        double toBeat = demanded
                ? Double.POSITIVE_INFINITY
                : Math.max(0, scalar - saving) * (unit.scalable() ? WORTH_VECTORIZING : WORTH_REPLACING);
        // Lanes hold the scalars that an earlier pass had to put in memory.
        Node.Loop plain = Trees.withoutScratch(loop);
        return Legality.of(plain, place, context.analyses())
                .then(legality -> vectorize(plain, place, legality, scalar, toBeat))
                .fold(
                        choice -> choice,
                        reason -> innermost || demanded ? saying(kept, () -> remarks.refused(reason)) : kept);
    }

    private void leaveToLlvm(Node.Loop loop, Place place, Remarks remarks) {
        Legality.of(loop, place, context.analyses())
                .then(legality -> PlanBuilder.build(loop, place, legality.contested(), unit))
                .refusal()
                .ifPresentOrElse(remarks::unlikelyInLlvm, remarks::leftToLlvm);
    }

    private Verdict<Choice> vectorize(Node.Loop loop, Place place, Legality legality, double scalar, double toBeat) {
        Planner planner = new Planner(loop, place, legality, context.target(), settings);
        return planner.best(context.ignoreCost() && loop.hints().lanes().isEmpty())
                .then(best -> {
                    if (best.cycles() >= toBeat) {
                        return Verdict.refuse(Remarks.unprofitable(best, scalar));
                    }
                    List<Node> nodes = List.of(VectorCode.of(best, planner, legality));
                    if (!legality.forLoop().isEmpty()) {
                        nodes = List.of(new Node.Version(legality.forLoop(), nodes, List.of(loop), loop.origin()));
                    }
                    if (!unit.scalable() && Double.isFinite(toBeat)) {
                        nodes = Sizes.guard(loop, nodes, List.of(Sizes.mostTrips(loop, place)), place);
                    }
                    return Verdict.of(new Choice(
                            nodes,
                            scalar - best.cycles(),
                            legality.forNest(),
                            List.of(() -> new Remarks(context, loop).vectorized(best, scalar))));
                });
    }

    private static Choice saying(Choice choice, Runnable remark) {
        return new Choice(
                choice.nodes,
                choice.saving,
                choice.assumptions,
                Stream.concat(Stream.of(remark), choice.remarks.stream()).toList());
    }
}
