package dev.loopwright.pass.distribute;

import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.transform.Band;
import dev.loopwright.transform.BestOrder;
import dev.loopwright.transform.Contest;
import dev.loopwright.transform.Distribute;
import dev.loopwright.transform.Finding;
import dev.loopwright.transform.Schedule;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** Weighs each loop whole against its pieces, from the inside out. */
record Distribution(boolean ignoreCost, int scratchBytes) {
    private static final double WORTH_SPLITTING = 0.85;
    private static final int LONGEST_STRIP = 2048;

    /** Strips are multiples of this, so that vectors divide them and each scalar's array starts a cache line. */
    private static final int STRIP_STEP = 64;

    /** Short enough for a test to cross several strips. */
    private static final int TINY_STRIP = 8;

    private static final String REFUSED = "loop not distributed: ";
    private static final Message DISABLED = Message.named("Disabled").text("the loop's pragma or metadata forbids it");
    private static final Message NO_GAIN =
            Message.named("NotProfitable").text("the pieces are estimated to be no faster than the whole");
    private static final Message NO_ROOM = Message.named("ScratchTooSmall")
            .text("the values that pass between the pieces need more memory than the option scratch-kib allows");

    /**
     * @param best the cheapest that the loop can become
     * @param finest the loop split wherever it can be, which may pay only once the loops around it are split too
     */
    private record Choices(Schedule best, Schedule finest) {}

    Schedule of(Schedule nest) {
        Schedule done = nest.mapLoops(this::outermost);
        return done.saysMoreThan(nest) ? done : done.note(nest.nest().location(), Distribute.NOTHING_TO_SPLIT);
    }

    private Schedule outermost(Schedule loop) {
        Schedule best = choices(loop).best;
        return Trees.all(loop.body(), Node.Loop.class).stream().anyMatch(this::isForced)
                ? best
                : Contest.guard(best, BestOrder::everywhere)
                        .fold(
                                guarded -> guarded,
                                reason -> loop.missed(
                                        loop.loop().location(), reason.message().after(REFUSED)));
    }

    private static double cycles(Schedule schedule) {
        Schedule ordered = BestOrder.everywhere(schedule);
        return ordered.analyses().costs().cycles(ordered.body(), ordered.place());
    }

    private Choices choices(Schedule loop) {
        List<Choices> inner = new ArrayList<>();
        loop.mapInnerLoops(child -> {
            inner.add(choices(child));
            return child;
        });
        Schedule whole = around(loop, inner.stream().map(Choices::best).toList());
        Schedule fine = around(loop, inner.stream().map(Choices::finest).toList());
        Verdict<List<Schedule>> ways = splits(whole);
        List<Schedule> coarseSplits = ways.granted().orElse(List.of());
        List<Schedule> fineSplits = fine.body().equals(whole.body())
                ? List.of()
                : splits(fine).granted().orElse(List.of());
        Schedule finest = Stream.concat(fineSplits.stream(), coarseSplits.stream())
                .findFirst()
                .orElseGet(() -> kept(fine, ways));
        if (isForced(loop.loop()) && !coarseSplits.isEmpty()) {
            return new Choices(coarseSplits.get(0), finest);
        }
        Schedule best = kept(whole, ways);
        for (Schedule candidate :
                Stream.concat(coarseSplits.stream(), fineSplits.stream()).toList()) {
            if (cycles(candidate) < cycles(best) * WORTH_SPLITTING) {
                best = candidate;
            }
        }
        return new Choices(best, finest);
    }

    private static Schedule around(Schedule loop, List<Schedule> inner) {
        Iterator<Schedule> each = inner.iterator();
        return loop.mapInnerLoops(child -> each.next());
    }

    private Verdict<List<Schedule>> splits(Schedule whole) {
        Node.Loop loop = whole.loop();
        boolean demanded = loop.hints().has(LoopHints.Pragma.DISTRIBUTE_FORCED);
        if (loop.hints().has(LoopHints.Pragma.DISTRIBUTE_FORBIDDEN) || (loop.forbidsRestructuring() && !demanded)) {
            return Verdict.refuse(DISABLED);
        } else if (!loop.invitesRestructuring() && !demanded) {
            return Verdict.refuse(Distribute.NOTHING_TO_SPLIT);
        }
        int free = scratchBytes
                - Trees.all(loop.body(), Node.Scratch.class).stream()
                        .mapToInt(Node.Scratch::bytes)
                        .max()
                        .orElse(0);

        return Distribute.ways(whole, scratchBytes > 0)
                .map(ways -> ways.stream()
                        .filter(way -> strip(way, free) > 0)
                        .map(way -> way.apply(strip(way, free)).applied(loop.location(), remark(way)))
                        .toList())
                .then(fitting -> fitting.isEmpty() ? Verdict.refuse(NO_ROOM) : Verdict.of(fitting));
    }

    /** The iterations whose scalars fit the memory at once; 0 if too few do. */
    private int strip(Distribute way, int bytes) {
        return way.expandedScalars() == 0
                ? LONGEST_STRIP
                : Math.min(
                        ignoreCost ? TINY_STRIP : LONGEST_STRIP,
                        bytes / way.bytesPerIteration() / STRIP_STEP * STRIP_STEP);
    }

    private boolean isForced(Node.Loop loop) {
        return ignoreCost || loop.hints().has(LoopHints.Pragma.DISTRIBUTE_FORCED);
    }

    private static Message remark(Distribute way) {
        Message message = Message.named("Distributed")
                .text("distributed the loop into {Count} loops")
                .with("Count", way.pieces());
        return way.expandedScalars() == 0
                ? message
                : message.text("; scalars that pass between them through the stack: {Expanded}")
                        .with("Expanded", way.expandedScalars());
    }

    /** The loop in one piece, with the reason where a reader would expect to see it split. */
    private static Schedule kept(Schedule whole, Verdict<List<Schedule>> ways) {
        Node.Loop loop = whole.loop();
        Reason reason = ways.refusal().orElse(NO_GAIN);
        boolean demanded = loop.hints().has(LoopHints.Pragma.DISTRIBUTE_FORCED);
        boolean mixed = Trees.hasLoop(loop.body())
                ? loop.body().size() > 1
                : Trees.all(loop.body(), Node.Store.class).size() > 1;
        if (!demanded
                && !List.of(DISABLED, NO_GAIN, NO_ROOM).contains(reason.message())
                && (!mixed || reason.equals(Distribute.NOTHING_TO_SPLIT))) {
            return whole;
        }
        Finding.Kind kind =
                demanded ? Finding.Kind.FAILED : reason.equals(NO_GAIN) ? Finding.Kind.NOTE : Finding.Kind.MISSED;
        Message message = reason.message().after(REFUSED);
        boolean matters = demanded
                || reason.equals(DISABLED)
                || reason.equals(NO_ROOM)
                || (!reason.equals(NO_GAIN) && standsInTheWay(loop));
        return whole.saying(kind, loop.location(), matters ? message : message.minor());
    }

    /** Whether a loop inside would rather run around this one. Of an innermost loop, the vectorizer says all there is. */
    private static boolean standsInTheWay(Node.Loop loop) {
        return Trees.all(loop.body(), Node.Loop.class).stream()
                .filter(inner -> !Trees.hasLoop(inner.body()))
                .anyMatch(inner -> Band.suitsBetter(loop, inner));
    }
}
