package dev.loopwright.pass.vplan.plan;

import dev.loopwright.ir.Comparison;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.lower.Intrinsics;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Writes statements on vectors of one factor. */
public class Code {
    static final Operand TRUE = Operand.of(Value.of(true));
    static final Operand FALSE = Operand.of(Value.of(false));

    private final int factor;
    private final boolean scalable;
    private List<Node> nodes = new ArrayList<>();
    private Origin origin;

    Code(int factor, boolean scalable, Origin origin) {
        this.factor = factor;
        this.scalable = scalable;
        this.origin = origin;
    }

    boolean scalable() {
        return scalable;
    }

    int factor() {
        return factor;
    }

    Origin origin() {
        return origin;
    }

    void at(Origin place) {
        origin = place.placeOnly();
    }

    Type.Vector vector(Type element) {
        return new Type.Vector(factor, scalable, element);
    }

    void add(Node node) {
        nodes.add(node);
    }

    /** The statements that {@code writer} adds, taken aside. */
    List<Node> collect(Runnable writer) {
        List<Node> outer = nodes;
        nodes = new ArrayList<>();
        writer.run();
        List<Node> collected = List.copyOf(nodes);
        nodes = outer;
        return collected;
    }

    void copy(Scalar target, Operand source) {
        add(new Node.Copy(target, source, origin));
    }

    Scalar compute(Type type, Operation operation, Operand... operands) {
        Scalar result = new Scalar("v", type);
        add(new Node.Compute(result, operation, List.of(operands), origin));
        return result;
    }

    Scalar binary(Opcode opcode, Operand left, Operand right) {
        return compute(left.type(), Operation.of(opcode), left, right);
    }

    Scalar compare(Comparison comparison, Operand left, Operand right) {
        return compute(
                left.type() instanceof Type.Vector vector ? vector.of(Type.I1) : Type.I1,
                Operation.of(comparison),
                left,
                right);
    }

    Scalar select(Operand condition, Operand chosen, Operand otherwise) {
        return compute(chosen.type(), Operation.of(Opcode.SELECT), condition, chosen, otherwise);
    }

    /** An unsigned integer, or a vector of them, in another width. */
    Operand resize(Operand value, Type type) {
        return value.type().equals(type)
                ? value
                : compute(type, Operation.of(value.type().bits() < type.bits() ? Opcode.ZEXT : Opcode.TRUNC), value);
    }

    /** An operation that touches memory. The result is unassigned if the type is void. */
    Scalar effect(Type type, Operation operation, List<Operand> operands) {
        Scalar result = new Scalar("v", type);
        add(new Node.Opaque(
                type.equals(Type.VOID) ? Optional.empty() : Optional.of(result), operation, operands, origin));
        return result;
    }

    Scalar splat(Operand value) {
        Scalar first = withFirstLane(poison(vector(value.type())), value);
        Operand zeros = Operand.of(new Value.Literal(vector(Type.I32), "zeroinitializer"));
        return compute(first.type(), Operation.of(Opcode.SHUFFLEVECTOR), first, poison(first.type()), zeros);
    }

    Scalar withFirstLane(Operand vector, Operand value) {
        return compute(vector.type(), Operation.of(Opcode.INSERTELEMENT), vector, value, Operand.of(Type.I64, 0));
    }

    /** Zero, one, two and so on. */
    Operand steps(Type.Int type) {
        if (!scalable) {
            return literal(type, IntStream.range(0, factor));
        }
        // The intrinsic takes no element narrower than a byte.
        Type.Vector counted = vector(type.bits() < Byte.SIZE ? Type.I8 : type);
        return resize(compute(counted, Intrinsics.call("stepvector", counted)), vector(type));
    }

    /** Picks lanes from two fixed vectors laid end to end. */
    Scalar shuffle(Operand first, Operand second, IntStream lanes) {
        Operand picks = literal(Type.I32, lanes);
        return compute(
                ((Type.Vector) picks.type()).of(first.type().scalar()),
                Operation.of(Opcode.SHUFFLEVECTOR),
                first,
                second,
                picks);
    }

    private static Operand literal(Type.Int type, IntStream values) {
        List<String> elements =
                values.mapToObj(value -> type + " " + Value.of(type, value)).toList();
        return Operand.of(new Value.Literal(
                new Type.Vector(elements.size(), false, type), "<" + String.join(", ", elements) + ">"));
    }

    Operand intrinsic(Type type, String name, List<Type> overloads, Operand... operands) {
        return compute(type, Intrinsics.call(name, overloads.toArray(Type[]::new)), operands);
    }

    Operand cast(Opcode opcode, Operand value, Type type) {
        return value.type().equals(type) ? value : compute(type, Operation.of(opcode), value);
    }

    /** The lanes of a fixed mask as the bits of an integer. */
    Operand bitsOf(Operand mask) {
        return cast(Opcode.BITCAST, mask, new Type.Int(factor));
    }

    Operand field(Operand all, int index) {
        return effect(
                ((Type.Struct) all.type()).fields().get(index),
                new Operation.Verbatim(
                        "extractvalue",
                        "",
                        List.of("extractvalue " + all.type() + " ", ", " + index),
                        List.of(Operation.Verbatim.Hole.OPERAND)),
                List.of(all));
    }

    static Polynomial numberIn(Scalar scalar) {
        return Polynomial.of(new Symbol.Variable(scalar, false));
    }

    static Operand poison(Type type) {
        return Operand.of(Value.poison(type));
    }

    static Operand i32(long value) {
        return Operand.of(Type.I32, value);
    }
}
