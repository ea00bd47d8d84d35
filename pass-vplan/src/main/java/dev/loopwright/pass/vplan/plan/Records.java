package dev.loopwright.pass.vplan.plan;

import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Moves a fixed vector's worth of records that follow each other in memory, as one wide access and shuffles. */
record Records(Emitter emitter, Access access, Polynomial start, int fields) {
    List<Operand> load() {
        Operand all = move(start, fields * emitter.factor(), Optional.empty());
        return IntStream.range(0, fields)
                .<Operand>mapToObj(field ->
                        emitter.shuffle(all, Code.poison(all.type()), lanes(1).map(lane -> lane * fields + field)))
                .toList();
    }

    /** The last record may lack its second field, so the upper half is loaded one element early. */
    Operand loadFirstOfTwo() {
        int lanes = emitter.factor();
        return emitter.shuffle(
                move(start, lanes, Optional.empty()),
                move(start.plus((lanes - 1L) * access.size()), lanes, Optional.empty()),
                lanes(1).map(lane -> 2 * lane + (2 * lane < lanes ? 0 : 1)));
    }

    Operand store(List<Operand> values) {
        Operand low = emitter.shuffle(values.get(0), values.get(1), lanes(2));
        Operand high =
                fields > 2 ? emitter.shuffle(values.get(2), values.get(fields - 1), lanes(2)) : Code.poison(low.type());
        return move(
                start,
                fields * emitter.factor(),
                Optional.of(emitter.shuffle(
                        low, high, lanes(fields).map(at -> at % fields * emitter.factor() + at / fields))));
    }

    private IntStream lanes(int vectors) {
        return IntStream.range(0, vectors * emitter.factor());
    }

    private Operand move(Polynomial address, int elements, Optional<Operand> stored) {
        return new Transfer(emitter, access, stored)
                .consecutive(
                        address, new Type.Vector(elements, false, access.type()), Optional.empty(), emitter.live());
    }
}
