package dev.loopwright.pass.vplan.plan;

import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Operand;
import java.util.List;

/** One value in all lanes. */
public record Splat(Operand value) implements Action {
    @Override
    public Role role() {
        return Role.SOURCE;
    }

    @Override
    public boolean isOrdered() {
        return !Trees.scalarsIn(List.of(value)).isEmpty();
    }

    @Override
    public String describe(Notation notation) {
        return "splat " + notation.of(value);
    }

    /** Most instructions take a scalar operand, or broadcast one as they load it. */
    @Override
    public double cycles(Recipe recipe, Prices prices) {
        return 0;
    }

    @Override
    public void emit(Recipe recipe, Emitter emitter) {
        emitter.define(recipe, emitter.splat(value));
    }
}
