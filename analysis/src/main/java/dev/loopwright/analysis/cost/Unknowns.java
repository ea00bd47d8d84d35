package dev.loopwright.analysis.cost;

import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Numbers the symbols of some polynomials. */
final class Unknowns {
    private final Map<Symbol, Integer> slots = new LinkedHashMap<>();

    int slotOf(Symbol symbol) {
        return slots.computeIfAbsent(symbol, unused -> slots.size());
    }

    double[] values(ToDoubleFunction<Symbol> valueOf) {
        return slots.keySet().stream().mapToDouble(valueOf).toArray();
    }

    Formula formula(Polynomial polynomial) {
        List<Polynomial.Summand> terms = polynomial.terms();
        double[] coefficients = new double[terms.size()];
        Formula[][] factors = new Formula[terms.size()][];
        for (int term = 0; term < terms.size(); term++) {
            coefficients[term] = terms.get(term).coefficient().doubleValue();
            factors[term] = terms.get(term).monomial().factors().stream()
                    .map(this::factor)
                    .toArray(Formula[]::new);
        }
        return values -> {
            double sum = 0;
            for (int term = 0; term < coefficients.length; term++) {
                double product = coefficients[term];
                for (Formula factor : factors[term]) {
                    product *= factor.at(values);
                }
                sum += product;
            }
            return sum;
        };
    }

    private Formula factor(Symbol symbol) {
        if (symbol instanceof Symbol.Extreme extreme) {
            Formula left = formula(extreme.left());
            Formula right = formula(extreme.right());
            return extreme.greatest()
                    ? values -> Math.max(left.at(values), right.at(values))
                    : values -> Math.min(left.at(values), right.at(values));
        } else if (symbol instanceof Symbol.Quotient quotient) {
            Formula dividend = formula(quotient.dividend());
            return values -> Math.floor(dividend.at(values) / (double) quotient.divisor());
        } else if (symbol instanceof Symbol.Ratio ratio) {
            Formula dividend = formula(ratio.dividend());
            Formula divisor = formula(ratio.divisor());
            return values -> Math.floor(dividend.at(values) / Math.max(1, divisor.at(values)));
        }
        int slot = slotOf(symbol);
        return values -> values[slot];
    }
}
