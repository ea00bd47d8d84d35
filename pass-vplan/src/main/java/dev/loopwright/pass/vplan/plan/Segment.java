package dev.loopwright.pass.vplan.plan;

import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.Flag;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.lower.Intrinsics;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.PseudoC;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Neighbouring elements of each iteration, moved as one access: a load of several {@link Field}s, or a store of all
 * the recipe's inputs.
 *
 * @param access the first field
 * @param stride the bytes from one iteration's fields to the next's
 * @param lastUnused whether the second of two fields is never read, so that the last iteration may not have one
 */
public record Segment(Access access, boolean stores, int fields, Polynomial stride, boolean lastUnused)
        implements Action {
    /** Fixed vectors take records of up to so many fields apart by shuffles. */
    public static final int MOST_SHUFFLED = 4;

    @Override
    public Role role() {
        return stores ? Role.EFFECT : Role.VALUE;
    }

    @Override
    public boolean isOrdered() {
        return true;
    }

    @Override
    public boolean needsLiveLanes() {
        return true;
    }

    @Override
    public String describe(Notation notation) {
        return (stores ? "store " : "load ") + fields + " fields from " + PseudoC.print(access, notation);
    }

    @Override
    public double cycles(Recipe recipe, Prices prices) {
        int bits = access.size() * Byte.SIZE;
        if (lastUnused) {
            return prices.of(Work.ACCESS, 2 * bits) + prices.of(Work.SIMPLE, 2 * bits);
        }
        return fields * prices.of(Work.SEGMENT_ACCESS, bits);
    }

    @Override
    public void emit(Recipe recipe, Emitter emitter) {
        Polynomial start = emitter.inLaneZero(access.address(), Frame.FORWARD);
        List<Operand> stored = recipe.inputs().stream().map(emitter::valueOf).toList();
        if (emitter.tail() == Tail.EVL) {
            emitter.defineFields(recipe, interleaved(start, stored, emitter));
        } else if (emitter.tail() == Tail.NONE && fields <= MOST_SHUFFLED && stride.is((long) fields * access.size())) {
            Records records = new Records(emitter, access, start, fields);
            emitter.defineFields(
                    recipe,
                    stores
                            ? List.of(records.store(stored))
                            : lastUnused ? List.of(records.loadFirstOfTwo()) : records.load());
        } else if (emitter.tail() == Tail.NONE && Transposition.suits(fields, emitter.factor())) {
            emitter.defineFields(
                    recipe,
                    stores
                            ? Transposition.store(emitter, access, start, stride, stored)
                            : Transposition.load(emitter, access, start, stride, fields));
        } else {
            Optional<Operand> mask = emitter.lanesOf(recipe);
            emitter.defineFields(
                    recipe,
                    IntStream.range(0, lastUnused ? 1 : fields)
                            .mapToObj(field -> new Transfer(
                                            emitter, access, stores ? Optional.of(stored.get(field)) : Optional.empty())
                                    .strided(start.plus((long) field * access.size()), stride, mask))
                            .toList());
        }
    }

    private List<Operand> interleaved(Polynomial start, List<Operand> stored, Emitter emitter) {
        Type.Vector field = emitter.vector(access.type());
        Type.Vector wide = new Type.Vector(field.lanes() * fields, true, access.type());
        // The backend recognizes a segment access only by these flags.
        Operand length = emitter.compute(
                Type.I32, Operation.of(Opcode.MUL, Flag.NUW, Flag.NSW), emitter.live(), Code.i32(fields));
        if (stores) {
            Operand value = emitter.compute(
                    wide, Intrinsics.call("vector.interleave" + fields, wide), stored.toArray(Operand[]::new));
            return List.of(new Transfer(emitter, access, Optional.of(value))
                    .consecutive(start, wide, Optional.empty(), length));
        }
        Operand read = lastUnused ? emitter.binary(Opcode.SUB, length, Code.i32(1)) : length;
        Operand loaded =
                new Transfer(emitter, access, Optional.empty()).consecutive(start, wide, Optional.empty(), read);
        Type all = new Type.Struct(Collections.nCopies(fields, field), false);
        Operand split = emitter.compute(all, Intrinsics.call("vector.deinterleave" + fields, wide), loaded);
        return IntStream.range(0, fields)
                .mapToObj(index -> emitter.field(split, index))
                .toList();
    }
}
