package dev.loopwright.transform;

import static java.util.stream.Collectors.joining;

import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.PublicApi;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Interval;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Flattens directly nested loops into one, if every value advances over a whole inner loop by exactly its outer step. No
 * order changes. Where only the run knows a pitch, this adds a test.
 *
 * <pre>
 * for (i = 0; i &lt; n; i++)                           version (p == m)
 *   for (j = 0; j &lt; m; j++) a[i*p + j] = 0;   =&gt;      for (j = 0; j &lt; n*m; j++) a[j] = 0;
 * </pre>
 */
@PublicApi
public final class Merge {
    /** Holds the product of two int sizes, and leaves a bit for what later passes add to a bound. */
    private static final Interval COUNTS = Interval.signed(63);

    /** Outermost first. */
    private final List<Node.Loop> loops;

    private final Node.Loop innermost;
    private final List<Assumption> pitches = new ArrayList<>();

    /** The innermost body. The counters of the loops that are merged so far start at zero, and only the last is left. */
    private List<Node> leaf;

    private Merge(List<Node.Loop> loops) {
        this.loops = loops;
        this.innermost = loops.get(loops.size() - 1);
        this.leaf = fromZero(innermost.body(), innermost);
    }

    /** Merges the schedule's loop with those inside it, {@code depth} loops in all. */
    public static Verdict<Schedule> apply(Schedule schedule, int depth) {
        List<Node.Loop> loops = new ArrayList<>(List.of(schedule.loop()));
        Facts inLeaf = schedule.place().facts().inside(schedule.loop());
        while (loops.size() < depth) {
            Node.Loop last = loops.get(loops.size() - 1);
            if (last.body().size() != 1 || !(last.body().get(0) instanceof Node.Loop inner)) {
                return Verdict.refuse(whatStandsBetween(last));
            }
            loops.add(inner);
            inLeaf = inLeaf.inside(inner);
        }
        Merge merge = new Merge(loops);
        for (int level = depth - 2; level >= 0; level--) {
            Optional<Reason> objection = merge.take(level, inLeaf);
            if (objection.isPresent()) {
                return Verdict.refuse(objection.get());
            }
        }
        return merge.finish(schedule);
    }

    private static Reason whatStandsBetween(Node.Loop loop) {
        Passage passage = Passage.through(loop, Set.of());
        return passage.steps().stream()
                .filter(step -> Trees.mentions(step, loop.counter()))
                .findFirst()
                .map(step -> RowSteps.counterAlone(step, "outer"))
                .orElseGet(() -> Refusals.workBetween(
                        passage.obstacle().orElse(loop.body().get(0))));
    }

    private static List<Node> fromZero(List<Node> nodes, Node.Loop loop) {
        return Trees.substitute(
                nodes,
                Substitution.of(loop.counter(), Polynomial.of(loop.counter()).plus(loop.lower())));
    }

    /** Adds the loop at this level to those inside it, or says why not. */
    private Optional<Reason> take(int level, Facts inLeaf) {
        Node.Loop outer = loops.get(level);
        List<Node.Loop> merged = loops.subList(level + 1, loops.size());
        Set<Scalar> changing = Trees.assigned(leaf);
        if (merged.stream().anyMatch(loop -> loop.trips().mentions(outer.counter()))
                || loops.stream().anyMatch(loop -> !Collections.disjoint(Trees.scalarsIn(loop.operands()), changing))) {
            return Optional.of(
                    Message.named("RaggedRows").text("the length of the inner loop changes from row to row"));
        }
        Polynomial row = merged.stream().map(Node.Loop::trips).reduce(Polynomial.ONE, Polynomial::times);
        List<Node> shifted = fromZero(leaf, outer);
        List<Node> written = Trees.all(innermost.body());
        List<Node> statements = Trees.all(shifted);
        for (int i = 0; i < statements.size(); i++) {
            if (statements.get(i) instanceof Node.VectorLoop) {
                return Optional.of(Message.named("AlreadyVectorized")
                        .text("a loop inside is vectorized already")
                        .minor());
            }
            for (Operand operand : statements.get(i).operands()) {
                Optional<Reason> refusal = operand instanceof Operand.Index index
                        ? new RowSteps(index.value(), outer.counter(), innermost.counter(), row)
                                .check(written.get(i), inLeaf, pitches)
                        : Optional.empty();
                if (refusal.isPresent()) {
                    return refusal;
                }
            }
        }
        leaf = Trees.substitute(shifted, Substitution.of(outer.counter(), Polynomial.ZERO));
        return Optional.empty();
    }

    private Verdict<Schedule> finish(Schedule schedule) {
        Facts facts = schedule.place().facts();
        // Two negative sizes must not multiply to a positive one.
        Polynomial count = loops.get(0).trips();
        for (Node.Loop loop : loops.subList(1, loops.size())) {
            count = count.times(facts.simplify(loop.trips().max(Polynomial.ZERO)));
        }
        Extents extents = new Extents(facts, Assumption.Kind.NO_WRAP);
        if (!extents.requireWithin(count, COUNTS)) {
            return Verdict.refuse(Message.named("CountMayOverflow")
                    .text("the product of the trip counts might overflow, and cannot be checked before the nest"));
        }
        Node flat = new Node.Loop(
                innermost.counter(),
                Polynomial.ZERO,
                count,
                leaf,
                innermost.withBody(leaf).hints(),
                loops.get(0).origin());
        String step = loops.stream().map(loop -> loop.counter().name()).collect(joining(", ", "merge ", ""));
        return Verdict.of(schedule.advanced(step, List.of(flat), Knowledge.NONE)
                .testing(Assumption.merge(pitches, extents.needs())));
    }
}
