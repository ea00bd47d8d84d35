package dev.loopwright.ir.lower;

import dev.loopwright.ir.Block;
import dev.loopwright.ir.Comparison;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import java.util.List;
import java.util.function.Consumer;

/** Takes scratch memory from the stack, and gives it back. */
record StackMemory(Builder builder, LoopIds loopIds) {
    private static final int CACHE_LINE = 64;
    private static final int SMALLEST_PAGE = 4096;
    private static final Operation TOUCH = new Operation.Verbatim(
            "store", "", List.of("store volatile i8 0, ptr ", ", align 1"), List.of(Operation.Verbatim.Hole.OPERAND));

    /** Lets {@code user} emit code that has so many bytes, aligned to a cache line. */
    void lend(Value bytes, Consumer<Value> user) {
        // An alloca of a size that LLVM can work out becomes part of the frame, and of each caller's that inlines it.
        Value size = builder.opaque(builder.binary(Opcode.ADD, bytes, Value.of(builder.word(), CACHE_LINE)));
        Value mark = builder.compute(Type.PTR, Intrinsics.call("stacksave"));
        probe(size);
        release(mark);
        user.accept(aligned(allocate(size)));
        release(mark);
    }

    /**
     * Grows the stack a page at a time, and touches each, so that a thread with too small a stack hits its guard page.
     * The attribute {@code probe-stack} does that only on some systems, and on some of those only in recent releases.
     */
    private void probe(Value size) {
        Block before = builder.current();
        Block page = new Block("lw.probe");
        Block after = new Block("lw.probed");
        builder.jump(page);
        builder.start(page);
        Instruction left = builder.phi("left", builder.word());
        Value step = builder.compute(
                builder.word(),
                Intrinsics.call("umin", builder.word()),
                left.value(),
                Value.of(builder.word(), SMALLEST_PAGE));
        Value top = builder.advance(allocate(step), builder.binary(Opcode.SUB, step, Value.of(builder.word(), 1)));
        builder.add(null, TOUCH, List.of(top));
        Value rest = builder.binary(Opcode.SUB, left.value(), step);
        left.addIncoming(size, before);
        left.addIncoming(rest, page);
        loopIds.markFinal(
                builder.branch(builder.compare(Comparison.NE, rest, Value.of(builder.word(), 0)), page, after));
        builder.start(after);
    }

    private Value allocate(Value size) {
        return builder.compute(Type.PTR, new Operation.Alloca(Type.I8, 16), size);
    }

    /** Aligning by hand spares the register that a realigned frame would reserve. */
    private Value aligned(Value memory) {
        Value address = builder.compute(builder.word(), Operation.of(Opcode.PTRTOINT), memory);
        Value negated = builder.binary(Opcode.SUB, Value.of(builder.word(), 0), address);
        return builder.advance(memory, builder.binary(Opcode.AND, negated, Value.of(builder.word(), CACHE_LINE - 1)));
    }

    private void release(Value mark) {
        builder.add(null, Intrinsics.call("stackrestore"), List.of(mark));
    }
}
