package dev.loopwright.ir.symbolic;

import dev.loopwright.ir.Local;
import dev.loopwright.ir.Value;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** Writes polynomials and conditions as C would, and gives each symbol and scalar a name of its own. */
public final class Notation {
    private final Map<Object, String> names = new HashMap<>();
    private final Set<String> taken = new HashSet<>();

    public String of(Scalar scalar) {
        return name(scalar, Character.isDigit(scalar.name().charAt(0)) ? "t" + scalar.name() : scalar.name());
    }

    public String of(Value value) {
        if (value instanceof Local local) {
            return name(local, Character.isDigit(local.name().charAt(0)) ? "%" + local.name() : local.name());
        }
        return value instanceof Value.Global global ? global.name() : value.toString();
    }

    public String of(Operand operand) {
        if (operand instanceof Operand.Index index) {
            return index.value().terms().size() > 1 ? "(" + of(index.value()) + ")" : of(index.value());
        }
        return operand instanceof Scalar scalar ? of(scalar) : of(((Operand.Invariant) operand).value());
    }

    public String of(Symbol symbol) {
        if (symbol instanceof Symbol.Counter counter) {
            return name(counter, counter.name());
        } else if (symbol instanceof Symbol.Buffer buffer) {
            return name(buffer, buffer.name());
        } else if (symbol instanceof Symbol.Parameter parameter) {
            return (parameter.unsigned() ? "(unsigned)" : "") + of(parameter.value());
        } else if (symbol instanceof Symbol.Variable variable) {
            return (variable.unsigned() ? "(unsigned)" : "") + of(variable.scalar());
        } else if (symbol instanceof Symbol.Extreme extreme) {
            return (extreme.greatest() ? "max(" : "min(") + of(extreme.left()) + ", " + of(extreme.right()) + ")";
        }
        if (symbol instanceof Symbol.Ratio ratio) {
            return "floordiv(" + of(ratio.dividend()) + ", " + of(ratio.divisor()) + ")";
        }
        Symbol.Quotient quotient = (Symbol.Quotient) symbol;
        return "floordiv(" + of(quotient.dividend()) + ", " + quotient.divisor() + ")";
    }

    public String of(Polynomial polynomial) {
        StringBuilder text = new StringBuilder();
        for (int sign : new int[] {1, -1}) {
            polynomial.terms().forEach(summand -> {
                Monomial monomial = summand.monomial();
                BigInteger coefficient = summand.coefficient();
                if (coefficient.signum() == sign) {
                    String plus = text.isEmpty() ? "" : " + ";
                    String minus = text.isEmpty() ? "-" : " - ";
                    text.append(sign > 0 ? plus : minus).append(term(monomial, coefficient.abs()));
                }
            });
        }
        return text.isEmpty() ? "0" : text.toString();
    }

    public String of(Condition condition) {
        if (condition instanceof Condition.Truth truth) {
            return (truth.expected() ? "" : "!") + of(truth.value());
        } else if (condition instanceof Condition.Outside outside) {
            return of(outside.value()) + " outside (" + of(outside.above()) + ", " + of(outside.below()) + ")";
        }
        Condition.Sign sign = (Condition.Sign) condition;
        Polynomial left = Polynomial.ZERO;
        for (Polynomial.Summand term : sign.value().terms()) {
            left = left.plus(Polynomial.of(term.monomial(), term.coefficient().max(BigInteger.ZERO)));
        }
        return of(left) + " " + sign.relation().spelling() + " " + of(left.minus(sign.value()));
    }

    private String term(Monomial monomial, BigInteger coefficient) {
        StringJoiner product = new StringJoiner("*");
        if (monomial.degree() == 0 || !coefficient.equals(BigInteger.ONE)) {
            product.add(coefficient.toString());
        }
        monomial.factors().forEach(factor -> product.add(of(factor)));
        return product.toString();
    }

    private String name(Object owner, String hint) {
        return names.computeIfAbsent(owner, unused -> {
            String name = hint;
            for (int suffix = 2; !taken.add(name); suffix++) {
                name = hint + suffix;
            }
            return name;
        });
    }
}
