package dev.loopwright.pass.vplan.plan;

import dev.loopwright.analysis.flow.Reduction;
import dev.loopwright.ir.Flag;
import dev.loopwright.ir.Flags;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.lower.Intrinsics;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.List;
import java.util.Locale;

/** Combines the lanes of a reduction with what its scalar held before the loop. */
public record Total(Reduction.Kind kind, Cell cell, Scalar target) implements Result {
    /** The value that changes no other. */
    public static Operand identity(Reduction.Kind kind, Type type) {
        if (!(type instanceof Type.Int integer)) {
            return Operand.of(new Value.Literal(type, kind == Reduction.Kind.FADD ? "-0.000000e+00" : "1.000000e+00"));
        }
        long least = -1L << (integer.bits() - 1);
        return Operand.of(
                integer,
                switch (kind) {
                    case MUL -> 1;
                    case AND, UMIN -> -1;
                    case SMAX -> least;
                    case SMIN -> ~least;
                    default -> 0;
                });
    }

    @Override
    public List<Cell> cells() {
        return List.of(cell);
    }

    @Override
    public String describe(Notation notation) {
        return notation.of(target) + " = " + name() + " of itself and the lanes of " + cell.name();
    }

    @Override
    public void emit(Emitter emitter) {
        Scalar lanes = emitter.variable(cell);
        Operation.Call reduce = Intrinsics.call("vector.reduce." + name(), lanes.type());
        if (kind.isFloating()) {
            emitter.copy(
                    target,
                    emitter.compute(
                            target.type(),
                            new Operation.Call(reduce.callee(), Flags.of(Flag.REASSOC), List.of()),
                            target,
                            lanes));
            return;
        }
        Operation combine = switch (kind) {
            case SMAX, SMIN, UMAX, UMIN -> Intrinsics.call(name(), target.type());
            default -> Operation.of(Opcode.valueOf(kind.name()));
        };
        emitter.copy(
                target, emitter.compute(target.type(), combine, target, emitter.compute(target.type(), reduce, lanes)));
    }

    private String name() {
        return kind.name().toLowerCase(Locale.ROOT);
    }
}
