package dev.loopwright.pass.vplan;

import dev.loopwright.analysis.flow.RunningIndex;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Rows;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Interval;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;

/**
 * How an access moves through an innermost loop, in bytes.
 *
 * @param origin its address in the first iteration, before a running index has moved
 * @param offsets how far it may lie from the origin of its iteration
 * @param steps how far that origin may move from one iteration to the next
 * @param leastToGo how far the next origin lies ahead of the access, at least
 * @param pace equal for accesses whose origins move alike
 */
record Motion(Polynomial origin, int size, Span offsets, Span steps, long leastToGo, List<Object> pace) {
    /** Keeps the products in a test far from wrapping. */
    private static final long MOST_TRIPS = 1L << 40;

    record Span(long least, long most) {
        static Span of(LongStream values) {
            LongSummaryStatistics all = values.summaryStatistics();
            return new Span(all.getMin(), all.getMax());
        }
    }

    /** Empty if its steps are no constants. */
    static Optional<Motion> of(Node.Memory memory, Node.Loop loop, List<RunningIndex> indices) {
        Polynomial address = memory.access().address();
        int size = memory.access().size();
        Optional<Long> step = bytesFor(loop.counter(), address);
        Polynomial first = address.substitute(loop.counter(), loop.lower());
        if (Collections.disjoint(Trees.scalarsIn(List.of(memory.access().pointer())), Trees.assigned(loop.body()))) {
            return step.map(
                    bytes -> new Motion(first, size, new Span(0, 0), new Span(bytes, bytes), bytes, List.of(bytes)));
        }
        return indices.stream()
                .filter(index -> !index.through(memory).isEmpty())
                .findFirst()
                .flatMap(index -> {
                    Symbol.Variable variable = RunningIndex.variableIn(memory.access(), loop);
                    Symbol atStart = new Symbol.Variable(index.scalar(), variable.unsigned());
                    ToLongFunction<RunningIndex.Path> offset =
                            path -> path.offsets().getOrDefault(memory, 0L);
                    return step.flatMap(bytes -> bytesFor(variable, address)
                            .map(weight -> new Motion(
                                    first.substitute(variable, Polynomial.of(atStart)),
                                    size,
                                    Span.of(index.through(memory).stream()
                                            .mapToLong(path -> weight * offset.applyAsLong(path))),
                                    Span.of(index.steps().stream().mapToLong(each -> bytes + weight * each)),
                                    Span.of(index.through(memory).stream()
                                                    .mapToLong(path ->
                                                            bytes + weight * (path.step() - offset.applyAsLong(path))))
                                            .least,
                                    List.of(bytes, weight, atStart))));
                });
    }

    private static Optional<Long> bytesFor(Symbol symbol, Polynomial address) {
        return address.stride(symbol)
                .map(stride -> stride.asLong().orElse(Integer.MAX_VALUE))
                .filter(bytes -> Math.abs(bytes) <= Short.MAX_VALUE);
    }

    /** That the running indices in the loop's addresses stay within their types. All else here rests on that. */
    static List<Assumption> withoutWrapping(Node.Loop loop, List<RunningIndex> indices) {
        List<Assumption> tests = new ArrayList<>();
        for (RunningIndex index : indices) {
            Span steps = Span.of(index.steps().stream().mapToLong(step -> step));
            for (Node.Memory memory : Trees.all(loop.body(), Node.Memory.class)) {
                if (index.scalar().type().bits() < Long.SIZE
                        && !index.through(memory).isEmpty()) {
                    Symbol start = new Symbol.Variable(
                            index.scalar(),
                            RunningIndex.variableIn(memory.access(), loop).unsigned());
                    Span offsets = Span.of(index.through(memory).stream()
                            .mapToLong(path -> path.offsets().getOrDefault(memory, 0L)));
                    Interval type = Interval.ofType(start);
                    Polynomial least = Polynomial.of(start)
                            .plus(loop.trips().times(Math.min(0, steps.least)))
                            .plus(Math.min(0, offsets.least));
                    Polynomial most = Polynomial.of(start)
                            .plus(loop.trips().times(Math.max(0, steps.most)))
                            .plus(Math.max(0, offsets.most));
                    tests.add(new Assumption(
                            Assumption.Kind.NO_WRAP, Condition.atLeast(least, Polynomial.of(type.least()))));
                    tests.add(new Assumption(
                            Assumption.Kind.NO_WRAP, Condition.atLeast(Polynomial.of(type.most()), most)));
                }
            }
        }
        return tests;
    }

    /**
     * The tests that this access never touches what the one written earlier touches in a later iteration.
     *
     * @param mostLanes iterations that are further apart than this never run side by side
     */
    Optional<List<Assumption>> neverOvertakes(Motion earlier, Node.Loop loop, int mostLanes) {
        Polynomial distance = origin.minus(earlier.origin);
        boolean alike = pace.equals(earlier.pace);
        if (distance.isConstant() && alike) {
            boolean behind = steps.least >= 0
                    && distance.asLong().orElse(Integer.MAX_VALUE) + size <= leastToGo + earlier.offsets.least;
            return Optional.of(List.<Assumption>of()).filter(unused -> behind);
        } else if (distance.isConstant() || distance.mentions(Rows.PITCH)) {
            return Optional.empty();
        }
        Span theirs = earlier.steps;
        Polynomial further = (alike ? loop.trips().min(Polynomial.of(mostLanes)) : loop.trips())
                .max(Polynomial.of(2))
                .plus(-2);
        Polynomial most = further.times(Math.max(0, Math.max(-theirs.least, alike ? 0 : steps.most - theirs.least)))
                .plus(offsets.most - earlier.offsets.least - theirs.least);
        Polynomial least = further.times(Math.min(0, Math.min(-theirs.most, alike ? 0 : steps.least - theirs.most)))
                .plus(offsets.least - earlier.offsets.most - theirs.most);
        Assumption apart = new Assumption(
                Assumption.Kind.DISTANCE,
                new Condition.Outside(
                        distance, most.negated().plus(-size), least.negated().plus(earlier.size)));
        return Optional.of(
                alike
                        ? List.of(apart)
                        : List.of(
                                new Assumption(
                                        Assumption.Kind.NO_WRAP,
                                        Condition.atLeast(Polynomial.of(MOST_TRIPS), loop.trips())),
                                apart));
    }
}
