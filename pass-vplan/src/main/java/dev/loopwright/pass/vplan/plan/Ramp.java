package dev.loopwright.pass.vplan.plan;

import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;

/** An integer that grows by the same step in every iteration. */
public record Ramp(Polynomial value, Polynomial step) implements Action {
    @Override
    public Role role() {
        return Role.SOURCE;
    }

    @Override
    public boolean isOrdered() {
        return value.mentionsAny(Symbol.Variable.class::isInstance);
    }

    @Override
    public String describe(Notation notation) {
        return "ramp " + notation.of(value);
    }

    @Override
    public double cycles(Recipe recipe, Prices prices) {
        return prices.of(Work.SIMPLE, recipe.bits());
    }

    @Override
    public void emit(Recipe recipe, Emitter emitter) {
        Polynomial start = emitter.inLaneZero(value, recipe.frame());
        emitter.define(recipe, lanes(emitter, start, recipe.frame() == Frame.FORWARD ? step : step.negated(), (Type.Int)
                recipe.element()));
    }

    static Operand lanes(Emitter emitter, Polynomial start, Polynomial step, Type.Int type) {
        Operand offsets = emitter.binary(Opcode.MUL, emitter.steps(type), emitter.splat(new Operand.Index(step, type)));
        return emitter.binary(Opcode.ADD, offsets, emitter.splat(new Operand.Index(start, type)));
    }
}
