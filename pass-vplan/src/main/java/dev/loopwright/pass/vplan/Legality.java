package dev.loopwright.pass.vplan;

import dev.loopwright.analysis.Analyses;
import dev.loopwright.analysis.dependence.Dependence;
import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.analysis.dependence.Lockstep;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.flow.RunningIndex;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import java.util.ArrayList;
import java.util.BitSet;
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

    private static final int LONGEST_SCALABLE = 1 << 16;

    static Verdict<Legality> of(Node.Loop loop, Place place, Analyses analyses) {
        return analyses.orderings(loop, place)
                .then(dependences -> of(
                        loop,
                        place,
                        dependences,
                        mostLanesOf(analyses.target().vectors().orElseThrow())));
    }

    private static int mostLanesOf(VectorUnit unit) {
        return unit.scalable() ? LONGEST_SCALABLE : unit.largestGroup() * unit.registerBits() / Byte.SIZE;
    }

    private static Verdict<Legality> of(Node.Loop loop, Place place, Dependences dependences, int longest) {
        Distances distances = new Distances(loop, RunningIndex.in(loop), longest);
        List<Node.Memory> accesses = Trees.all(loop.body(), Node.Memory.class);
        BitSet contested = new BitSet();
        List<Assumption> forNest = new ArrayList<>();
        List<Assumption> forLoop = new ArrayList<>(Motion.withoutWrapping(loop, distances.indices));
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
            Optional<List<Assumption>> apart = blocks
                    ? distances.apart(
                            dependence.sink(), dependence.source(), dependence.cause() == Dependence.Cause.SUBSCRIPTS)
                    : Optional.empty();
            apart.ifPresentOrElse(forLoop::addAll, () -> binding.add(dependence));
        }
        for (Dependences.Assumed pair : dependences.assumed()) {
            boolean known = place.nest().assumptions().containsAll(pair.assumptions());
            boolean overlap =
                    !pair.first().access().base().equals(pair.second().access().base());
            Optional<List<Assumption>> apart = overlap && !known && !Trees.hasLoop(loop.body())
                    ? distances.apart(pair.first(), pair.second(), true)
                    : Optional.empty();
            if (apart.isPresent()) {
                forLoop.addAll(apart.get());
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
                    .explain(
                            Message.named("Dependence").text("{Sink} may depend on {Source} in the iteration before")));
        }
        OptionalInt mostLanes =
                limit.stream().mapToInt(Dependence::leastDistance).findFirst();
        return Verdict.of(new Legality(mostLanes, contested, forNest, Assumption.merge(forLoop, List.of())));
    }

    /** Measures at run time how far two accesses are apart. */
    private record Distances(Node.Loop loop, List<RunningIndex> indices, int longest) {
        /** @param alike whether both must move by one and the same step */
        Optional<List<Assumption>> apart(Node.Memory earlier, Node.Memory later, boolean alike) {
            boolean inInnerLoop = Trees.all(loop.body(), Node.Loop.class).stream()
                    .anyMatch(inner -> earlier.access().offset().mentions(inner.counter())
                            || later.access().offset().mentions(inner.counter()));
            return Motion.of(earlier, loop, indices)
                    .filter(first -> !inInnerLoop)
                    .flatMap(first -> Motion.of(later, loop, indices)
                            .filter(second -> !alike
                                    || (second.pace().equals(first.pace())
                                            && second.steps().most() != 0))
                            .flatMap(second -> second.neverOvertakes(first, loop, longest)));
        }
    }
}
