package dev.loopwright.pass.vplan.plan;

import dev.loopwright.ir.symbolic.Notation;

/** One of the vectors that a {@link Segment} loads. */
public record Field(int index) implements Action {
    @Override
    public Role role() {
        return Role.VALUE;
    }

    @Override
    public String describe(Notation notation) {
        return "field " + index + " of";
    }

    @Override
    public double cycles(Recipe recipe, Prices prices) {
        return 0;
    }

    @Override
    public void emit(Recipe recipe, Emitter emitter) {
        emitter.define(recipe, emitter.fieldOf(recipe.input(0), index));
    }
}
