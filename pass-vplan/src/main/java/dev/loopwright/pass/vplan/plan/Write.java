package dev.loopwright.pass.vplan.plan;

import dev.loopwright.ir.lower.Intrinsics;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Scalar;

/**
 * Puts a value in a cell.
 *
 * @param accumulates whether lanes that are not live keep what they had
 */
public record Write(Cell cell, boolean accumulates) implements Action {
    @Override
    public Role role() {
        return accumulates ? Role.LANEWISE : Role.VALUE;
    }

    @Override
    public boolean isOrdered() {
        return true;
    }

    @Override
    public boolean needsLiveLanes() {
        return accumulates;
    }

    @Override
    public String describe(Notation notation) {
        return (accumulates ? "accumulate " : "write ") + cell.name();
    }

    @Override
    public double cycles(Recipe recipe, Prices prices) {
        return 0;
    }

    @Override
    public void emit(Recipe recipe, Emitter emitter) {
        Scalar variable = emitter.variable(cell);
        Operand value = emitter.valueOf(recipe.input(0));
        if (accumulates && emitter.tail() == Tail.EVL) {
            value = emitter.compute(
                    value.type(),
                    Intrinsics.call("vp.merge", value.type()),
                    emitter.splat(Code.TRUE),
                    value,
                    variable,
                    emitter.live());
        } else if (accumulates && emitter.tail() == Tail.MASK) {
            value = emitter.select(emitter.maskOf(recipe), value, variable);
        }
        emitter.copy(variable, value);
    }
}
