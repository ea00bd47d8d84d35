package dev.loopwright.pass.tile;

import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;

/** A range cut into blocks of a constant size, of which the last may be short. */
record Blocks(Symbol.Counter counter, Polynomial lower, Polynomial upper, int size) {
    static Blocks of(String name, Polynomial lower, Polynomial upper, int size) {
        return new Blocks(new Symbol.Counter(name), lower, upper, size);
    }

    Polynomial first() {
        return lower.plus(Polynomial.of(counter).times(size));
    }

    Polynomial end() {
        return first().plus(size).min(upper);
    }

    /** Where the blocks of full size end. */
    Polynomial endOfWhole() {
        return lower.plus(upper.minus(lower).max(Polynomial.ZERO).floorDiv(size).times(size));
    }

    Node.Loop all(List<Node> body, Origin origin) {
        return loop(upper.minus(lower).ceilDiv(size), body, origin);
    }

    Node.Loop whole(List<Node> body, Origin origin) {
        return loop(upper.minus(lower).floorDiv(size), body, origin);
    }

    private Node.Loop loop(Polynomial count, List<Node> body, Origin origin) {
        return new Node.Loop(
                counter, Polynomial.ZERO, count, body, LoopHints.NONE.with(LoopHints.Mark.TILED), origin.placeOnly());
    }

    /** A part of a loop, which no later pass restructures again. */
    static Node.Loop part(Node.Loop loop, Polynomial from, Polynomial to, List<Node> body) {
        return loop.withBounds(from, to)
                .withBody(body)
                .withHints(loop.hints().without(LoopHints.Mark.PARALLEL).with(LoopHints.Mark.TILED));
    }
}
