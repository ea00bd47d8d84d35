package dev.loopwright.transform;

import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.PublicApi;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;

/** Leaves word for later passes. No statement changes. */
@PublicApi
public final class Advice {
    private Advice() {}

    /**
     * Names the loop whose iterations are to run in vector lanes, and proves that they are independent.
     *
     * @param vectors how many vectors wide; 0 leaves that to the vectorizer
     */
    public static Verdict<Schedule> lanes(Schedule schedule, Symbol.Counter counter, int vectors) {
        return schedule.withRelations((known, relations) -> Refusals.unlessAny(
                        known,
                        relations,
                        each -> each.isCarriedBy(counter),
                        "{Sink} depends on {Source} in another lane"))
                .then(proved -> proved.at(counter, lanes -> mark(lanes, vectors)));
    }

    /** Sets how many vectors wide the loops run that have this counter and are meant for the lanes. */
    public static Schedule width(Schedule schedule, Symbol.Counter counter, int vectors) {
        return schedule.merged(
                Trees.mapEachLoop(
                        schedule.body(),
                        loop -> loop.counter().equals(counter)
                                        && loop.hints().lanes().isPresent()
                                ? inLanes(loop, vectors)
                                : loop),
                History.NONE,
                schedule.knowledge());
    }

    private static Verdict<Schedule> mark(Schedule lanes, int vectors) {
        Node.Loop loop = lanes.loop();
        return lanes.place().keepsScalarsInside(loop)
                ? Verdict.of(lanes.advanced(
                        "lanes " + loop.counter().name(), List.of(inLanes(loop, vectors)), lanes.knowledge()))
                : Verdict.refuse(Refusals.SCALAR_ESCAPES);
    }

    /** For a transformation that has made the loop, and answers for it. */
    public static Node.Loop inLanes(Node.Loop loop, int vectors) {
        return loop.withHints(loop.hints().withLanes(new LoopHints.Lanes(vectors)));
    }

    /** Asks other passes to leave the order of all these loops alone. */
    public static Schedule keepOrder(Schedule schedule) {
        List<Node> marked = Trees.mapEachLoop(schedule.body(), loop -> loop.with(LoopHints.Role.TILED));
        return schedule.merged(marked, History.NONE, schedule.knowledge());
    }
}
