package dev.loopwright.pass.vplan.plan;

import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.Comparison;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Operand;
import java.util.List;

/** Stops at the first lane of its input, a mask. */
public record Halt() implements Gate {
    @Override
    public String describe(Notation notation) {
        return "stop at the first of";
    }

    @Override
    public double cycles(Recipe recipe, Prices prices) {
        // All that follows waits for the new length.
        return 2 * prices.of(Work.MASK, Byte.SIZE) + 3 * prices.unit().tuning().resultWait();
    }

    @Override
    public Operand passing(Recipe recipe, Emitter emitter) {
        Operand mask = emitter.valueOf(recipe.input(0));
        if (emitter.scalable()) {
            return emitter.intrinsic(
                    Type.I32,
                    "vp.cttz.elts",
                    List.of(Type.I32, mask.type()),
                    mask,
                    Code.FALSE,
                    emitter.splat(Code.TRUE),
                    emitter.live());
        }
        Operand bits = emitter.bitsOf(mask);
        return emitter.resize(emitter.intrinsic(bits.type(), "cttz", List.of(bits.type()), bits, Code.FALSE), Type.I32);
    }

    @Override
    public Operand passesAll(Recipe recipe, Emitter emitter) {
        Operand bits = emitter.bitsOf(emitter.valueOf(recipe.input(0)));
        return emitter.compare(Comparison.EQ, bits, Operand.of((Type.Int) bits.type(), 0));
    }
}
