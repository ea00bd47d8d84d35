package dev.loopwright.ir.symbolic;

import dev.loopwright.ir.Label;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.text.Spellings;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Writes polynomials and conditions as C would, and gives each symbol and scalar a name of its own. */
public final class Notation {
    private final Map<Object, String> names = new HashMap<>();
    private final Set<String> taken = new HashSet<>();

    private final Function<String, Label> globals;

    public Notation() {
        this(Spellings::labelOfGlobal);
    }

    /** @param globals the label of each global variable */
    public Notation(Function<String, Label> globals) {
        this.globals = globals;
    }

    /** Two values of one variable are told apart by a prime, which no name of the source has. */
    public String of(Scalar scalar) {
        return name(scalar, scalar.label());
    }

    public String of(Value value) {
        return value instanceof Local || value instanceof Value.Global ? name(value, labelOf(value)) : value.toString();
    }

    public Label labelOf(Symbol symbol) {
        if (symbol instanceof Symbol.Parameter parameter) {
            return labelOf(parameter.value());
        }
        return symbol instanceof Symbol.Variable variable ? variable.scalar().label() : Label.NONE;
    }

    private Label labelOf(Value value) {
        if (value instanceof Value.Global global) {
            return globals.apply(global.name());
        }
        return value instanceof Local local ? local.label() : Label.NONE;
    }

    public String of(Operand operand) {
        if (operand instanceof Operand.Index index) {
            return index.value().terms().size() > 1 ? "(" + of(index.value()) + ")" : of(index.value());
        }
        return operand instanceof Scalar scalar ? of(scalar) : of(((Operand.Invariant) operand).value());
    }

    public String of(Symbol symbol) {
        if (symbol instanceof Symbol.Counter counter) {
            return name(counter, Label.own(counter.name()));
        } else if (symbol instanceof Symbol.Buffer buffer) {
            return name(buffer, Label.own(buffer.name()));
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
        boolean alone = monomial.degree() == 1 && coefficient.equals(BigInteger.ONE);
        monomial.factors().stream()
                .map(this::of)
                .forEach(name -> product.add(name.startsWith("*") && !alone ? "(" + name + ")" : name));
        return product.toString();
    }

    private String name(Object owner, Label label) {
        return names.computeIfAbsent(
                owner,
                unused -> IntStream.iterate(0, count -> count + 1)
                        .mapToObj(count -> label.kind() == Label.Kind.NONE
                                ? "t" + (count + 1)
                                : label.text() + (count < 3 ? "'".repeat(count) : "'" + count))
                        .filter(taken::add)
                        .findFirst()
                        .orElseThrow());
    }
}
