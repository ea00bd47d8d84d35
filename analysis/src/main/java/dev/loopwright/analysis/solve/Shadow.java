package dev.loopwright.analysis.solve;

import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The least and the greatest value that a polynomial really takes at a point of a nest. Unlike {@link Extents}, which may say
 * too much, it is exact, and so takes only constraints in which each counter has the factor 1 or -1.
 *
 * @param needs the invariants that hold if the point is reached at all
 */
public record Shadow(Polynomial least, Polynomial most, List<Condition.Sign> needs) {
    private static final int MOST_CONSTRAINTS = 64;

    public static Optional<Shadow> of(Polynomial value, Facts facts) {
        Polynomial start =
                value.substitute(symbol -> symbol instanceof Symbol.Counter ? Polynomial.ZERO : Polynomial.of(symbol));
        long step = Math.max(1, value.minus(start).content().longValue());
        Symbol.Counter position = new Symbol.Counter("position");
        Polynomial gap = value.minus(start).floorDiv(step).minus(Polynomial.of(position));
        Set<Condition.Sign> system = facts.all().stream()
                .map(sign -> asInequality(sign, facts))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        system.add(Condition.atLeast(gap, Polynomial.ZERO));
        system.add(Condition.atLeast(Polynomial.ZERO, gap));
        for (int depth = facts.ranges().size() - 1; depth >= 0; depth--) {
            if (eliminate(facts.ranges().get(depth).counter(), system).isEmpty() || system.size() > MOST_CONSTRAINTS) {
                return Optional.empty();
            }
        }
        return eliminate(position, system)
                .filter(range -> Stream.of(start, range.lower(), range.upper()).allMatch(Extents::isInvariant)
                        && system.stream().allMatch(each -> Extents.isInvariant(each.value())))
                .map(range -> new Shadow(
                        start.plus(range.lower().times(step)),
                        start.plus(range.upper().plus(-1).times(step)),
                        List.copyOf(system)));
    }

    public Shadow joinedWith(Shadow other, Facts facts) {
        return new Shadow(facts.simplify(least.min(other.least)), facts.simplify(most.max(other.most)), List.of());
    }

    /** LLVM guards a loop by {@code n != 0} where it knows the sign of {@code n}. */
    private static Condition.Sign asInequality(Condition.Sign sign, Facts facts) {
        return sign.relation() != Condition.Relation.NON_ZERO || Extents.isInvariant(sign.value())
                ? sign
                : Stream.of(sign.value(), sign.value().negated())
                        .map(value -> Condition.less(Polynomial.ZERO, value))
                        .filter(facts::proves)
                        .findFirst()
                        .orElse(sign);
    }

    /** Replaces the constraints on a counter by those under which it has a value, and returns its range. */
    private static Optional<Facts.Range> eliminate(Symbol.Counter counter, Set<Condition.Sign> system) {
        List<Polynomial> lowers = new ArrayList<>();
        List<Polynomial> uppers = new ArrayList<>();
        for (Condition.Sign each :
                system.stream().filter(sign -> sign.value().mentions(counter)).toList()) {
            Polynomial slope = each.value().stride(counter).orElse(Polynomial.ZERO);
            if (each.relation() != Condition.Relation.NON_NEGATIVE || !(slope.is(1) || slope.is(-1))) {
                return Optional.empty();
            }
            system.remove(each);
            (slope.is(1) ? lowers : uppers)
                    .add(each.value().substitute(counter, Polynomial.ZERO).times(slope.negated()));
        }
        lowers.forEach(lower -> uppers.forEach(upper -> system.add(Condition.atLeast(upper, lower))));
        return lowers.stream()
                .reduce(Polynomial::max)
                .flatMap(lower -> uppers.stream()
                        .reduce(Polynomial::min)
                        .map(upper -> new Facts.Range(counter, lower, upper.plus(1))));
    }
}
