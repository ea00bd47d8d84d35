package dev.loopwright.transform;

import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** The work of one iteration of a grid: one loop, between statements that start and finish it. */
public record Kernel(List<Node> prologue, Node.Loop reduction, List<Node> epilogue) {
    public static Optional<Kernel> of(List<Node> body) {
        int[] loops = IntStream.range(0, body.size())
                .filter(i -> Trees.hasLoop(body.subList(i, i + 1)))
                .toArray();
        return loops.length == 1
                        && body.get(loops[0]) instanceof Node.Loop reduction
                        && Trees.all(body).stream().allMatch(Kernel::isPlain)
                ? Optional.of(new Kernel(body.subList(0, loops[0]), reduction, body.subList(loops[0] + 1, body.size())))
                : Optional.empty();
    }

    private static boolean isPlain(Node node) {
        return node instanceof Node.Loop
                || node instanceof Node.If
                || node instanceof Node.Memory
                || node instanceof Node.Compute
                || node instanceof Node.Copy
                || (node instanceof Node.Opaque call && call.effect() == Node.Opaque.Effect.SAME_ERRNO);
    }

    public Set<Scalar> accumulators() {
        return Liveness.carriedBy(reduction);
    }

    /** The scalars that the reduction or the epilogue take over from what came before them. */
    public List<Scalar> state() {
        Set<Scalar> assigned = Trees.assigned(statements());
        return Liveness.of(Trees.concat(List.of(reduction.withBounds(Polynomial.ZERO, Polynomial.ZERO)), epilogue))
                .exposed()
                .stream()
                .filter(assigned::contains)
                .toList();
    }

    List<Node> statements() {
        return Trees.concat(prologue, Trees.concat(List.of(reduction), epilogue));
    }

    /** The same work for another row, in scalars of its own. */
    Kernel forRow(Symbol.Counter counter, Polynomial row) {
        Map<Scalar, Scalar> fresh = new HashMap<>();
        Trees.assigned(statements()).forEach(scalar -> fresh.put(scalar, scalar.twin()));
        Substitution substitution = new Substitution(Map.of(counter, row), fresh);
        return new Kernel(
                Trees.substitute(prologue, substitution),
                (Node.Loop) Trees.substitute(reduction, substitution),
                Trees.substitute(epilogue, substitution));
    }
}
