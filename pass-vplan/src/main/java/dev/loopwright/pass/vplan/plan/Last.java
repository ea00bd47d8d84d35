package dev.loopwright.pass.vplan.plan;

import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.List;
import java.util.Optional;

/** Leaves the input's value for the last live iteration in a scalar. */
public record Last(Scalar target) implements Action {
    @Override
    public Role role() {
        return Role.EFFECT;
    }

    @Override
    public String describe(Notation notation) {
        return notation.of(target) + " = last lane of";
    }

    @Override
    public double cycles(Recipe recipe, Prices prices) {
        return reloadable(recipe).isPresent()
                ? prices.target().scalarCycles(Work.ACCESS)
                : prices.of(Work.SLIDE, recipe.bits());
    }

    @Override
    public void emit(Recipe recipe, Emitter emitter) {
        emitter.unlessEmpty(() -> take(recipe, emitter));
    }

    private void take(Recipe recipe, Emitter emitter) {
        Optional<Access> access = reloadable(recipe);
        if (access.isPresent()) {
            Operand pointer = new Operand.Index(emitter.inLaneZero(access.get().address(), Frame.MIRRORED), Type.PTR);
            emitter.copy(
                    target,
                    emitter.effect(
                            target.type(), new Operation.Load(access.get().align()), List.of(pointer)));
        } else {
            Operand lane = emitter.binary(Opcode.SUB, emitter.live(), Code.i32(1));
            emitter.copy(
                    target,
                    emitter.compute(
                            target.type(),
                            Operation.of(Opcode.EXTRACTELEMENT),
                            emitter.valueOf(recipe.input(0)),
                            lane));
        }
    }

    /** One scalar load is cheaper than a slide of a register group. */
    private static Optional<Access> reloadable(Recipe recipe) {
        Recipe source = recipe.input(0);
        return source.action() instanceof Memory load
                        && load.alone()
                        && source.mask().isEmpty()
                        && load.stride().isPresent()
                        && Trees.scalarsIn(List.of(load.access().pointer())).isEmpty()
                ? Optional.of(load.access())
                : Optional.empty();
    }
}
