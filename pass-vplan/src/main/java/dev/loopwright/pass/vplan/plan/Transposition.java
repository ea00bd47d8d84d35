package dev.loopwright.pass.vplan.plan;

import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Moves a short row for each lane of a fixed vector, and turns rows into columns in registers. */
final class Transposition {
    private Transposition() {}

    static boolean suits(int fields, int lanes) {
        return Integer.bitCount(fields) == 1 && lanes % fields == 0;
    }

    static List<Operand> load(Emitter emitter, Access access, Polynomial start, Polynomial stride, int fields) {
        Transfer transfer = new Transfer(emitter, access, Optional.empty());
        Type.Vector row = new Type.Vector(fields, false, access.type());
        // Each vector holds one row of every square block; the shuffles then work on all blocks at once.
        List<Operand> vectors = new ArrayList<>();
        for (int first = 0; first < fields; first++) {
            List<Operand> rows = new ArrayList<>();
            for (int lane = first; lane < emitter.factor(); lane += fields) {
                rows.add(transfer.consecutive(start.plus(stride.times(lane)), row, Optional.empty(), emitter.live()));
            }
            vectors.add(concatenate(rows, emitter));
        }
        for (int distance = 1; distance < fields; distance *= 2) {
            exchange(vectors, distance, emitter);
        }
        return vectors;
    }

    /** The lanes are stored in their order. */
    static List<Operand> store(
            Emitter emitter, Access access, Polynomial start, Polynomial stride, List<Operand> columns) {
        int fields = columns.size();
        List<Operand> vectors = new ArrayList<>(columns);
        for (int distance = 1; distance < fields; distance *= 2) {
            exchange(vectors, distance, emitter);
        }
        List<Operand> done = new ArrayList<>();
        for (int lane = 0; lane < emitter.factor(); lane++) {
            Operand rows = vectors.get(lane % fields);
            int from = lane / fields * fields;
            Operand row = emitter.shuffle(rows, rows, IntStream.range(from, from + fields));
            done.add(new Transfer(emitter, access, Optional.of(row))
                    .consecutive(
                            start.plus(stride.times(lane)),
                            (Type.Vector) row.type(),
                            Optional.empty(),
                            emitter.live()));
        }
        return done;
    }

    private static Operand concatenate(List<Operand> parts, Emitter emitter) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        Operand low = concatenate(parts.subList(0, parts.size() / 2), emitter);
        Operand high = concatenate(parts.subList(parts.size() / 2, parts.size()), emitter);
        return emitter.shuffle(low, high, IntStream.range(0, 2 * ((Type.Vector) low.type()).lanes()));
    }

    /** Swaps one bit of the vector's number with the same bit of the lane's. */
    private static void exchange(List<Operand> vectors, int bit, Emitter emitter) {
        int lanes = emitter.factor();
        for (int low = 0; low < vectors.size(); low++) {
            if ((low & bit) == 0) {
                Operand first = vectors.get(low);
                Operand second = vectors.get(low + bit);
                vectors.set(
                        low,
                        emitter.shuffle(
                                first,
                                second,
                                IntStream.range(0, lanes).map(lane -> (lane & bit) == 0 ? lane : lanes + lane - bit)));
                vectors.set(
                        low + bit,
                        emitter.shuffle(
                                first,
                                second,
                                IntStream.range(0, lanes).map(lane -> (lane & bit) == 0 ? lane + bit : lanes + lane)));
            }
        }
    }
}
