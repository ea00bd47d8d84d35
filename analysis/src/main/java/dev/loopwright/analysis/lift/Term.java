package dev.loopwright.analysis.lift;

import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Interval;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A polynomial that stands for a value, provided that its obligations hold where the value is used. */
record Term(Polynomial value, List<Condition.Sign> obligations) {
    static Term of(Polynomial value) {
        return new Term(value, List.of());
    }

    Term with(Polynomial other) {
        return new Term(other, obligations);
    }

    Term map(UnaryOperator<Polynomial> function) {
        return with(function.apply(value));
    }

    Term combine(Term other, BinaryOperator<Polynomial> function) {
        return with(function.apply(value, other.value)).provided(other.obligations);
    }

    Term provided(List<Condition.Sign> more) {
        return more.isEmpty()
                ? this
                : new Term(
                        value,
                        Stream.concat(obligations.stream(), more.stream().filter(each -> !isEvident(each)))
                                .distinct()
                                .toList());
    }

    Term atLeast(Polynomial least) {
        return provided(List.of(Condition.atLeast(value, least)));
    }

    Term within(Interval range) {
        return provided(List.of(
                Condition.atLeast(value, Polynomial.of(range.least())),
                Condition.atLeast(Polynomial.of(range.most()), value)));
    }

    private static boolean isEvident(Condition.Sign sign) {
        return sign.relation() == Condition.Relation.NON_NEGATIVE
                ? Interval.of(sign.value()).least().signum() >= 0
                : sign.value().isConstant() && Facts.NONE.proves(sign);
    }

    Term substitute(Symbol symbol, Polynomial replacement) {
        Substitution substitution = Substitution.of(symbol, replacement);
        return of(substitution.apply(value))
                .provided(obligations.stream()
                        .map(each -> each.substitute(substitution))
                        .toList());
    }

    boolean mentionsAny(Predicate<Symbol> wanted) {
        return value.mentionsAny(wanted) || obligationsMention(wanted);
    }

    boolean obligationsMention(Predicate<Symbol> wanted) {
        return obligations.stream().anyMatch(each -> each.value().mentionsAny(wanted));
    }

    /** Hashes and the like would grow without limit. */
    boolean isSmall() {
        return value.terms().size() <= 40
                && value.degree() <= 6
                && obligations.size() <= 60
                && value.symbols().size() <= 24
                && value.terms().stream()
                        .map(Polynomial.Summand::coefficient)
                        .allMatch(coefficient -> coefficient.bitLength() <= 64);
    }
}
