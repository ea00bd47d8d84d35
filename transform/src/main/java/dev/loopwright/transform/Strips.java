package dev.loopwright.transform;

import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;

/**
 * A range cut into strips of a constant size, of which the last may be short.
 *
 * @param counter numbers the strips
 * @param source the counter whose range it is
 */
record Strips(Symbol.Counter counter, Symbol.Counter source, Polynomial lower, Polynomial upper, int size) {
    static Strips of(Node.Loop loop, Symbol.Counter counter, int size) {
        return new Strips(counter, loop.counter(), loop.lower(), loop.upper(), size);
    }

    Polynomial first() {
        return lower.plus(Polynomial.of(counter).times(size));
    }

    Polynomial end() {
        return first().plus(size).min(upper);
    }

    /** Where the source is within its strip. */
    Polynomial position() {
        return Polynomial.of(source).minus(first());
    }

    /** Where the strips of full size end. */
    Polynomial endOfWhole() {
        return lower.plus(upper.minus(lower).max(Polynomial.ZERO).floorDiv(size).times(size));
    }

    Node.Loop all(List<Node> body) {
        return loop(upper.minus(lower).ceilDiv(size), body);
    }

    Node.Loop whole(List<Node> body) {
        return loop(upper.minus(lower).floorDiv(size), body);
    }

    Node.Loop loop(Polynomial count, List<Node> body) {
        return new Node.Loop(
                counter,
                Polynomial.ZERO,
                count,
                body,
                LoopHints.NONE.with(LoopHints.Role.TILED),
                body.get(0).origin().placeOnly());
    }
}
