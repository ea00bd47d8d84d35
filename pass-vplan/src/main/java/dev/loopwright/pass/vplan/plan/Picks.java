package dev.loopwright.pass.vplan.plan;

import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.ir.Flags;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.lower.Constants;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** Moves the lanes of one register by a table, on a target that can only pick each of eight words by an index. */
record Picks(Emitter emitter) {
    private static final int WORDS = 8;
    private static final int BITS_FOR_A_WORD = 4;

    /** Moves the first lanes to those of the mask. */
    Operand spread(Operand lanes, Operand mask) {
        return byTable(
                lanes,
                mask,
                wanted -> IntStream.range(0, wanted.length)
                        .map(rank -> rank << (BITS_FOR_A_WORD * wanted[rank]))
                        .sum());
    }

    /** Moves the lanes of the mask to the top. */
    Operand gather(Operand lanes, Operand mask) {
        return byTable(
                lanes,
                mask,
                wanted -> IntStream.range(0, wanted.length)
                        .map(rank -> wanted[rank] << (BITS_FOR_A_WORD * (WORDS - wanted.length + rank)))
                        .sum());
    }

    /** Moves all lanes down by a count, an i32. */
    Operand lower(Operand lanes, Operand count) {
        Operand distance = emitter.binary(Opcode.MUL, count, Code.i32(WORDS / emitter.factor()));
        return pick(lanes, words -> words.binary(Opcode.ADD, words.steps(Type.I32), words.splat(distance)));
    }

    /** @param entry the source of each word in four bits, given the words that a mask covers */
    private Operand byTable(Operand lanes, Operand mask, ToIntFunction<int[]> entry) {
        int wordsInALane = WORDS / emitter.factor();
        Scalar table = emitter.compute(
                Type.PTR,
                Constants.table(IntStream.range(0, 1 << emitter.factor())
                        .map(bits -> entry.applyAsInt(IntStream.range(0, WORDS)
                                .filter(word -> ((bits >> (word / wordsInALane)) & 1) != 0)
                                .toArray()))));
        Operand address = emitter.compute(
                Type.PTR,
                new Operation.Gep(Type.I32, Flags.NONE),
                table,
                emitter.resize(emitter.bitsOf(mask), Type.I32));
        Operand sources = emitter.effect(Type.I32, new Operation.Load(Integer.BYTES), List.of(address));
        return pick(
                lanes,
                words -> words.binary(
                        Opcode.LSHR,
                        words.splat(sources),
                        words.binary(Opcode.MUL, words.steps(Type.I32), words.splat(Code.i32(BITS_FOR_A_WORD)))));
    }

    /** Only the low three bits of an index count. */
    private Operand pick(Operand lanes, java.util.function.Function<Code, Operand> indices) {
        Code words = new Code(WORDS, false, emitter.origin());
        Scalar picked = new Scalar("picked", words.vector(Type.I32));
        String intrinsic = emitter.prices()
                .unit()
                .intrinsic(VectorUnit.Shortcut.PICK_WORDS)
                .orElseThrow();
        words.collect(() -> words.copy(
                        picked,
                        words.intrinsic(
                                picked.type(),
                                intrinsic,
                                List.of(),
                                words.cast(Opcode.BITCAST, lanes, picked.type()),
                                indices.apply(words))))
                .forEach(emitter::add);
        return emitter.cast(Opcode.BITCAST, picked, lanes.type());
    }
}
