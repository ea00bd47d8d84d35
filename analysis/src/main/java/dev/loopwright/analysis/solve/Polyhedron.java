package dev.loopwright.analysis.solve;

import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** The values of some counters at which all of some polynomials are at least zero. */
public record Polyhedron(List<Polynomial> constraints) {
    public static final Polyhedron ALL = new Polyhedron(List.of());
    private static final int LARGEST_SLOPE = 64;

    public Polyhedron and(Facts.Range range) {
        return and(Polynomial.of(range.counter()), range.lower(), range.upper());
    }

    /** With {@code lower <= value < upper}. */
    public Polyhedron and(Polynomial value, Polynomial lower, Polynomial upper) {
        return and(List.of(value.minus(lower), upper.minus(value).plus(-1)));
    }

    public Polyhedron and(Collection<Polynomial> more) {
        Map<Polynomial, Polynomial> tightest = new LinkedHashMap<>();
        Stream.concat(constraints.stream(), more.stream().flatMap(Polyhedron::split))
                .filter(each -> !each.isConstant() || each.constantTerm().signum() < 0)
                .forEach(each -> tightest.merge(each.withoutConstant(), each, Polynomial::min));
        return new Polyhedron(List.copyOf(tightest.values()));
    }

    /** Turns {@code x + min(a, b) >= 0} into two constraints. */
    private static Stream<Polynomial> split(Polynomial constraint) {
        for (Symbol factor : constraint.factors()) {
            Polynomial.Division parts = constraint.dividedBy(Polynomial.of(factor));
            if (factor instanceof Symbol.Extreme extreme && parts.quotient().is(extreme.greatest() ? -1 : 1)) {
                return extreme.arguments().stream()
                        .flatMap(argument ->
                                split(parts.remainder().plus(parts.quotient().times(argument))));
            }
        }
        return Stream.of(constraint);
    }

    public Polyhedron substitute(Substitution substitution) {
        return ALL.and(constraints.stream().map(substitution::apply).toList());
    }

    public List<Condition.Sign> conditions() {
        return constraints.stream()
                .map(each -> Condition.atLeast(each, Polynomial.ZERO))
                .toList();
    }

    /** Whether the counter has both bounds, and stands in each constraint only times a small constant. */
    public boolean bounds(Symbol.Counter counter) {
        return hasSlopesUpTo(LARGEST_SLOPE, counter)
                && !lowers(counter).isEmpty()
                && !uppers(counter).isEmpty();
    }

    /** With slopes up to 1, a {@link #shadow} holds no point without a whole value of the counter. */
    public boolean hasSlopesUpTo(int steepest, Symbol.Counter counter) {
        return constraints.stream()
                .filter(each -> each.mentions(counter))
                .map(each -> Math.abs(slope(each, counter)))
                .allMatch(slope -> slope > 0 && slope <= steepest);
    }

    /** 0 unless it is a constant. */
    public static long slope(Polynomial value, Symbol counter) {
        return value.stride(counter).map(stride -> stride.asLong().orElse(0)).orElse(0L);
    }

    /** The counter is at least each of these. */
    public List<Polynomial> lowers(Symbol.Counter counter) {
        return side(counter, 1)
                .map(each -> each.substitute(counter, Polynomial.ZERO).negated().ceilDiv(slope(each, counter)))
                .toList();
    }

    /** The counter is less than each of these. */
    public List<Polynomial> uppers(Symbol.Counter counter) {
        return side(counter, -1)
                .map(each -> each.substitute(counter, Polynomial.ZERO)
                        .floorDiv(-slope(each, counter))
                        .plus(1))
                .toList();
    }

    private Stream<Polynomial> side(Symbol.Counter counter, int sign) {
        return constraints.stream().filter(each -> Long.signum(slope(each, counter)) == sign);
    }

    /** The constraints that do not hold the counter. */
    public Polyhedron beside(Symbol.Counter counter) {
        return new Polyhedron(
                constraints.stream().filter(each -> !each.mentions(counter)).toList());
    }

    /** Where the counter may have a value, by Fourier-Motzkin elimination. */
    public Polyhedron shadow(Symbol.Counter counter) {
        return beside(counter)
                .and(side(counter, 1)
                        .flatMap(low -> side(counter, -1)
                                .map(high -> low.times(-slope(high, counter)).plus(high.times(slope(low, counter)))))
                        .toList());
    }

    /** For a counter that it {@link #bounds}. */
    public Facts.Range range(Symbol.Counter counter, Facts facts) {
        return new Facts.Range(counter, greatest(lowers(counter), facts), least(uppers(counter), facts));
    }

    /** Without the values that the facts show never to decide it. */
    public static Polynomial greatest(List<Polynomial> values, Facts facts) {
        return contenders(values, facts::provesAtLeast).stream()
                .reduce(Polynomial::max)
                .orElseThrow();
    }

    public static Polynomial least(List<Polynomial> values, Facts facts) {
        return contenders(values, (one, other) -> facts.provesAtLeast(other, one)).stream()
                .reduce(Polynomial::min)
                .orElseThrow();
    }

    private static List<Polynomial> contenders(
            Collection<Polynomial> values, BiPredicate<Polynomial, Polynomial> beats) {
        List<Polynomial> contenders = new ArrayList<>();
        for (Polynomial value : values) {
            if (contenders.stream().noneMatch(other -> beats.test(other, value))) {
                contenders.removeIf(other -> beats.test(value, other));
                contenders.add(value);
            }
        }
        return contenders;
    }
}
