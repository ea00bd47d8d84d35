package dev.loopwright.analysis.solve;

import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Interval;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Bounds polynomials over the loops around a point, and turns claims about them into assumptions that can be tested
 * before the nest. It collects what it had to assume, such as a pitch that is not negative.
 */
public final class Extents {
    private final Facts facts;
    private final Assumption.Kind kind;
    private final List<Assumption> needs = new ArrayList<>();

    public Extents(Facts facts, Assumption.Kind kind) {
        this.facts = facts;
        this.kind = kind;
    }

    /** What the answers so far rest on. */
    public List<Assumption> needs() {
        return Assumption.merge(needs, List.of());
    }

    /** Whether the polynomial has one value throughout the nest. */
    public static boolean isInvariant(Polynomial polynomial) {
        return !polynomial.mentionsAny(symbol -> symbol instanceof Symbol.Counter
                || symbol instanceof Symbol.Variable
                || symbol instanceof Symbol.Buffer);
    }

    /** Proves or assumes that the value stays in the interval. False if neither is possible. */
    public boolean requireWithin(Polynomial value, Interval allowed) {
        return allowed.contains(facts.interval(value))
                || (requireAtLeast(value, Polynomial.of(allowed.least()))
                        && requireAtLeast(Polynomial.of(allowed.most()), value));
    }

    /** Proves or assumes the inequality in every iteration. False if it is untestable, or is sure to fail. */
    public boolean requireAtLeast(Polynomial greater, Polynomial lesser) {
        if (facts.assuming(needs).provesAtLeast(greater, lesser)) {
            return true;
        }
        return least(greater.minus(lesser))
                .filter(least -> assume(Condition.atLeast(least, Polynomial.ZERO)))
                .isPresent();
    }

    private boolean assume(Condition.Sign invariant) {
        Facts known = facts.assuming(needs);
        if (known.refutes(invariant)) {
            return false;
        }
        // A fact that holds here, and only here, still serves: the claim is about this point alone.
        if (!known.proves(invariant)) {
            needs.add(new Assumption(kind, invariant));
        }
        return true;
    }

    /** An invariant that the polynomial never falls below. */
    public Optional<Polynomial> least(Polynomial polynomial) {
        return least(polynomial, 0).flatMap(this::withoutVariables);
    }

    /** An invariant that the polynomial never exceeds. */
    public Optional<Polynomial> most(Polynomial polynomial) {
        return least(polynomial.negated()).map(Polynomial::negated);
    }

    /** A lower bound over all but the {@code kept} outermost loops. It may still hold their counters, and scalars. */
    public Optional<Polynomial> least(Polynomial polynomial, int kept) {
        Optional<Polynomial> bound = Optional.of(polynomial);
        for (int depth = facts.ranges().size() - 1; depth >= kept; depth--) {
            Facts.Range range = facts.ranges().get(depth);
            bound = bound.flatMap(value -> eliminate(
                    value, range.counter(), range.lower(), range.upper().plus(-1), false));
        }
        return bound;
    }

    public Optional<Polynomial> most(Polynomial polynomial, int kept) {
        return least(polynomial.negated(), kept).map(Polynomial::negated);
    }

    /** A byte or a short that the nest computes is bounded by its type. Anything wider is as good as unbounded. */
    private Optional<Polynomial> withoutVariables(Polynomial polynomial) {
        Optional<Polynomial> bound = Optional.of(polynomial);
        for (Symbol symbol : polynomial.symbols()) {
            if (symbol instanceof Symbol.Variable && symbol.type().bits() <= 16) {
                Interval range = Interval.ofType(symbol);
                bound = bound.flatMap(value ->
                        eliminate(value, symbol, Polynomial.of(range.least()), Polynomial.of(range.most()), false));
            }
        }
        return bound.filter(Extents::isInvariant);
    }

    /** Moves each factor that depends on the symbol to the end of its range that makes the value least, or greatest. */
    private Optional<Polynomial> eliminate(
            Polynomial value, Symbol symbol, Polynomial first, Polynomial last, boolean greatest) {
        Optional<Symbol> varying = value.factors().stream()
                .filter(factor -> Polynomial.of(factor).mentions(symbol))
                .findFirst();
        if (varying.isEmpty()) {
            return Optional.of(value);
        }
        Symbol factor = varying.get();
        Polynomial.Division parts = value.dividedBy(Polynomial.of(factor));
        Optional<Boolean> rising = rises(parts.quotient());
        if (rising.isEmpty()) {
            return Optional.empty();
        }
        boolean high = rising.get() == greatest;
        List<Polynomial> arguments = new ArrayList<>();
        // A divisor is invariant, and every other argument raises its symbol.
        factor.arguments()
                .forEach(argument ->
                        eliminate(argument, symbol, first, last, high).ifPresent(arguments::add));
        if (arguments.size() < factor.arguments().size()) {
            return Optional.empty();
        }
        Polynomial end = high ? last : first;
        Polynomial extreme = arguments.isEmpty() ? end : factor.withArguments(arguments);
        return eliminate(parts.remainder().plus(parts.quotient().times(extreme)), symbol, first, last, greatest);
    }

    /** Whether a stride is never negative (true) or never positive (false). Sizes are taken to be positive. */
    private Optional<Boolean> rises(Polynomial stride) {
        Facts known = facts.assuming(needs);
        if (known.provesAtLeast(stride, Polynomial.ZERO)) {
            return Optional.of(true);
        } else if (known.provesAtLeast(Polynomial.ZERO, stride)) {
            return Optional.of(false);
        }
        boolean positive = stride.leadingCoefficient().signum() > 0;
        boolean assumed =
                isInvariant(stride) && assume(Condition.atLeast(positive ? stride : stride.negated(), Polynomial.ZERO));
        return assumed ? Optional.of(positive) : Optional.empty();
    }
}
