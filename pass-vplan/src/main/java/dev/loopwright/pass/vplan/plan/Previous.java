package dev.loopwright.pass.vplan.plan;

import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.lower.Intrinsics;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.stream.IntStream;

/** What the input was one iteration earlier; for the first lane, what the scalar holds. */
public record Previous(Scalar carried) implements Action {
    @Override
    public Role role() {
        return Role.VALUE;
    }

    @Override
    public String describe(Notation notation) {
        return "previous, after " + notation.of(carried) + ", of";
    }

    @Override
    public double cycles(Recipe recipe, Prices prices) {
        return 2 * prices.of(Work.SLIDE, recipe.bits());
    }

    @Override
    public void emit(Recipe recipe, Emitter emitter) {
        Operand current = emitter.valueOf(recipe.input(0));
        Operand before = emitter.withFirstLane(Code.poison(current.type()), carried);
        int lanes = emitter.factor();
        emitter.define(
                recipe,
                emitter.scalable()
                        ? emitter.compute(
                                current.type(),
                                Intrinsics.call("experimental.vp.splice", current.type()),
                                before,
                                current,
                                Code.i32(0),
                                emitter.splat(Code.TRUE),
                                Code.i32(1),
                                emitter.length())
                        : emitter.shuffle(
                                before,
                                current,
                                IntStream.range(0, lanes).map(lane -> lane == 0 ? 0 : lanes + lane - 1)));
    }
}
