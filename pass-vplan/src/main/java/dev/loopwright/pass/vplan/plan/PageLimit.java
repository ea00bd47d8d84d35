package dev.loopwright.pass.vplan.plan;

import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.Comparison;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.PseudoC;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Operand;
import java.util.List;

/**
 * Lets only those lanes go on whose elements share a page with one that the original reads, so that a load of them cannot fault.
 *
 * @param stride the bytes from one iteration's element to the next
 * @param sinceLast whether that element is the one from the iteration before, as the first lane's may not be read
 */
public record PageLimit(Access access, long stride, boolean sinceLast) implements Gate {
    private static final int SMALLEST_PAGE = 4096;

    /** LLVM takes a load that is wider than an array to miss it, and would drop the stores that fill it. */
    private static final Operation EXPOSE = new Operation.Verbatim(
            "call",
            "",
            List.of("call void asm sideeffect \"\", \"r,~{memory}\"(ptr ", ") nounwind willreturn"),
            List.of(Operation.Verbatim.Hole.OPERAND));

    @Override
    public String describe(Notation notation) {
        return "stay in the page of " + PseudoC.print(access, notation);
    }

    @Override
    public double cycles(Recipe recipe, Prices prices) {
        return 4 * prices.target().scalarCycles(Work.SIMPLE);
    }

    @Override
    public Operand passing(Recipe recipe, Emitter emitter) {
        Operand bytes = stride > 0
                ? emitter.binary(Opcode.SUB, Code.i32(SMALLEST_PAGE - access.size()), inPage(emitter))
                : inPage(emitter);
        Operand room = emitter.binary(
                Opcode.ADD,
                emitter.binary(Opcode.UDIV, bytes, Code.i32(Math.abs(stride))),
                Code.i32(sinceLast ? 0 : 1));
        if (!emitter.scalable()) {
            return room;
        }
        expose(emitter);
        return emitter.intrinsic(Type.I32, "umin", List.of(Type.I32), room, emitter.live());
    }

    @Override
    public Operand passesAll(Recipe recipe, Emitter emitter) {
        expose(emitter);
        long reach = Math.abs(stride) * (emitter.factor() - (sinceLast ? 0 : 1));
        return stride > 0
                ? emitter.compare(Comparison.SLE, inPage(emitter), Code.i32(SMALLEST_PAGE - access.size() - reach))
                : emitter.compare(Comparison.SGE, inPage(emitter), Code.i32(reach));
    }

    private Operand inPage(Emitter emitter) {
        return emitter.binary(
                Opcode.AND,
                emitter.cast(Opcode.PTRTOINT, pointer(sinceLast ? -stride : 0, emitter), Type.I32),
                Code.i32(SMALLEST_PAGE - 1));
    }

    private void expose(Emitter emitter) {
        emitter.effect(Type.VOID, EXPOSE, List.of(pointer(0, emitter)));
    }

    private Operand pointer(long offset, Emitter emitter) {
        return new Operand.Index(
                emitter.inLaneZero(access.address(), Frame.FORWARD).plus(offset), Type.PTR);
    }
}
