package dev.loopwright.pass.vplan.steps;

import dev.loopwright.pass.vplan.plan.Prices;
import java.util.List;
import java.util.function.Predicate;

/** The vector factors for which a plan stands, smallest first. It shrinks whenever they disagree on a decision. */
public final class FactorRange {
    private List<Prices> factors;

    public FactorRange(List<Prices> factors) {
        this.factors = factors;
    }

    /** The answer for the smallest factor. The range then ends before the first that answers otherwise. */
    public boolean decide(Predicate<Prices> question) {
        boolean answer = question.test(factors.get(0));
        factors = factors.stream()
                .takeWhile(prices -> question.test(prices) == answer)
                .toList();
        return answer;
    }

    public List<Prices> factors() {
        return factors;
    }
}
