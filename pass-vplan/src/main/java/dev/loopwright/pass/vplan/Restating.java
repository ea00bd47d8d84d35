package dev.loopwright.pass.vplan;

import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.transform.Contest;
import dev.loopwright.transform.Schedule;
import dev.loopwright.transform.Version;
import java.util.List;
import java.util.Optional;

/** Writes anew the loops that lifting alone has made cheaper, where no pass has changed them. */
final class Restating {
    /** So many pay for the checks, and for the one division that counts them. */
    private static final int FEWEST_DIVISIONS = 8;

    private Restating() {}

    /** For an inner loop that is rid of what hid it from LLVM's vectorizer. */
    static Optional<Schedule> forLlvm(Schedule schedule, boolean ignoreCost) {
        Node.Loop loop = schedule.loop();
        if (!loop.hints().has(LoopHints.Role.OBSCURE)
                || !schedule.analyses().costs().vectorizes(loop, schedule.place())) {
            return Optional.empty();
        }
        Schedule plain = schedule.rewritten(
                        "hoist the invariants of " + loop.counter().name(),
                        List.of(loop.withHints(loop.hints().without(LoopHints.Role.OBSCURE))),
                        List.of())
                .applied(loop.location(), Remarks.HOISTED);
        return ignoreCost ? Optional.of(plain) : Contest.againstLlvm(plain).granted();
    }

    static Schedule withoutDivisions(Schedule nest) {
        return nest.mapLoops(outer -> !outer.loop().invitesRestructuring()
                        || !Trees.all(outer.body(), Node.VectorLoop.class).isEmpty()
                ? outer
                : Trees.all(outer.body(), Node.Loop.class).stream()
                        .filter(loop -> loop.hints().has(LoopHints.Role.DIVIDED) && Extents.isInvariant(loop.trips()))
                        .findFirst()
                        .map(loop -> withoutDivisions(outer, loop))
                        .orElse(outer));
    }

    /** The loops inside run over one group each, which is too short for LLVM's interleaving. */
    private static Schedule withoutDivisions(Schedule outer, Node.Loop groups) {
        List<Node> plain = Trees.mapEachLoop(
                outer.body(),
                loop -> loop.withHints(
                        loop.hints().without(LoopHints.Role.DIVIDED).with(LoopHints.ForLlvm.KEEP_COMPACT)));
        return Version.fromSize(
                        outer.rewritten(
                                "count the quotients of " + groups.counter().name(), plain, List.of()),
                        groups.trips(),
                        FEWEST_DIVISIONS)
                .applied(groups.location(), Remarks.UNDIVIDED);
    }
}
