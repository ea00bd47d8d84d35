package dev.loopwright.analysis;

import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Interval;
import java.util.ArrayList;
import java.util.List;

/** Marks the loops that can count in 32 bits, which a 32-bit machine does in one register. */
final class NarrowCounters {
    private static final Interval WORD = Interval.signed(Integer.SIZE);

    private final List<Assumption> needs = new ArrayList<>();

    private NarrowCounters() {}

    static Nest mark(Nest nest) {
        NarrowCounters counters = new NarrowCounters();
        return nest.withBody(counters.mark(nest.body(), Facts.of(nest))).assuming(counters.needs);
    }

    private List<Node> mark(List<Node> nodes, Facts facts) {
        return nodes.stream().map(node -> mark(node, facts)).toList();
    }

    private Node mark(Node node, Facts facts) {
        if (node instanceof Node.VectorLoop vector) {
            return new Node.VectorLoop(vector.effects(), mark(vector.code(), facts), vector.mostLanes());
        }
        Node marked = facts.mapBodies(node, this::mark);
        Extents extents = new Extents(facts.assuming(needs), Assumption.Kind.NO_WRAP);
        if (marked instanceof Node.Loop loop
                && extents.requireWithin(loop.lower(), WORD)
                && extents.requireWithin(loop.upper(), WORD)) {
            needs.addAll(extents.needs());
            return loop.with(LoopHints.ForLlvm.NARROW);
        }
        return marked;
    }
}
