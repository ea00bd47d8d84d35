package dev.loopwright.pass.distribute;

import dev.loopwright.analysis.cost.Sizes;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.pass.PassContext;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One run of the pass over a nest: weighs each loop whole against its pieces, from the inside out. */
final class Distribute {
    static final Message NOTHING_TO_SPLIT = Message.named("NothingToSplit")
            .text("no loop here mixes inner loops, recurrences and independent statements");
    private static final double WORTH_SPLITTING = 0.85;

    private final PassContext context;
    private final int scratchBytes;
    private final List<Outcome> chosen = new ArrayList<>();
    private final Map<SourceLocation, Reason> refusals = new LinkedHashMap<>();

    /**
     * @param best the cheapest that the loop can become
     * @param finest the loop split wherever it can be, which may pay only once the loops around it are split too
     */
    private record Choices(Outcome best, Outcome finest) {}

    private Distribute(PassContext context, int scratchBytes) {
        this.context = context;
        this.scratchBytes = scratchBytes;
    }

    static Nest run(Nest nest, PassContext context, int scratchBytes) {
        Distribute run = new Distribute(context, scratchBytes);
        Outcome all = Outcome.of(Place.top(nest).mapLoops(nest.body(), run::outermost), run.chosen);
        run.report(nest, all.splits());
        return nest.withBody(all.nodes()).assuming(all.assumptions());
    }

    private List<Node> outermost(Node.Loop loop, Place place) {
        Outcome best = choices(loop, place).best;
        chosen.add(best);
        boolean forced = best.splits().stream().anyMatch(split -> isForced(split.loop()));
        return forced ? best.nodes() : Sizes.guard(loop, best.nodes(), best.trips(), place);
    }

    private Choices choices(Node.Loop loop, Place place) {
        List<Choices> inner = new ArrayList<>();
        Node bestInside = place.mapInnerLoops(loop, (child, within) -> {
            inner.add(choices(child, within));
            return inner.get(inner.size() - 1).best.nodes();
        });
        Iterator<Choices> again = inner.iterator();
        Node finestInside =
                place.mapInnerLoops(loop, (child, within) -> again.next().finest.nodes());
        Outcome whole = Outcome.of(
                List.of(bestInside), inner.stream().map(Choices::best).toList());
        Outcome fine = Outcome.of(
                List.of(finestInside), inner.stream().map(Choices::finest).toList());

        List<Outcome> coarseSplits = splits(loop, whole, place);
        List<Outcome> fineSplits = finestInside.equals(bestInside) ? coarseSplits : splits(loop, fine, place);
        Outcome finest = fineSplits.isEmpty() ? fine : fineSplits.get(0);
        if (isForced(loop) && !coarseSplits.isEmpty()) {
            return new Choices(coarseSplits.get(0), finest);
        }
        Outcome best = whole;
        for (Outcome candidate : Stream.concat(coarseSplits.stream(), fineSplits.stream())
                .distinct()
                .toList()) {
            if (cycles(candidate, place) < cycles(best, place) * WORTH_SPLITTING) {
                best = candidate;
            }
        }
        return new Choices(best, finest);
    }

    /** The distributions of the one loop that {@code inside} holds. */
    private List<Outcome> splits(Node.Loop original, Outcome inside, Place place) {
        Node.Loop loop = (Node.Loop) inside.nodes().get(0);
        LoopHints hints = loop.hints();
        if (hints.has(LoopHints.Mark.DISTRIBUTE_FORBIDDEN)
                || !(hints.invitesRestructuring() || hints.has(LoopHints.Mark.DISTRIBUTE_FORCED))) {
            if (hints.has(LoopHints.Mark.DISTRIBUTE_FORBIDDEN) || hints.has(LoopHints.Mark.ONLY_FORCED)) {
                refusals.put(
                        loop.location(), Message.named("Disabled").text("the loop's pragma or metadata forbids it"));
            }
            return List.of();
        }
        Verdict<Splitter.Found> found = Splitter.of(loop, place, context.analyses(), scratchBytes > 0);
        found.refusal()
                .filter(reason -> isWorthSaying(loop, reason))
                .ifPresent(reason -> refusals.putIfAbsent(loop.location(), reason));
        int free = scratchBytes
                - Trees.all(loop.body(), Node.Scratch.class).stream()
                        .mapToInt(Node.Scratch::bytes)
                        .max()
                        .orElse(0);
        List<Outcome> outcomes = new ArrayList<>();
        found.granted()
                .ifPresent(legal -> legal.splits().forEach(split -> {
                    int strip = split.strip(free, context.ignoreCost());
                    refusals.putIfAbsent(
                            loop.location(),
                            strip > 0
                                    ? Message.named("NotProfitable")
                                            .text("the pieces are estimated to be no faster than the whole")
                                    : Message.named("ScratchTooSmall")
                                            .text(
                                                    "the values that pass between the pieces need more memory than the option scratch-kib allows"));
                    if (strip > 0) {
                        Outcome own = new Outcome(
                                List.of(), List.of(split), legal.assumptions(), List.of(Sizes.mostTrips(loop, place)));
                        outcomes.add(Outcome.of(split.build(strip, original, place.facts()), List.of(own, inside)));
                    }
                }));
        return outcomes;
    }

    private boolean isForced(Node.Loop loop) {
        return context.ignoreCost() || loop.hints().has(LoopHints.Mark.DISTRIBUTE_FORCED);
    }

    /** A loop with one store and no inner loop has nothing that a reader would expect to see split. */
    private static boolean isWorthSaying(Node.Loop loop, Reason reason) {
        boolean mixed = Trees.hasLoop(loop.body())
                ? loop.body().size() > 1
                : Trees.all(loop.body(), Node.Store.class).size() > 1;
        return loop.hints().has(LoopHints.Mark.DISTRIBUTE_FORCED) || (mixed && !reason.equals(NOTHING_TO_SPLIT));
    }

    private double cycles(Outcome outcome, Place place) {
        return context.analyses().cyclesAtBest(outcome.nodes(), place);
    }

    private void report(Nest nest, List<Split> splits) {
        for (Split split : splits) {
            refusals.remove(split.loop().location());
            Message message = Message.named("Distributed")
                    .text("distributed the loop into {Count} loops")
                    .with("Count", split.bodies().size());
            context.applied(
                    split.loop().location(),
                    split.expanded().isEmpty()
                            ? message
                            : message.text("; scalars that pass between them through the stack: {Expanded}")
                                    .with("Expanded", split.expanded().size()));
        }
        List<SourceLocation> demanded = Trees.all(nest.body(), Node.Loop.class).stream()
                .filter(loop -> loop.hints().has(LoopHints.Mark.DISTRIBUTE_FORCED))
                .map(Node::location)
                .toList();
        refusals.forEach((location, reason) -> {
            Message message = reason.message().after("loop not distributed: ");
            if (demanded.contains(location)) {
                context.failed(location, message);
            } else if (message.name().equals("NotProfitable")) {
                context.note(location, message);
            } else {
                context.missed(location, message);
            }
        });
        if (splits.isEmpty() && refusals.isEmpty()) {
            context.note(nest.location(), NOTHING_TO_SPLIT);
        }
    }
}
