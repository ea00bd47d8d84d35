package dev.loopwright.pass.vplan.plan;

import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.Flags;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.lower.Intrinsics;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.PseudoC;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Operand;
import java.util.List;

/** A load of consecutive elements that faults only in its first lane, and otherwise ends the live lanes where it would. */
public record LoadUntilFault(Access access) implements Action {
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
        return "load until a fault " + PseudoC.print(access, notation);
    }

    @Override
    public double cycles(Recipe recipe, Prices prices) {
        return 3 * prices.target().scalarCycles(Work.SIMPLE) + prices.of(Work.ACCESS, recipe.bits());
    }

    @Override
    public void emit(Recipe recipe, Emitter emitter) {
        Type.Vector type = emitter.vector(access.type());
        Operation load = new Operation.Call(
                Intrinsics.call("vp.load.ff", type, Type.PTR).callee(),
                Flags.NONE,
                List.of("align " + access.align() + " "));
        Operand pointer = new Operand.Index(emitter.inLaneZero(access.address(), Frame.FORWARD), Type.PTR);
        Operand both = emitter.effect(
                new Type.Struct(List.of(type, Type.I32), false),
                load,
                List.of(pointer, emitter.maskOf(recipe), emitter.live()));
        emitter.define(recipe, emitter.field(both, 0));
        emitter.shorten(emitter.field(both, 1));
    }
}
