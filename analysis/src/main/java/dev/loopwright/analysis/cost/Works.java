package dev.loopwright.analysis.cost;

import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Node;

/** Sorts statements into the kinds of work that a target prices. */
public final class Works {
    private Works() {}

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
