package dev.loopwright.ir.symbolic;

import dev.loopwright.ir.PublicApi;
import java.util.List;
import java.util.Map;

/** Replaces symbols and scalars in the parts of a tree. */
@PublicApi
public record Substitution(Map<? extends Symbol, Polynomial> symbols, Map<Scalar, ? extends Operand> scalars) {
    public static Substitution of(Symbol symbol, Polynomial replacement) {
        return new Substitution(Map.of(symbol, replacement), Map.of());
    }

    public static Substitution ofScalars(Map<Scalar, ? extends Operand> scalars) {
        return new Substitution(Map.of(), scalars);
    }

    public Polynomial apply(Polynomial polynomial) {
        return polynomial.mentionsAny(this::affects) ? polynomial.mapFactors(this::apply) : polynomial;
    }

    public Operand apply(Operand operand) {
        if (operand instanceof Operand.Index index) {
            return new Operand.Index(apply(index.value()), index.type());
        }
        Operand replacement = operand instanceof Scalar scalar ? scalars.get(scalar) : null;
        return replacement == null ? operand : replacement;
    }

    public List<Operand> apply(List<Operand> operands) {
        return operands.stream().map(this::apply).toList();
    }

    private Polynomial apply(Symbol symbol) {
        Polynomial replacement = symbols.get(symbol);
        if (replacement != null) {
            return replacement;
        } else if (!symbol.arguments().isEmpty()) {
            return symbol.withArguments(
                    symbol.arguments().stream().map(this::apply).toList());
        }
        return Polynomial.of(
                symbol instanceof Symbol.Variable variable
                        ? new Symbol.Variable(rename(variable.scalar()), variable.unsigned())
                        : symbol);
    }

    /** A scalar that is assigned, or that stands in a polynomial, can only be replaced by another scalar. */
    public Scalar rename(Scalar scalar) {
        return (Scalar) apply((Operand) scalar);
    }

    private boolean affects(Symbol symbol) {
        return symbols.containsKey(symbol)
                || (symbol instanceof Symbol.Variable variable && scalars.containsKey(variable.scalar()));
    }
}
