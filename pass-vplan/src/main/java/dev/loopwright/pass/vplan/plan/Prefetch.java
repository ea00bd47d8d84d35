package dev.loopwright.pass.vplan.plan;

import dev.loopwright.ir.Type;
import dev.loopwright.ir.lower.Intrinsics;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import java.util.List;

/** Asks for the lines that the lanes will load from the address. It cannot fault, wherever that lies. */
public record Prefetch(Polynomial address, int bytesPerLane) implements Action {
    @Override
    public Role role() {
        return Role.EFFECT;
    }

    @Override
    public String describe(Notation notation) {
        return "prefetch " + notation.of(address);
    }

    @Override
    public double cycles(Recipe recipe, Prices prices) {
        return 0;
    }

    @Override
    public void emit(Recipe recipe, Emitter emitter) {
        Polynomial first = emitter.inLaneZero(address, Frame.FORWARD);
        for (int offset = 0;
                offset == 0 || offset < bytesPerLane * emitter.factor();
                offset += emitter.prices().target().caches().line()) {
            // To read, into the nearest cache, as data.
            emitter.effect(
                    Type.VOID,
                    Intrinsics.call("prefetch", Type.PTR),
                    List.of(new Operand.Index(first.plus(offset), Type.PTR), Code.i32(0), Code.i32(3), Code.i32(1)));
        }
    }
}
