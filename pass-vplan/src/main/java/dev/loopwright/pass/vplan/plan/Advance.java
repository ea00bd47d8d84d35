package dev.loopwright.pass.vplan.plan;

import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Scalar;

/** Moves an index or a pointer by a step for each live lane in the recipe's mask. */
public record Advance(Scalar index, long step) implements Action {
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
        return "move " + notation.of(index) + " by " + step + " for each lane";
    }

    @Override
    public double cycles(Recipe recipe, Prices prices) {
        return 2 * prices.of(Work.MASK, Byte.SIZE) + prices.target().scalarCycles(Work.SIMPLE);
    }

    @Override
    public void emit(Recipe recipe, Emitter emitter) {
        Scalar lanes = new Scalar("lanes", Type.I64);
        emitter.copy(
                lanes,
                recipe.mask().isPresent()
                        ? emitter.count(emitter.maskOf(recipe))
                        : emitter.resize(emitter.live(), Type.I64));
        emitter.copy(
                index,
                new Operand.Index(Code.numberIn(index).plus(Code.numberIn(lanes).times(step)), index.type()));
    }
}
