package dev.loopwright.pass.vplan.plan;

import dev.loopwright.analysis.cost.LaneRules;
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
        return LaneRules.integerDivision(prices.target(), recipe.bits(), prices.lanes());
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
            Operand safe = emitter.select(mask, divisor, one);
            emitter.define(
                    recipe,
                    LaneRules.dividesAsDoubles(emitter.prices().unit(), recipe.bits())
                            ? asDoubles(dividend, safe, emitter)
                            : emitter.binary(opcode, dividend, safe));
        }
    }

    /** A quotient of such integers is too far from the next whole number for rounding to reach it. */
    private Operand asDoubles(Operand dividend, Operand divisor, Emitter emitter) {
        boolean signed = opcode == Opcode.SDIV || opcode == Opcode.SREM;
        Operation widen = Operation.of(signed ? Opcode.SITOFP : Opcode.UITOFP);
        Type wide = emitter.vector(Type.DOUBLE);
        Operand exact = emitter.binary(
                Opcode.FDIV, emitter.compute(wide, widen, dividend), emitter.compute(wide, widen, divisor));
        Operand quotient =
                emitter.compute(dividend.type(), Operation.of(signed ? Opcode.FPTOSI : Opcode.FPTOUI), exact);
        return opcode == Opcode.SDIV || opcode == Opcode.UDIV
                ? quotient
                : emitter.binary(Opcode.SUB, dividend, emitter.binary(Opcode.MUL, quotient, divisor));
    }
}
