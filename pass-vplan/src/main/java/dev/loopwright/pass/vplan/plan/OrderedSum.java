package dev.loopwright.pass.vplan.plan;

import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.lower.Intrinsics;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Scalar;

/** Adds the lanes to a scalar, one after the other. */
public record OrderedSum(Scalar sum) implements Action {
    @Override
    public Role role() {
        return Role.EFFECT;
    }

    @Override
    public boolean needsLiveLanes() {
        return true;
    }

    @Override
    public String describe(Notation notation) {
        return "add in order to " + notation.of(sum);
    }

    @Override
    public double cycles(Recipe recipe, Prices prices) {
        return prices.of(Work.ORDERED_SUM, recipe.bits());
    }

    @Override
    public void emit(Recipe recipe, Emitter emitter) {
        Operand terms = emitter.valueOf(recipe.input(0));
        emitter.copy(
                sum,
                emitter.compute(
                        sum.type(),
                        Intrinsics.call("vp.reduce.fadd", terms.type()),
                        sum,
                        terms,
                        emitter.maskOf(recipe),
                        emitter.length()));
    }
}
