package dev.loopwright.pass.interchange;

import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.pass.PassContext;
import dev.loopwright.transform.Band;
import dev.loopwright.transform.BestOrder;
import dev.loopwright.transform.Contest;
import dev.loopwright.transform.Schedule;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;

/** Gives each band under one outermost loop its best order, and says why it could do no more. */
final class Interchange {

    private static final String REFUSED = "loops not interchanged: ";

    private final boolean ignoreCost;

    /** The loops of bands that have had their remark. */
    private final Set<Node.Loop> covered = new HashSet<>();

    private Interchange(boolean ignoreCost) {
        this.ignoreCost = ignoreCost;
    }

    static Schedule run(Schedule nest, PassContext context) {
        Schedule done = nest.mapLoops(loop -> new Interchange(context.ignoreCost()).outermost(loop));
        boolean nested = Trees.all(nest.body(), Node.Loop.class).stream().anyMatch(loop -> Trees.hasLoop(loop.body()));
        return done.saysMoreThan(nest)
                ? done
                : done.note(
                        nest.nest().location(),
                        nested
                                ? Message.named("BestOrder")
                                        .text("no other order of these loops is estimated to be faster")
                                        .minor()
                                : Message.named("SingleLoop")
                                        .text("there is no second loop to interchange with")
                                        .minor());
    }

    private Schedule outermost(Schedule loop) {
        Schedule reordered = reorder(loop);
        return ignoreCost
                ? reordered
                : Contest.guard(reordered).fold(guarded -> guarded, reason -> missed(loop, loop.loop(), reason));
    }

    private Schedule reorder(Schedule schedule) {
        Node.Loop loop = schedule.loop();
        if (!loop.invitesRestructuring()) {
            return (loop.forbidsRestructuring() && Trees.hasLoop(loop.body())
                            ? missed(
                                    schedule,
                                    loop,
                                    Message.named("Disabled")
                                            .text("the loop's metadata allows only transformations that it asks for"))
                            : schedule)
                    .mapInnerLoops(this::reorder);
        }
        BestOrder best = BestOrder.of(schedule, ignoreCost);
        Schedule explained = covered.contains(loop) ? schedule : explain(schedule, best);
        covered.addAll(best.band().loops());
        return best.isChange()
                ? below(announce(best.applyTo(explained), best), best.band().depth())
                : explained.mapInnerLoops(this::reorder);
    }

    /** Passes the loops of a band that has its order, and goes on with the bands inside. */
    private Schedule below(Schedule schedule, int depth) {
        return schedule.mapInnerLoops(inner -> depth > 1 ? below(inner, depth - 1) : reorder(inner));
    }

    private static Schedule announce(Schedule reordered, BestOrder best) {
        SourceLocation where = best.band().loops().get(0).location();
        String order =
                best.order().stream().map(index -> String.valueOf(index + 1)).collect(Collectors.joining(", "));
        Schedule said = reordered.applied(
                where,
                Message.named("Interchanged")
                        .text(
                                "interchanged {Depth} loops; counting from the outermost, they now run in the order {Order}")
                        .with("Depth", best.band().depth())
                        .with("Order", order));
        return best.hindrance()
                .map(reason -> said.note(
                        where,
                        reason.message()
                                .after("a still better order is not possible: ")
                                .minor()))
                .orElse(said);
    }

    /** Also speaks up if a loop below the band would rather have one of the band's loops inside it. */
    private Schedule explain(Schedule schedule, BestOrder best) {
        Band band = best.band();
        Schedule said = best.hindrance()
                .filter(reason -> !best.isChange())
                .map(reason -> missed(schedule, schedule.loop(), reason))
                .orElse(schedule);
        return !ignoreCost && !walksAcrossRows(band)
                ? said
                : band.end(schedule)
                        .map(reason -> missed(said, band.loops().get(band.depth() - 1), reason))
                        .orElse(said);
    }

    private static boolean walksAcrossRows(Band band) {
        return Trees.all(band.leaf(), Node.Loop.class).stream()
                .filter(inner -> !Trees.hasLoop(inner.body()))
                .anyMatch(inner -> band.loops().stream().anyMatch(outer -> Band.suitsBetter(outer, inner)));
    }

    private static Schedule missed(Schedule schedule, Node.Loop loop, Reason cause) {
        Message message = cause.message().after(REFUSED);
        return message.name().equals("NotProfitable")
                ? schedule.note(loop.location(), message)
                : schedule.missed(loop.location(), message);
    }
}
