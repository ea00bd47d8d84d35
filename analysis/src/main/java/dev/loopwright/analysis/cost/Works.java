package dev.loopwright.analysis.cost;

import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Operand;

/** Sorts statements into the kinds of work that a target prices. */
public final class Works {
    private Works() {}

    /** Compilers divide an integer by a constant with a multiplication. */
    static Work of(Node.Compute compute) {
        Work work = of(compute.operation(), compute.target().type());
        boolean byConstant = work == Work.DIVIDE
                && compute.target().type() instanceof Type.Int
                && compute.operands().get(1) instanceof Operand.Invariant divisor
                && !(divisor.value() instanceof Local);
        return byConstant ? Work.MULTIPLY : work;
    }

    public static Work of(Operation operation, Type result) {
        if (operation instanceof Operation.Simple simple) {
            return switch (simple.opcode()) {
                case SDIV, UDIV, SREM, UREM, FDIV, FREM -> Work.DIVIDE;
                case MUL -> Work.MULTIPLY;
                case FADD, FSUB, FMUL, FPTRUNC, FPEXT, FPTOUI, FPTOSI, UITOFP, SITOFP -> Work.FLOATING;
                default -> Work.SIMPLE;
            };
        } else if (operation.calls("llvm.sqrt")) {
            return Work.DIVIDE;
        } else if (operation instanceof Operation.Call && !LaneRules.isLanewise(operation)) {
            return Work.CALL;
        }
        return operation instanceof Operation.Call && result.scalar() instanceof Type.Floating
                ? Work.FLOATING
                : Work.SIMPLE;
    }

    /** The width of the widest value that the statement handles. */
    public static int bits(Node node) {
        if (node instanceof Node.Memory memory) {
            return memory.access().size() * Byte.SIZE;
        }
        int widest = node.operands().stream()
                .mapToInt(operand -> operand.type().bits())
                .max()
                .orElse(0);
        return Math.max(
                Byte.SIZE,
                Math.max(
                        widest,
                        node.assigned().map(target -> target.type().bits()).orElse(0)));
    }
}
