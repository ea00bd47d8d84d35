package dev.loopwright.pass.tile;

import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Keeps the scalars of a chunk of rows in scratch memory, while the reduction pauses between two depths. */
final class PartialResults {
    private final Symbol.Buffer buffer = new Symbol.Buffer("partial");
    private final Map<Scalar, Access> slots = new LinkedHashMap<>();
    private final Origin origin;
    private int bytes;

    PartialResults(List<Scalar> state, Grid grid, Blocks chunks, Blocks panel) {
        origin = grid.rows().origin().placeOnly();
        Polynomial index = Polynomial.of(grid.rows().counter())
                .minus(chunks.first())
                .times(panel.size())
                .plus(Polynomial.of(grid.lanes().counter()))
                .minus(panel.first());
        // The widest first, so that each array starts aligned.
        for (Scalar scalar : state.stream()
                .sorted(Comparator.comparingInt(each -> -each.type().bits()))
                .toList()) {
            int size = bytesOf(List.of(scalar));
            slots.put(scalar, new Access(buffer, index.times(size).plus(bytes), scalar.type(), size, size));
            bytes += chunks.size() * panel.size() * size;
        }
    }

    static boolean canHold(Scalar scalar) {
        return (scalar.type() instanceof Type.Int || scalar.type() instanceof Type.Floating)
                && Set.of(8, 16, 32, 64).contains(scalar.type().bits());
    }

    static int bytesOf(List<Scalar> state) {
        return state.stream()
                .mapToInt(scalar -> scalar.type().bits() / Byte.SIZE)
                .sum();
    }

    /** The kernel for one depth: it starts in the first, finishes in the last, and otherwise resumes and pauses. */
    Kernel resuming(Kernel kernel, Node.Loop steps, Blocks depths) {
        List<Node> resume = new ArrayList<>();
        List<Node> pause = new ArrayList<>();
        slots.forEach((scalar, slot) -> {
            resume.add(new Node.Load(scalar, slot, origin));
            pause.add(new Node.Store(slot, scalar, origin));
        });
        Condition first = Condition.atLeast(Polynomial.ZERO, Polynomial.of(depths.counter()));
        Condition last = Condition.atLeast(depths.first().plus(depths.size()), depths.upper());
        return new Kernel(
                List.of(new Node.If(first, kernel.prologue(), resume, origin)),
                steps,
                List.of(new Node.If(last, kernel.epilogue(), pause, origin)),
                kernel.mustRun());
    }

    /** A reduction that fits one depth never pauses, and so needs no memory. */
    Node around(List<Node> body, Blocks depths) {
        Polynomial pauses = depths.upper()
                .minus(depths.lower())
                .plus(-depths.size())
                .min(Polynomial.ONE)
                .max(Polynomial.ZERO);
        return new Node.Scratch(buffer, bytes, pauses.times(bytes), body, Optional.empty(), origin);
    }
}
