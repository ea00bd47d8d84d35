package dev.loopwright.analysis.dependence;

import static java.util.Objects.requireNonNull;

import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.solve.Polyhedron;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Interval;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Bounds the bytes that a nest touches through each pointer, so that overlap can be tested before it. */
public final class Footprints {
    private final Map<Symbol, List<Polynomial>> firsts = new TreeMap<>();
    private final Map<Symbol, List<Polynomial>> negatedEnds = new HashMap<>();
    private final Map<Symbol, List<Assumption>> needs = new HashMap<>();
    private final Set<Symbol> unbounded = new HashSet<>();

    private Footprints() {}

    /** Leaves out each base whose accesses cannot be bounded. */
    public static Map<Symbol, Nest.Footprint> of(List<Node> nodes, Facts facts) {
        Footprints footprints = new Footprints();
        footprints.collect(nodes, facts);
        Map<Symbol, Nest.Footprint> all = new HashMap<>();
        footprints
                .firsts
                .keySet()
                .forEach(base -> footprints.finish(base, facts).ifPresent(footprint -> all.put(base, footprint)));
        return all;
    }

    /** The tests that show two arrays to be apart, if there are any. */
    static Optional<List<Assumption>> apart(Map<Symbol, Nest.Footprint> footprints, Symbol left, Symbol right) {
        if (left.compareTo(right) > 0) {
            return apart(footprints, right, left);
        }
        Nest.Footprint first = footprints.get(left);
        Nest.Footprint second = footprints.get(right);
        return first == null || second == null
                ? Optional.empty()
                : Optional.of(apart(Assumption.Kind.OVERLAP, left, first, right, second));
    }

    public static List<Assumption> apart(
            Assumption.Kind kind, Symbol left, Nest.Footprint first, Symbol right, Nest.Footprint second) {
        Condition outside = new Condition.Outside(
                Polynomial.of(left).minus(Polynomial.of(right)),
                second.first().minus(first.end()),
                second.end().minus(first.first()));
        return Assumption.merge(
                Assumption.merge(first.needs(), second.needs()), List.of(new Assumption(kind, outside)));
    }

    private void collect(List<Node> nodes, Facts facts) {
        for (Node node : nodes) {
            if (node instanceof Node.Memory memory) {
                add(memory.access(), facts);
            }
            for (int body = 0; body < node.bodies().size(); body++) {
                collect(node.bodies().get(body), facts.inside(node, body));
            }
        }
    }

    private void add(Access access, Facts facts) {
        Extents extents = new Extents(facts, Assumption.Kind.NO_WRAP);
        Optional<Polynomial> first = least(access.offset(), extents, facts);
        Optional<Polynomial> last =
                least(access.offset().negated(), extents, facts).map(Polynomial::negated);
        if (first.isEmpty() || last.isEmpty() || !(access.base() instanceof Symbol.Parameter)) {
            unbounded.add(access.base());
            return;
        }
        firsts.computeIfAbsent(access.base(), base -> new ArrayList<>()).add(first.get());
        negatedEnds
                .computeIfAbsent(access.base(), base -> new ArrayList<>())
                .add(last.get().plus(access.size()).negated());
        needs.computeIfAbsent(access.base(), base -> new ArrayList<>()).addAll(extents.needs());
    }

    /** A test of a border keeps an access inside its array, where the loops alone would reach into the next one. */
    private static Optional<Polynomial> least(Polynomial offset, Extents extents, Facts facts) {
        Polynomial rest = offset;
        for (Condition.Sign test : facts.conditions()) {
            List<Symbol> counters = test.value().factors().stream()
                    .filter(Symbol.Counter.class::isInstance)
                    .toList();
            if (test.relation() == Condition.Relation.NON_NEGATIVE && !counters.isEmpty()) {
                long slope = test.value()
                        .stride(counters.get(0))
                        .map(stride -> stride.asLong().orElse(0))
                        .orElse(0L);
                Polynomial weight =
                        rest.stride(counters.get(0)).orElse(Polynomial.ZERO).times(slope);
                Polynomial without = rest.minus(weight.times(test.value()));
                if (weight.leadingCoefficient().signum() > 0
                        && !without.mentionsAny(counters::contains)
                        && extents.requireAtLeast(weight, Polynomial.ZERO)) {
                    rest = without;
                }
            }
        }
        Optional<Polynomial> tested = rest.equals(offset) ? Optional.empty() : extents.least(rest);
        return extents.least(offset).map(plain -> tested.map(plain::max).orElse(plain));
    }

    private Optional<Nest.Footprint> finish(Symbol base, Facts facts) {
        if (unbounded.contains(base)) {
            return Optional.empty();
        }
        List<Assumption> signs = Assumption.merge(requireNonNull(needs.get(base)), List.of());
        Facts known = facts.assuming(signs);
        Polynomial first = least(requireNonNull(firsts.get(base)), known);
        Polynomial end = least(requireNonNull(negatedEnds.get(base)), known).negated();
        // The test wraps at 64 bits, so it is only right for ranges that are far shorter.
        Extents extents = new Extents(known, Assumption.Kind.NO_WRAP);
        boolean small = extents.requireAtLeast(first, Polynomial.of(Interval.BOUNDS.least()))
                && extents.requireAtLeast(Polynomial.of(Interval.BOUNDS.most()), end);
        return small
                ? Optional.of(new Nest.Footprint(first, end, Assumption.merge(signs, extents.needs())))
                : Optional.empty();
    }

    private static Polynomial least(List<Polynomial> values, Facts facts) {
        Map<Polynomial, Polynomial> leastOfFamily = new TreeMap<>();
        values.forEach(value -> leastOfFamily.merge(value.withoutConstant(), value, Polynomial::min));
        return Polyhedron.least(List.copyOf(leastOfFamily.values()), facts);
    }
}
