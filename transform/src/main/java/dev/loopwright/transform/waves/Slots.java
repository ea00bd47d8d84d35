package dev.loopwright.transform.waves;

import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Scratch memory that keeps scalars for each row of a band. */
final class Slots {
    private final int height;
    private final Origin origin;
    private final List<Slot> all = new ArrayList<>();

    /** @param columns how many values each row has */
    record Slot(Symbol.Buffer buffer, Type type, Polynomial columns, Origin origin) {
        List<Node> store(Scalar value, Polynomial row, Polynomial column) {
            Scalar wide = new Scalar(value.name(), type);
            return type.equals(value.type())
                    ? List.of(new Node.Store(at(row, column), value, origin.anew()))
                    : List.of(
                            new Node.Compute(wide, Operation.of(Opcode.ZEXT), List.of(value), origin),
                            new Node.Store(at(row, column), wide, origin.anew()));
        }

        List<Node> load(Scalar value, Polynomial row, Polynomial column) {
            Scalar wide = new Scalar(value.name(), type);
            return type.equals(value.type())
                    ? List.of(new Node.Load(value, at(row, column), origin.anew()))
                    : List.of(
                            new Node.Load(wide, at(row, column), origin.anew()),
                            new Node.Compute(value, Operation.of(Opcode.TRUNC), List.of(wide), origin));
        }

        private Access at(Polynomial row, Polynomial column) {
            return new Access(buffer, row.times(columns).plus(column).times(size()), type, size(), size());
        }

        private int size() {
            return type.bits() / Byte.SIZE;
        }

        private boolean isLong() {
            return !columns.is(1);
        }
    }

    Slots(int height, Origin origin) {
        this.height = height;
        this.origin = origin;
    }

    static boolean canKeep(Scalar scalar) {
        return (scalar.type() instanceof Type.Int || scalar.type() instanceof Type.Floating)
                && Set.of(1, 8, 16, 32, 64).contains(scalar.type().bits());
    }

    /** @param columns 1, or the width of the table */
    Slot add(Scalar scalar, Polynomial columns) {
        all.add(new Slot(
                new Symbol.Buffer(scalar.name()),
                scalar.type().equals(Type.I1) ? Type.I8 : scalar.type(),
                columns,
                origin));
        return all.get(all.size() - 1);
    }

    /** The widest table whose slots fit so many bytes; negative if none does. */
    int widest(int bytes) {
        int left = bytes
                - height
                        * all.stream()
                                .filter(slot -> !slot.isLong())
                                .mapToInt(Slot::size)
                                .sum();
        int perColumn =
                height * all.stream().filter(Slot::isLong).mapToInt(Slot::size).sum();
        return left < 0 ? -1 : perColumn == 0 ? Integer.MAX_VALUE : left / perColumn;
    }

    List<Node> around(List<Node> body, int widest) {
        List<Node> nodes = body;
        for (Slot slot : all) {
            int column = height * slot.size();
            nodes = List.of(new Node.Scratch(
                    slot.buffer,
                    column * (slot.isLong() ? (int) slot.columns.asLong().orElse(widest) : 1),
                    slot.columns.times(column),
                    nodes,
                    origin));
        }
        return nodes;
    }
}
