package dev.loopwright.analysis.lift;

import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Takes apart the short vectors in which clang holds small records, such as a {@code std::complex<float>}. */
final class Pairs {
    private static final int MOST_FIELDS = 4;

    private final Map<List<Object>, Scalar> fields = new HashMap<>();

    /** 0 for any other access. */
    private static int fieldsOf(Access access) {
        return access.type() instanceof Type.Vector vector
                        && vector.lanes() <= MOST_FIELDS
                        && vector.element() instanceof Type.Floating
                        && access.size() <= Long.BYTES
                ? vector.lanes()
                : 0;
    }

    private static Access field(Access whole, int index) {
        int size = whole.size() / fieldsOf(whole);
        return new Access(
                whole.base(),
                whole.offset().plus((long) index * size),
                whole.type().scalar(),
                size,
                Math.min(size, whole.align()));
    }

    /** The load, and one for each field. Those that nothing reads die. */
    List<Node> load(Instruction it, Node.Load whole) {
        return Trees.concat(
                List.of(whole),
                IntStream.range(0, fieldsOf(whole.access()))
                        .mapToObj(index -> new Node.Load(
                                fields.computeIfAbsent(
                                        List.of(it.value(), (long) index),
                                        unused -> new Scalar(
                                                whole.target().name(),
                                                whole.access().type().scalar())),
                                field(whole.access(), index),
                                whole.origin().anew()))
                        .toList());
    }

    /** The scalar that already holds what the instruction extracts. */
    Optional<Scalar> extracted(Instruction it) {
        return it.operation().is(Opcode.EXTRACTELEMENT) && it.operand(1) instanceof Value.Int index
                ? Optional.ofNullable(fields.get(List.of(it.operand(0), index.value())))
                : Optional.empty();
    }

    /** One store for each field, if the value was put together from them. */
    static List<Node> store(Value value, Node.Store whole, java.util.function.Function<Value, Operand> operands) {
        List<Node> stores = IntStream.range(0, fieldsOf(whole.access()))
                .boxed()
                .<Node>flatMap(index -> inserted(value, index).stream()
                        .map(field -> new Node.Store(
                                field(whole.access(), index),
                                operands.apply(field),
                                whole.origin().anew())))
                .toList();
        return stores.isEmpty() || stores.size() < fieldsOf(whole.access()) ? List.of(whole) : stores;
    }

    private static Optional<Value> inserted(Value vector, int field) {
        Instruction it = Instruction.defining(vector);
        if (it == null || !it.operation().is(Opcode.INSERTELEMENT) || !(it.operand(2) instanceof Value.Int index)) {
            return Optional.empty();
        }
        return index.value() == field ? Optional.of(it.operand(1)) : inserted(it.operand(0), field);
    }
}
