package dev.loopwright.transform.bulk;

import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Scratch memory with one row of lanes for each of some values, many times over.
 *
 * @param lines the most rows of lanes that each value has
 */
record Slots(Symbol.Buffer buffer, List<Type> types, int lanes, int lines) {

    /** Each value takes the room of the widest, which keeps them all aligned. */
    static int bytesPerLine(List<Type> types, int lanes) {
        return types.size() * lanes * types.stream().mapToInt(Type::bits).max().orElse(0) / Byte.SIZE;
    }

    Access at(int value, Polynomial line, Polynomial lane) {
        int size = types.get(value).bits() / Byte.SIZE;
        int pitch = bytesPerLine(types, lanes);
        return new Access(
                buffer,
                line.times(pitch).plus(lane.times(size)).plus((long) value * pitch / types.size()),
                types.get(value),
                size,
                size);
    }

    List<Node> load(List<Scalar> scalars, Polynomial line, Polynomial lane, Origin origin) {
        return IntStream.range(0, scalars.size())
                .<Node>mapToObj(index -> new Node.Load(scalars.get(index), at(index, line, lane), origin))
                .toList();
    }

    List<Node> store(List<? extends Operand> values, Polynomial line, Polynomial lane, Origin origin) {
        return IntStream.range(0, values.size())
                .<Node>mapToObj(index -> new Node.Store(at(index, line, lane), values.get(index), origin))
                .toList();
    }

    /** Idle lanes compute on zeros, since what else the stack holds may be slow to compute on. */
    Node clear(Polynomial from, Polynomial to, Node near) {
        List<Operand> zeros = types.stream().map(Slots::zero).toList();
        return Node.Loop.of(
                "line",
                from,
                to,
                near,
                line -> List.of(Node.Loop.of(
                        "lane",
                        Polynomial.ZERO,
                        Polynomial.of(lanes),
                        near,
                        lane -> store(zeros, line, lane, near.origin().placeOnly()))));
    }

    static Operand zero(Type type) {
        return type instanceof Type.Int integer
                ? Operand.of(integer, 0)
                : Operand.of(new Value.Literal(type, "0.000000e+00"));
    }

    List<Node> around(List<Node> body, Polynomial needed) {
        int pitch = bytesPerLine(types, lanes);
        return List.of(new Node.Scratch(
                buffer,
                lines * pitch,
                needed.min(Polynomial.of(lines)).max(Polynomial.ZERO).times(pitch),
                body,
                body.get(0).origin().placeOnly()));
    }
}
