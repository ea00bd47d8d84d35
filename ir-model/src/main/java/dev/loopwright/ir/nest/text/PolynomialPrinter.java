package dev.loopwright.ir.nest.text;

import static java.util.stream.Collectors.joining;

import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Writes polynomials, accesses and their conditions. Terms are sorted by their text, which parsing cannot change. */
final class PolynomialPrinter {
    private final Names names;
    private final Function<Scalar, String> scalars;

    PolynomialPrinter(Names names, Function<Scalar, String> scalars) {
        this.names = names;
        this.scalars = scalars;
    }

    private record Term(int degree, String product, BigInteger coefficient) {
        String unsigned() {
            BigInteger size = coefficient.abs();
            return degree == 0 ? size.toString() : size.equals(BigInteger.ONE) ? product : size + "*" + product;
        }
    }

    String of(Polynomial polynomial) {
        List<Term> terms = polynomial.terms().stream()
                .map(this::term)
                .sorted(Comparator.<Term>comparingInt(term -> -term.coefficient.signum())
                        .thenComparingInt(term -> -term.degree)
                        .thenComparing(Term::product))
                .toList();
        StringBuilder text = new StringBuilder();
        for (Term term : terms) {
            boolean negative = term.coefficient.signum() < 0;
            text.append(text.isEmpty() ? (negative ? "-" : "") : negative ? " - " : " + ")
                    .append(term.unsigned());
        }
        return text.isEmpty() ? "0" : text.toString();
    }

    private Term term(Polynomial.Summand summand) {
        String product =
                summand.monomial().factors().stream().map(this::of).sorted().collect(joining("*"));
        return new Term(summand.monomial().degree(), product, summand.coefficient());
    }

    private String of(Symbol symbol) {
        if (symbol instanceof Symbol.Counter counter) {
            return names.of(counter);
        } else if (symbol instanceof Symbol.Buffer buffer) {
            return names.of(buffer);
        } else if (symbol instanceof Symbol.Parameter parameter) {
            return cast(parameter.unsigned() && !symbol.isPointer()) + names.of(parameter.value());
        } else if (symbol instanceof Symbol.Variable variable) {
            return cast(variable.unsigned() && !symbol.isPointer()) + scalars.apply(variable.scalar());
        } else if (symbol instanceof Symbol.Extreme extreme) {
            return symbol.arguments().stream()
                    .map(this::of)
                    .sorted()
                    .collect(joining(", ", extreme.greatest() ? "max(" : "min(", ")"));
        }
        if (symbol instanceof Symbol.Ratio ratio) {
            return "floordiv(" + of(ratio.dividend()) + ", " + of(ratio.divisor()) + ")";
        }
        Symbol.Quotient quotient = (Symbol.Quotient) symbol;
        return "floordiv(" + of(quotient.dividend()) + ", " + quotient.divisor() + ")";
    }

    private static String cast(boolean unsigned) {
        return unsigned ? "(unsigned)" : "";
    }

    String of(Access access) {
        Polynomial.Division elements = access.offset().dividedBy(Polynomial.of(TypeSyntax.sizeOf(access.type())));
        return names.hasElements(access.base(), access.type())
                        && elements.remainder().isZero()
                ? of(access.base()) + "[" + of(elements.quotient()) + "]"
                : "at<" + TypeSyntax.print(access.type()) + ">(" + of(access.address()) + ")";
    }

    String of(Condition.Outside outside) {
        return "outside(" + of(outside.value()) + ", " + of(outside.above()) + ", " + of(outside.below()) + ")";
    }

    String of(Condition.Sign sign) {
        Polynomial positive = Polynomial.ZERO;
        for (Polynomial.Summand term : sign.value().terms()) {
            positive = positive.plus(
                    Polynomial.of(term.monomial(), term.coefficient().max(BigInteger.ZERO)));
        }
        String left = of(positive);
        String right = of(positive.minus(sign.value()));
        boolean swaps = sign.relation() != Condition.Relation.NON_NEGATIVE && left.compareTo(right) < 0;
        return (swaps ? right : left) + " " + sign.relation().spelling() + " " + (swaps ? left : right);
    }
}
