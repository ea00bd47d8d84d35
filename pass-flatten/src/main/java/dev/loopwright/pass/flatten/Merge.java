package dev.loopwright.pass.flatten;

import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Directly nested loops that can run as one.
 *
 * @param loops outermost first
 * @param leaf the innermost body, in which every counter starts at zero
 * @param pitches what must hold for the rows to lie back to back
 */
record Merge(List<Node.Loop> loops, List<Node> leaf, List<Assumption> pitches) {
    static Merge of(Node.Loop innermost) {
        return new Merge(List.of(innermost), fromZero(innermost.body(), innermost), List.of());
    }

    private static List<Node> fromZero(List<Node> nodes, Node.Loop loop) {
        return Trees.substitute(
                nodes,
                Substitution.of(loop.counter(), Polynomial.of(loop.counter()).plus(loop.lower())));
    }

    Node.Loop innermost() {
        return loops.get(loops.size() - 1);
    }

    /**
     * Adds the loop around these, if every value advances over all of them by exactly its step in that loop.
     *
     * @param facts what holds in the leaf
     */
    Verdict<Merge> inside(Node.Loop outer, Facts facts) {
        if (loops.stream().anyMatch(loop -> loop.trips().mentions(outer.counter()))) {
            return Verdict.refuse(Refusals.RAGGED);
        }
        Set<Scalar> changing = Trees.assigned(leaf);
        if (loops.stream().anyMatch(loop -> !Collections.disjoint(Trees.scalarsIn(loop.operands()), changing))) {
            return Verdict.refuse(Refusals.RAGGED);
        }
        Polynomial row = loops.stream().map(Node.Loop::trips).reduce(Polynomial.ONE, Polynomial::times);
        List<Node> shifted = fromZero(leaf, outer);
        List<Assumption> needed = new ArrayList<>(pitches);
        List<Node> written = Trees.all(innermost().body());
        List<Node> statements = Trees.all(shifted);
        for (int i = 0; i < statements.size(); i++) {
            if (statements.get(i) instanceof Node.VectorLoop) {
                return Verdict.refuse(Refusals.VECTORIZED);
            }
            for (Operand operand : statements.get(i).operands()) {
                if (operand instanceof Operand.Index index) {
                    Optional<Reason> refusal = new Steps(
                                    index.value(), outer.counter(), innermost().counter(), row)
                            .check(written.get(i), facts, needed);
                    if (refusal.isPresent()) {
                        return Verdict.refuse(refusal.get());
                    }
                }
            }
        }
        List<Node> merged = Trees.substitute(shifted, Substitution.of(outer.counter(), Polynomial.ZERO));
        return Verdict.of(
                new Merge(Stream.concat(Stream.of(outer), loops.stream()).toList(), merged, needed));
    }

    /** The one loop. {@code facts} hold around the outermost. */
    Node.Loop flat(Facts facts) {
        // Two negative sizes must not multiply to a positive one.
        Polynomial count = loops.get(0).trips();
        for (Node.Loop loop : loops.subList(1, loops.size())) {
            count = count.times(facts.simplify(loop.trips().max(Polynomial.ZERO)));
        }
        LoopHints hints = innermost().hints().without(LoopHints.Mark.PARALLEL);
        return new Node.Loop(
                innermost().counter(),
                Polynomial.ZERO,
                count,
                leaf,
                hints,
                loops.get(0).origin());
    }
}
