package dev.loopwright.pass.vplan.plan;

import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Scalar;

/**
 * The value of a cell.
 *
 * @param accumulates whether the cell gathers results over the whole loop, so that any live lane serves any iteration
 */
public record Read(Cell cell, boolean accumulates) implements Action {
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
        return "read " + cell.name();
    }

    @Override
    public double cycles(Recipe recipe, Prices prices) {
        return 0;
    }

    @Override
    public void emit(Recipe recipe, Emitter emitter) {
        Scalar now = new Scalar(cell.name(), emitter.vector(cell.element()));
        emitter.copy(now, emitter.variable(cell));
        emitter.define(recipe, now);
    }
}
