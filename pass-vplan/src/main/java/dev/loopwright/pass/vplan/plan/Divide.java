package dev.loopwright.pass.vplan.plan;

import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.lower.Intrinsics;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Operand;
import java.util.Locale;

/** An integer division, which must not see the divisors of lanes that do not run it. */
public record Divide(Opcode opcode) implements Action {
    @Override
    public Role role() {
        return Role.LANEWISE;
    }

    @Override
    public boolean needsLiveLanes() {
        return true;
    }

    @Override
    public String describe(Notation notation) {
        return opcode.name().toLowerCase(Locale.ROOT);
    }

    @Override
    public double cycles(Recipe recipe, Prices prices) {
        return prices.unit().has(VectorUnit.Ability.INTEGER_DIVIDE)
                ? prices.of(Work.DIVIDE, recipe.bits())
                : 2 * prices.lanes() * prices.target().scalarCycles(Work.DIVIDE);
    }

    @Override
    public void emit(Recipe recipe, Emitter emitter) {
        Operand dividend = emitter.valueOf(recipe.input(0));
        Operand divisor = emitter.valueOf(recipe.input(1));
        Operand mask = emitter.maskOf(recipe);
        if (emitter.tail() == Tail.EVL) {
            Operation division = Intrinsics.call("vp." + opcode.name().toLowerCase(Locale.ROOT), dividend.type());
            emitter.define(recipe, emitter.compute(dividend.type(), division, dividend, divisor, mask, emitter.live()));
        } else {
            Operand one = emitter.splat(Operand.of((Type.Int) recipe.element(), 1));
            emitter.define(recipe, emitter.binary(opcode, dividend, emitter.select(mask, divisor, one)));
        }
    }
}
