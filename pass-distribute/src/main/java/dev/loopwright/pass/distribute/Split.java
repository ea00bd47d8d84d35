package dev.loopwright.pass.distribute;

import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;
import java.util.Optional;

/**
 * One way to distribute a loop.
 *
 * @param bodies the body of each new loop
 * @param expanded the scalars that pass between them
 */
record Split(Node.Loop loop, List<List<Node>> bodies, List<Scalar> expanded) {
    private static final int LONGEST_STRIP = 2048;
    /** Strips are multiples of this, so that vectors divide them and each scalar's array starts a cache line. */
    private static final int STRIP_STEP = 64;
    /** Short enough for a test to cross several strips. */
    private static final int TINY_STRIP = 8;

    /** The iterations whose scalars fit the memory at once; 0 if too few do. */
    int strip(int scratchBytes, boolean tiny) {
        int fitting =
                Math.min(LONGEST_STRIP, scratchBytes / Math.max(1, bytesPerIteration()) / STRIP_STEP * STRIP_STEP);
        return expanded.isEmpty() ? LONGEST_STRIP : tiny ? Math.min(fitting, TINY_STRIP) : fitting;
    }

    private int bytesPerIteration() {
        return expanded.stream().mapToInt(scalar -> Slot.bytesOf(scalar.type())).sum();
    }

    /** The new loops. {@code original} is the loop before any loop inside it was split. */
    List<Node> build(int strip, Node.Loop original, Facts facts) {
        Node.Loop piece = loop.withHints(
                loop.hints().without(LoopHints.Mark.DISTRIBUTE_FORCED).with(LoopHints.Mark.DISTRIBUTED));
        if (expanded.isEmpty()) {
            return bodies.stream().<Node>map(piece::withBody).toList();
        }
        Symbol.Buffer buffer = new Symbol.Buffer("scratch");
        Origin origin = loop.origin().placeOnly();
        List<Node> loops;
        if (facts.provesAtLeast(Polynomial.of(strip), loop.trips())) {
            loops = pieces(piece, buffer, strip);
        } else {
            Symbol.Counter strips = new Symbol.Counter("strip");
            Polynomial first = loop.lower().plus(Polynomial.of(strips).times(strip));
            List<Node> inStrip =
                    pieces(piece.withBounds(first, first.plus(strip).min(loop.upper())), buffer, strip);
            LoopHints hints = LoopHints.NONE.with(LoopHints.Mark.TILED);
            loops = List.of(
                    new Node.Loop(strips, Polynomial.ZERO, loop.trips().ceilDiv(strip), inStrip, hints, origin));
        }
        int bytes = strip * bytesPerIteration();
        return List.of(new Node.Scratch(buffer, bytes, Polynomial.of(bytes), loops, Optional.of(original), origin));
    }

    private List<Node> pieces(Node.Loop piece, Symbol.Buffer buffer, int strip) {
        List<List<Node>> kept = bodies;
        int start = 0;
        for (Scalar scalar : expanded) {
            Slot slot = Slot.at(
                    scalar, buffer, start, Polynomial.of(piece.counter()).minus(piece.lower()));
            kept = kept.stream().map(slot::keepIn).toList();
            start += strip * slot.access().size();
        }
        return kept.stream().<Node>map(piece::withBody).toList();
    }
}
