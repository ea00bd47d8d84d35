package dev.loopwright.transform.bulk;

import dev.loopwright.analysis.flow.Reduction;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.List;

/** Lets a part of an integer reduction start on its own, and join the rest later. */
final class Identities {
    private Identities() {}

    static Node start(Reduction reduction) {
        Type.Int type = (Type.Int) reduction.accumulator().type();
        long neutral = switch (reduction.kind()) {
            case MUL -> 1;
            case AND, UMIN -> -1;
            case SMAX -> -1L << (type.bits() - 1);
            case SMIN -> ~(-1L << (type.bits() - 1));
            default -> 0;
        };
        return new Node.Copy(
                reduction.accumulator(),
                Operand.of(type, neutral),
                reduction.steps().get(0).origin());
    }

    static Node join(Reduction reduction, Scalar part) {
        Node.Compute step = reduction.steps().get(0);
        Operation operation = reduction.kind() == Reduction.Kind.ADD
                ? Operation.of(Opcode.ADD)
                : step.operation().withoutPoison();
        return new Node.Compute(
                reduction.accumulator(), operation, List.of(reduction.accumulator(), part), step.origin());
    }
}
