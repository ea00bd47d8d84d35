package dev.loopwright.pass.vplan;

import dev.loopwright.analysis.Analyses;
import dev.loopwright.analysis.dependence.Dependence;
import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.analysis.dependence.Lockstep;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Rows;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * What it takes to run a loop's iterations side by side.
 *
 * @param mostLanes the shortest distance of a dependence that lanes would not keep
 * @param contested the positions of the accesses that may touch what another one writes, or the reverse
 * @param forNest assumptions for the whole nest
 * @param forLoop assumptions to check before each run of the loop, which also hold for work in place
 */
record Legality(OptionalInt mostLanes, BitSet contested, List<Assumption> forNest, List<Assumption> forLoop) {
    /** A distance that is only known to be below this is better measured at run time. */
    private static final int LONG_ENOUGH = 256;

    static Verdict<Legality> of(Node.Loop loop, Place place, Analyses analyses) {
        return analyses.orderings(loop, place).then(dependences -> of(loop, place, dependences));
    }

    private static Verdict<Legality> of(Node.Loop loop, Place place, Dependences dependences) {
        List<Node.Memory> accesses = Trees.all(loop.body(), Node.Memory.class);
        BitSet contested = new BitSet();
        List<Assumption> forNest = new ArrayList<>();
        List<Assumption> forLoop = new ArrayList<>();
        List<Dependence> binding = new ArrayList<>();
        for (Dependence dependence : dependences.all()) {
            contested.set(dependence.sourcePosition());
            contested.set(dependence.sinkPosition());
            if (dependence.sourcePosition() == dependence.sinkPosition()
                    && dependence.cause() == Dependence.Cause.INDIRECT
                    && dependence.loops().size() == 1) {
                // A scatter writes its lanes in order.
                continue;
            }
            boolean blocks = Lockstep.limit(new Dependences(List.of(dependence), List.of()))
                            .isPresent()
                    && dependence.leastDistance() < LONG_ENOUGH;
            Optional<Assumption> apart = blocks && dependence.cause() == Dependence.Cause.SUBSCRIPTS
                    ? apart(loop, dependence.sink(), dependence.source())
                    : Optional.empty();
            apart.ifPresentOrElse(forLoop::add, () -> binding.add(dependence));
        }
        for (Dependences.Assumed pair : dependences.assumed()) {
            boolean known = place.nest().assumptions().containsAll(pair.assumptions());
            boolean overlap =
                    !pair.first().access().base().equals(pair.second().access().base());
            Optional<Assumption> apart = overlap && !known && !Trees.hasLoop(loop.body())
                    ? apart(loop, pair.first(), pair.second())
                    : Optional.empty();
            if (apart.isPresent()) {
                forLoop.add(apart.get());
                IntStream.range(0, accesses.size())
                        .filter(i -> accesses.get(i).equals(pair.first())
                                || accesses.get(i).equals(pair.second()))
                        .forEach(contested::set);
            } else {
                forNest.addAll(pair.assumptions());
            }
        }
        Optional<Dependence> limit = Lockstep.limit(new Dependences(binding, List.of()));
        if (limit.filter(dependence -> dependence.leastDistance() < 2).isPresent()) {
            return Verdict.refuse(limit.get()
                    .explain(Message.named("Dependence").text("{Sink} depends on {Source} in the iteration before")));
        }
        OptionalInt mostLanes =
                limit.stream().mapToInt(Dependence::leastDistance).findFirst();
        return Verdict.of(new Legality(mostLanes, contested, forNest, Assumption.merge(forLoop, List.of())));
    }

    /**
     * The condition that the access written later never touches what the one written earlier touches in a later
     * iteration, if both move by the same constant step from a distance that is known before the loop.
     */
    private static Optional<Assumption> apart(Node.Loop loop, Node.Memory earlier, Node.Memory later) {
        Polynomial distance = later.access().address().minus(earlier.access().address());
        long step = earlier.access()
                .offset()
                .stride(loop.counter())
                .map(stride -> stride.asLong().orElse(0))
                .orElse(0L);
        boolean steady = !distance.mentions(loop.counter())
                && !distance.mentions(Rows.PITCH)
                && Collections.disjoint(
                        Trees.scalarsIn(List.of(
                                earlier.access().pointer(), later.access().pointer())),
                        Trees.assigned(loop.body()));
        boolean inInnerLoop = Trees.all(loop.body(), Node.Loop.class).stream()
                .anyMatch(inner -> earlier.access().offset().mentions(inner.counter())
                        || later.access().offset().mentions(inner.counter()));
        if (inInnerLoop || !steady || distance.isConstant() || step == 0 || Math.abs(step) > Short.MAX_VALUE) {
            return Optional.empty();
        }
        Polynomial next = Polynomial.of(step);
        // No vector has more lanes than this, so iterations that are further apart never run side by side.
        Polynomial furthest = loop.trips()
                .min(Polynomial.of(1 << 16))
                .max(Polynomial.of(2))
                .plus(-1)
                .times(step);
        Polynomial above = (step > 0 ? next : furthest).plus(-later.access().size());
        Polynomial below = (step > 0 ? furthest : next).plus(earlier.access().size());
        return Optional.of(new Assumption(Assumption.Kind.DISTANCE, new Condition.Outside(distance, above, below)));
    }
}
