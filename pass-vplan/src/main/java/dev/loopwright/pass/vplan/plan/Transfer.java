package dev.loopwright.pass.vplan.plan;

import dev.loopwright.ir.Flags;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.lower.Intrinsics;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Rows;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Spells one vector load or store in the intrinsics that suit the loop's tail.
 *
 * @param stored empty for a load
 */
record Transfer(Emitter emitter, Access access, Optional<Operand> stored) {
    Operand consecutive(Polynomial address, Type.Vector type, Optional<Operand> mask, Operand length) {
        Operand pointer = pointer(address);
        if (emitter.tail() == Tail.EVL) {
            return aligned(
                    Intrinsics.call("vp." + verb(), type, Type.PTR),
                    type,
                    List.of(pointer, mask.orElseGet(() -> allOf(type)), length));
        } else if (mask.isPresent()) {
            return masked(Intrinsics.call("masked." + verb(), type, Type.PTR), type, pointer, mask.get());
        }
        return run(
                stored.isPresent() ? new Operation.Store(access.align()) : new Operation.Load(access.align()),
                type,
                List.of(pointer));
    }

    Operand strided(Polynomial address, Polynomial stride, Optional<Operand> mask) {
        if (stride.mentions(Rows.PITCH)) {
            return acrossRows(Rows.split(address).orElseThrow(), stride.dividedBy(Polynomial.of(Rows.PITCH)), mask);
        }
        Type.Vector type = emitter.vector(access.type());
        if (emitter.tail() == Tail.EVL) {
            return aligned(
                    Intrinsics.call("experimental.vp.strided." + verb(), type, Type.PTR, Type.I64),
                    type,
                    List.of(
                            pointer(address),
                            new Operand.Index(stride, Type.I64),
                            mask.orElseGet(() -> allOf(type)),
                            emitter.live()));
        }
        Operand offsets = Ramp.lanes(emitter, Polynomial.ZERO, stride, Type.I64);
        return indexed(
                emitter.compute(
                        emitter.vector(Type.PTR), new Operation.Gep(Type.I8, Flags.NONE), pointer(address), offsets),
                mask);
    }

    /** Each lane first loads the pointer to its row. */
    private Operand acrossRows(Rows.Split start, Polynomial.Division stride, Optional<Operand> mask) {

        Operand rows = new Transfer(emitter, start.slot(), Optional.empty())
                .strided(start.slot().address(), stride.quotient(), mask);
        return indexed(
                emitter.compute(
                        rows.type(),
                        new Operation.Gep(Type.I8, Flags.NONE),
                        rows,
                        Ramp.lanes(emitter, start.column(), stride.remainder(), Type.I64)),
                mask);
    }

    Operand indexed(Operand pointers, Optional<Operand> mask) {
        Type.Vector type = emitter.vector(access.type());
        String verb = stored.isPresent() ? "scatter" : "gather";
        Operand lanes = mask.orElseGet(() -> allOf(type));
        return emitter.tail() == Tail.EVL
                ? aligned(
                        Intrinsics.call("vp." + verb, type, pointers.type()),
                        type,
                        List.of(pointers, lanes, emitter.live()))
                : masked(Intrinsics.call("masked." + verb, type, pointers.type()), type, pointers, lanes);
    }

    private Operand aligned(Operation.Call call, Type type, List<Operand> operands) {
        String alignment = "align " + access.align() + " ";
        List<String> attributes = stored.isPresent() ? List.of("", alignment) : List.of(alignment);
        return run(new Operation.Call(call.callee(), Flags.NONE, attributes), type, operands);
    }

    private Operand masked(Operation.Call call, Type type, Operand pointer, Operand mask) {
        List<Operand> operands = new ArrayList<>(List.of(pointer, mask));
        if (stored.isEmpty()) {
            operands.add(Operand.of(new Value.Literal(type, "zeroinitializer")));
        }
        return aligned(call, type, operands);
    }

    private Operand run(Operation operation, Type type, List<Operand> operands) {
        return emitter.effect(
                stored.isPresent() ? Type.VOID : type,
                operation,
                Stream.concat(stored.stream(), operands.stream()).toList());
    }

    private Operand allOf(Type.Vector type) {
        return type.lanes() == emitter.factor()
                ? emitter.splat(Code.TRUE)
                : Operand.of(new Value.Literal(type.of(Type.I1), "splat (i1 true)"));
    }

    private String verb() {
        return stored.isPresent() ? "store" : "load";
    }

    private static Operand pointer(Polynomial address) {
        return new Operand.Index(address, Type.PTR);
    }
}
