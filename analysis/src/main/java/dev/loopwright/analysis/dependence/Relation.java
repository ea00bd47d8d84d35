package dev.loopwright.analysis.dependence;

import dev.loopwright.analysis.solve.Constraints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The pairs of executions between which a dependence may hold, as constraints on the counters around its source and on
 * those around its sink. The two need not be in the same loops.
 */
public final class Relation {
    private final Supplier<List<Condition.Sign>> meeting;
    private final Substitution primes;
    private final boolean sourceIsPrimed;
    private final List<Node.Loop> common;
    private final int level;
    private @Nullable Constraints constraints;

    /**
     * @param meeting when both run and touch the same bytes; one of them has primed counters
     * @param level the position of the carrying loop among the common ones
     */
    Relation(
            Supplier<List<Condition.Sign>> meeting,
            Substitution primes,
            boolean sourceIsPrimed,
            List<Node.Loop> common,
            int level) {
        this.meeting = meeting;
        this.primes = primes;
        this.sourceIsPrimed = sourceIsPrimed;
        this.common = common;
        this.level = level;
    }

    /** The value as the source's execution sees it. */
    public Polynomial atSource(Polynomial value) {
        return sourceIsPrimed ? primes.apply(value) : value;
    }

    public Polynomial atSink(Polynomial value) {
        return sourceIsPrimed ? value : primes.apply(value);
    }

    /** The sink's value of a counter, less the source's. */
    public Polynomial distance(Symbol.Counter counter) {
        return atSink(Polynomial.of(counter)).minus(atSource(Polynomial.of(counter)));
    }

    /** False only if no dependent pair meets all the conditions. */
    public boolean allows(List<Condition.Sign> conditions) {
        if (constraints == null) {
            constraints = Constraints.of(meeting.get()).and(sourceFirst());
        }
        return constraints.and(conditions).maySatisfy();
    }

    /**
     * The most by which a value of the source exceeds one of the sink, but at least {@code least}. Empty if that may be more than {@code most}.
     */
    public OptionalInt excess(Polynomial ofSource, Polynomial ofSink, int least, int most) {
        Polynomial gap = atSource(ofSource).minus(atSink(ofSink));
        IntPredicate exceeds = bound -> allows(List.of(Condition.less(Polynomial.of(bound), gap)));
        if (!exceeds.test(least)) {
            return OptionalInt.of(least);
        }
        // Most are near zero.
        int start = least < -1 && exceeds.test(-1) ? 0 : least + 1;
        return exceeds.test(most)
                ? OptionalInt.empty()
                : IntStream.rangeClosed(start, most).dropWhile(exceeds).findFirst();
    }

    private List<Condition.Sign> sourceFirst() {
        List<Condition.Sign> order = new ArrayList<>();
        common.subList(0, level).forEach(loop -> order.add(Condition.equal(distance(loop.counter()), Polynomial.ZERO)));
        if (level < common.size()) {
            order.add(Condition.less(Polynomial.ZERO, distance(common.get(level).counter())));
        }
        return order;
    }
}
