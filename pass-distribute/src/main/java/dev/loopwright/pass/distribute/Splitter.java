package dev.loopwright.pass.distribute;

import dev.loopwright.analysis.Analyses;
import dev.loopwright.analysis.dependence.Dependence;
import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.verdict.Mentions;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds the legal ways to distribute one loop. */
final class Splitter {
    private static final int MOST_UNITS = 512;

    private Splitter() {}

    /** The splits, from the one with the fewest expanded scalars, and what they all assume. */
    record Found(List<Split> splits, List<Assumption> assumptions) {}

    static Verdict<Found> of(Node.Loop loop, Place place, Analyses analyses, boolean hasScratch) {
        Units units = Units.of(loop, place.liveAfter());
        if (units.nodes().size() > MOST_UNITS) {
            return Verdict.refuse(Message.named("TooManyStatements")
                    .text("the loop has more than {Limit} statements")
                    .with("Limit", MOST_UNITS));
        }
        return analyses.dependences(loop, place).then(dependences -> {
            Set<Split> splits = new LinkedHashSet<>();
            for (boolean betweenStatements : List.of(false, true)) {
                UnitGraph graph = new UnitGraph(
                        loop,
                        units,
                        dependences,
                        place,
                        scalar -> hasScratch && Slot.canHold(scalar.type()),
                        betweenStatements);
                List<BitSet> groups = Partition.of(graph);
                if (groups.size() > 1) {
                    splits.add(
                            new Split(loop, groups.stream().map(graph::bodyOf).toList(), graph.crossing(groups)));
                }
            }
            return splits.isEmpty()
                    ? Verdict.refuse(whyWhole(loop, units, dependences))
                    : Verdict.of(new Found(List.copyOf(splits), dependences.assumptions()));
        });
    }

    private static Reason whyWhole(Node.Loop loop, Units units, Dependences dependences) {
        Optional<Dependence> back = dependences.carried().stream()
                .filter(each -> each.sourcePosition() > each.sinkPosition())
                .findFirst();
        Optional<Node> carrier = Trees.all(loop.body()).stream()
                .filter(node ->
                        node.assigned().filter(units.carried()::contains).isPresent())
                .findFirst();
        return back.<Reason>map(
                        dependence -> dependence.explain(
                                Message.named("Cycle")
                                        .text(
                                                "{Source} must run before {Sink} of a later iteration, which ties the statements together")))
                .or(() -> carrier.map(node -> Mentions.with(
                        Message.named("CarriedValue")
                                .text(
                                        "{Statement} hands a value to the next iteration, which ties the statements together"),
                        "Statement",
                        node)))
                .orElse(Distribute.NOTHING_TO_SPLIT);
    }
}
