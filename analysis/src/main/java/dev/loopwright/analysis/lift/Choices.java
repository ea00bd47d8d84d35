package dev.loopwright.analysis.lift;

import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads a {@code select} that the counters decide: a clamp or a mirror as an extreme, and a wrap-around by a factor of 0 or 1. */
record Choices(Evaluator evaluator) {
    Optional<Term> of(Instruction select, View view) {
        List<Comparisons.Fact> facts =
                Comparisons.conjuncts(select.operand(0), true).orElse(List.of());
        if (facts.size() != 1
                || !(select.value().type() instanceof Type.Int)
                || !(facts.get(0).left().type() instanceof Type.Int)) {
            return Optional.empty();
        }
        Comparisons.Reading test = Comparisons.read(evaluator, facts.get(0));
        Term decider = new Term(test.sign().value(), test.obligations());
        if (decider.mentionsAny(Symbol.Variable.class::isInstance) || Extents.isInvariant(decider.value())) {
            return Optional.empty();
        }
        View signed = View.signed(select.value());
        Term chosen = evaluator.evaluate(select.operand(1), signed).provided(test.obligations());
        Term other = evaluator.evaluate(select.operand(2), signed);
        if (Stream.of(chosen, other).anyMatch(arm -> arm.mentionsAny(Symbol.Variable.class::isInstance))) {
            return Optional.empty();
        }
        Term value = extreme(test.sign(), chosen, other)
                .orElseGet(() -> chosen.combine(
                        other,
                        (first, second) -> second.plus(indicator(test.sign()).times(first.minus(second)))));
        return Optional.of(view.isUnsigned() ? value.atLeast(Polynomial.ZERO) : value);
    }

    /** A clamp is an extreme of its arms only if its limits are in order. */
    private static Optional<Term> extreme(Condition.Sign test, Term chosen, Term other) {
        List<Polynomial> limits = Stream.of(chosen.value(), other.value())
                .flatMap(arm -> arm.asSymbol()
                        .filter(Symbol.Extreme.class::isInstance)
                        .map(symbol -> symbol.arguments().stream())
                        .orElse(Stream.of(arm)))
                .filter(Extents::isInvariant)
                .toList();
        List<List<Condition.Sign>> premises = new ArrayList<>(List.of(List.of()));
        if (limits.size() == 2) {
            premises.add(List.of(Condition.atLeast(limits.get(0), limits.get(1))));
            premises.add(List.of(Condition.atLeast(limits.get(1), limits.get(0))));
        }
        for (List<Condition.Sign> premise : premises) {
            for (boolean greatest : List.of(true, false)) {
                Polynomial lead = chosen.value().minus(other.value()).times(greatest ? 1 : -1);
                Facts known = Facts.NONE.and(premise);
                if (premise.stream().noneMatch(Facts.NONE::refutes)
                        && known.and(test).provesAtLeast(lead, Polynomial.ZERO)
                        && known.and(test.negated()).provesAtLeast(Polynomial.ZERO, lead)) {
                    return Optional.of(chosen.combine(other, greatest ? Polynomial::max : Polynomial::min)
                            .provided(premise));
                }
            }
        }
        return Optional.empty();
    }

    private static Polynomial indicator(Condition.Sign test) {
        Polynomial value = test.value();
        Polynomial distance = value.max(value.negated()).min(Polynomial.ONE);
        return switch (test.relation()) {
            case NON_NEGATIVE -> value.plus(1).max(Polynomial.ZERO).min(Polynomial.ONE);
            case NON_ZERO -> distance;
            case ZERO -> Polynomial.ONE.minus(distance);
        };
    }
}
