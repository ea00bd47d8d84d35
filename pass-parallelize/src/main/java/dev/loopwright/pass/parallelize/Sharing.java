package dev.loopwright.pass.parallelize;

import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.transform.Schedule;
import dev.loopwright.transform.Share;
import dev.loopwright.transform.Version;
import java.util.List;
import java.util.Optional;

/** Shares out the outermost loops that are independent and have enough work. */
record Sharing(int leastCycles, boolean ignoreCost) {
    /** Deeper in a nest, the threads would meet too often. */
    private static final int MOST_LOOPS_AROUND = 2;

    /** A loop with fewer iterations, such as one over the colours, leaves the threads to those inside it. */
    private static final int FEWEST_ITERATIONS = 8;

    private static final int STRIP_OF_ROWS = 64;
    private static final int STRIP_OF_ELEMENTS = 2048;
    private static final int TINY_STRIP = 11;
    private static final Message TOO_LITTLE = Message.named("NothingToShare")
            .text("no loop has enough work for several threads")
            .minor();

    Schedule of(Schedule nest) {
        SourceLocation start = nest.nest().location();
        if (!nest.analyses().hasThreads()) {
            return nest.missed(
                    start,
                    Message.named("NoThreads")
                            .text("threads need 64-bit Linux, and a function whose code may move into another"));
        } else if (Trees.all(nest.body(), Node.Loop.class).stream()
                .anyMatch(loop -> loop.hints().isForThreads())) {
            return nest;
        }
        Schedule narrow = Share.withNarrowScratch(nest);
        Schedule shared = within(narrow);
        Schedule done =
                Trees.same(shared.body(), narrow.body()) && !narrow.body().equals(nest.body()) ? within(nest) : shared;
        return done.saysMoreThan(nest) ? done : done.note(start, TOO_LITTLE);
    }

    private Schedule within(Schedule statements) {
        return statements.mapOutermost(
                node -> node instanceof Node.Loop || node instanceof Node.VectorLoop || node instanceof Node.Scratch,
                this::share);
    }

    private Schedule share(Schedule here) {
        if (here.place().facts().ranges().size() > MOST_LOOPS_AROUND
                || (here.body().get(0) instanceof Node.Loop loop && isLeftAlone(loop))) {
            return here;
        }
        Optional<Share> share = Share.of(here)
                .filter(each -> !isLeftAlone(each.loop())
                        && (ignoreCost
                                || each.isPipeline()
                                || each.loop().trips().asLong().orElse(FEWEST_ITERATIONS) >= FEWEST_ITERATIONS));
        if (share.isEmpty()) {
            return here.mapBodies(this::within);
        }
        Node.Loop loop = share.get().loop();
        int strip = ignoreCost ? TINY_STRIP : Trees.hasLoop(loop.body()) ? STRIP_OF_ROWS : STRIP_OF_ELEMENTS;
        List<Assumption> enough = ignoreCost ? List.of() : List.of(Work.atLeast(leastCycles, here));
        if (Version.onlyIf(here, enough).granted().isEmpty()) {
            return here;
        }
        Message remark = Message.named("Parallelized")
                .text(
                        share.get().isPipeline()
                                ? "shared the tiles among threads, each of which follows the one before it"
                                : "shared the iterations among threads");
        return share.get()
                .apply(strip)
                .then(shared -> Version.onlyIf(shared, enough))
                .fold(shared -> shared.applied(loop.location(), remark), reason -> orInside(here, loop, reason));
    }

    private static boolean isLeftAlone(Node.Loop loop) {
        return loop.forbidsRestructuring()
                || loop.hints().has(LoopHints.Role.SMALL)
                || loop.hints().has(LoopHints.Role.PROBE);
    }

    /** The outermost loop speaks for those inside it. */
    private Schedule orInside(Schedule here, Node.Loop loop, Reason reason) {
        Schedule inside = here.mapBodies(this::within);
        return Trees.same(inside.body(), here.body())
                ? here.missed(loop.location(), reason.message().after("loop not shared among threads: "))
                : inside;
    }
}
