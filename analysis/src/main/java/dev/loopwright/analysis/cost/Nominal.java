package dev.loopwright.analysis.cost;

import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.HashMap;
import java.util.Map;

/** Puts numbers to sizes that only the run knows, taking them to be large, and to counters, taking their middle. */
final class Nominal {
    private static final double SIZE = 1024;
    private static final double MOST_TRIPS = 1 << 22;

    private static final double FEW_TRIPS = 16;

    private final Map<Symbol, Double> counters = new HashMap<>();

    Nominal(Facts facts) {
        facts.ranges().forEach(this::enter);
    }

    /** Fixes the loop's counter, and returns its trips. */
    double enter(Facts.Range range) {
        double lower = of(range.lower());
        double trips = of(range.upper()) - lower;
        if (trips < FEW_TRIPS && isOpen(range.upper().minus(range.lower()))) {
            trips = SIZE / 2;
        }
        trips = Math.max(1, Math.min(trips, MOST_TRIPS));
        counters.put(range.counter(), lower + Math.floor((trips - 1) / 2));
        return trips;
    }

    /** The distance between the values in two successive iterations. */
    double stride(Polynomial value, Symbol.Counter counter) {
        if (!value.mentions(counter)) {
            return 0;
        }
        double middle = counters.getOrDefault(counter, 0.0);
        double here = of(value);
        counters.put(counter, middle + 2);
        double further = of(value);
        counters.put(counter, middle);
        return Math.abs(further - here) / 2;
    }

    private double of(Polynomial value) {
        double sum = 0;
        for (Polynomial.Summand term : value.terms()) {
            double product = term.coefficient().doubleValue();
            for (Symbol factor : term.monomial().factors()) {
                product *= of(factor);
            }
            sum += product;
        }
        return sum;
    }

    private double of(Symbol symbol) {
        if (symbol instanceof Symbol.Extreme extreme) {
            double left = of(extreme.left());
            return extreme.greatest() ? Math.max(left, of(extreme.right())) : Math.min(left, of(extreme.right()));
        } else if (symbol instanceof Symbol.Quotient quotient) {
            return Math.floor(of(quotient.dividend()) / quotient.divisor());
        }
        return counters.getOrDefault(symbol, SIZE);
    }

    /**
     * Whether a count is small only because its unknowns are equal here, as in {@code n - m + 1}. What is left over from
     * whole tiles stays small when one of them grows.
     */
    private boolean isOpen(Polynomial trips) {
        boolean tiled = trips.mentionsAny(Symbol.Quotient.class::isInstance);
        return trips.symbols().stream()
                .filter(symbol -> symbol.arguments().isEmpty() && !(tiled && symbol instanceof Symbol.Counter))
                .anyMatch(symbol ->
                        of(trips.substitute(symbol, Polynomial.of(symbol).plus((long) SIZE / 2))) >= 4 * FEW_TRIPS);
    }
}
