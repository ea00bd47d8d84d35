package dev.loopwright.pass.interchange;

import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.order.Band;
import dev.loopwright.analysis.order.BestOrder;
import dev.loopwright.analysis.order.Passage;
import dev.loopwright.analysis.verdict.Mentions;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.pass.PassContext;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Words what the pass did to each band, and why it did no more. */
final class Remarks {
    private static final String REFUSED = "loops not interchanged: ";

    private final PassContext context;
    /** The loops of bands that have had their remark. */
    private final Set<Node.Loop> covered = new HashSet<>();

    private boolean spoke;

    Remarks(PassContext context) {
        this.context = context;
    }

    void on(BestOrder best, Place place) {
        List<Node.Loop> loops = best.band().loops();
        Node.Loop outermost = loops.get(0);
        if (best.isChange()) {
            spoke = true;
            String order = best.order().stream()
                    .map(index -> String.valueOf(index + 1))
                    .collect(Collectors.joining(", "));
            context.applied(
                    outermost.location(),
                    Message.named("Interchanged")
                            .text(
                                    "interchanged {Depth} loops; counting from the outermost, they now run in the order {Order}")
                            .with("Depth", loops.size())
                            .with("Order", order));
            best.hindrance()
                    .ifPresent(reason -> context.note(
                            outermost.location(), reason.message().after("a still better order is not possible: ")));
        } else if (!covered.contains(outermost)) {
            best.hindrance().ifPresent(reason -> missed(outermost, reason.message()));
        }
        if (!covered.contains(outermost)) {
            explainEnd(best.band(), place);
        }
        covered.addAll(loops);
    }

    /** Speaks up if a loop below the band would rather have one of the band's loops inside it. */
    private void explainEnd(Band band, Place place) {
        Node.Loop last = band.loops().get(band.depth() - 1);
        if (!Trees.hasLoop(last.body()) || !(context.ignoreCost() || walksAcrossRows(band))) {
            return;
        }
        Set<Scalar> pinned = new HashSet<>(place.liveAfter());
        pinned.addAll(Liveness.carriedBy(band.loops().get(0)));
        Passage passage = Passage.through(last, pinned);
        Optional<Node.Repeat> uncounted = last.body().stream()
                .filter(Node.Repeat.class::isInstance)
                .map(Node.Repeat.class::cast)
                .findFirst();
        if (uncounted.isPresent()) {
            SourceLocation test = uncounted.get().exitTest();
            missed(
                    last,
                    Message.named("ExitTest")
                            .text("{Test} reads a value that is computed inside its loop and has no closed form")
                            .with("Test", "the exit test at line " + test.line(), test));
        } else if (passage.obstacle().isPresent()) {
            missed(
                    last,
                    Mentions.with(
                            Message.named("StatementBetweenLoops")
                                    .text(
                                            "{Statement} stands between this loop and the one inside it; distribute can split it off, if it runs first"),
                            "Statement",
                            passage.obstacle().get()));
        } else {
            passage.next()
                    .filter(next -> next.hints().invitesRestructuring())
                    .ifPresent(
                            next -> missed(
                                    last,
                                    Message.named("ValueBetweenLoops")
                                            .text(
                                                    "the inner loop needs a bound or a value from memory that is only valid once per iteration of this loop")));
        }
    }

    private static boolean walksAcrossRows(Band band) {
        return Trees.all(band.leaf(), Node.Loop.class).stream()
                .filter(inner -> !Trees.hasLoop(inner.body()))
                .anyMatch(inner -> {
                    List<Node.Memory> accesses = Trees.all(inner.body(), Node.Memory.class);
                    return band.loops().stream()
                            .anyMatch(outer -> inSequence(accesses, outer) > inSequence(accesses, inner));
                });
    }

    private static long inSequence(List<Node.Memory> accesses, Node.Loop loop) {
        return accesses.stream()
                .filter(memory -> memory.access().isConsecutiveIn(loop))
                .count();
    }

    void leftAlone(Node.Loop loop) {
        if (loop.hints().has(LoopHints.Mark.ONLY_FORCED) && Trees.hasLoop(loop.body())) {
            missed(
                    loop,
                    Message.named("Disabled").text("the loop's metadata allows only transformations that it asks for"));
        }
    }

    /** Leaves no nest without a remark. */
    void conclude(Nest nest) {
        if (!spoke) {
            boolean nested =
                    Trees.all(nest.body(), Node.Loop.class).stream().anyMatch(loop -> Trees.hasLoop(loop.body()));
            context.note(
                    nest.location(),
                    nested
                            ? Message.named("BestOrder").text("no other order of these loops is estimated to be faster")
                            : Message.named("SingleLoop").text("there is no second loop to interchange with"));
        }
    }

    private void missed(Node.Loop loop, Message cause) {
        spoke = true;
        context.missed(loop.location(), cause.after(REFUSED));
    }
}
