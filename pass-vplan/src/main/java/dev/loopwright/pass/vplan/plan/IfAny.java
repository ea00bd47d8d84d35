package dev.loopwright.pass.vplan.plan;

import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.lower.Intrinsics;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Operand;
import java.util.List;

/** Runs its body unless the mask is empty: scalar work under a condition needs a lane that asks for it. */
public record IfAny() implements Action {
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
        return "branch on any lane";
    }

    @Override
    public double cycles(Recipe recipe, Prices prices) {
        return 3 * prices.of(Work.MASK, Byte.SIZE);
    }

    @Override
    public void emit(Recipe recipe, Emitter emitter) {
        Operand mask = emitter.maskOf(recipe);
        Operand any = emitter.tail() == Tail.EVL
                ? emitter.compute(
                        Type.I1,
                        Intrinsics.call("vp.reduce.or", mask.type()),
                        Operand.of(Value.of(false)),
                        mask,
                        emitter.splat(Code.TRUE),
                        emitter.live())
                : emitter.compute(Type.I1, Intrinsics.call("vector.reduce.or", mask.type()), mask);
        List<Node> body = emitter.collect(() -> emitter.emit(recipe.bodies().get(0)));
        emitter.add(new Node.If(new Condition.Truth(any, true), body, List.of(), emitter.origin()));
    }
}
