package dev.loopwright.analysis.verdict;

import dev.loopwright.ir.Operation;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.PseudoC;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.Locale;

/** Puts statements and loops into messages, each with its source line. */
public final class Mentions {
    private Mentions() {}

    public static Message with(Message message, String key, Node node) {
        return message.with(key, of(node), node.location());
    }

    /** Such as "the store to a[i] (line 4)". */
    public static String of(Node node) {
        return what(node) + " (line " + node.location().line() + ")";
    }

    private static String what(Node node) {
        if (node instanceof Node.Memory memory) {
            return (node instanceof Node.Store ? "the store to " : "the load of ")
                    + PseudoC.print(memory.access(), new Notation());
        } else if (node instanceof Node.Opaque opaque) {
            Operation operation = opaque.operation();
            if (!operation.callee().isEmpty()) {
                return "the call of " + operation.callee();
            }
            String opcode = operation instanceof Operation.Verbatim verbatim ? verbatim.opcode() : "instruction";
            if (opcode.matches("call|(must|no)?tail")) {
                return "the call";
            }
            return opcode.equals("load") || opcode.equals("store")
                    ? "the volatile or atomic " + opcode
                    : "the " + opcode;
        } else if (node instanceof Node.Loop loop) {
            return "loop " + loop.counter().name();
        } else if (node instanceof Node.Repeat || node instanceof Node.VectorLoop) {
            return node instanceof Node.Repeat ? "the uncounted loop" : "the vector loop";
        }
        return node.assigned().map(scalar -> assignment(scalar, node)).orElse("the condition");
    }

    /** Release builds of clang number their values, and a number tells the reader nothing. */
    private static String assignment(Scalar scalar, Node node) {
        if (!Character.isDigit(scalar.name().charAt(0))) {
            return "the assignment to " + scalar.name();
        } else if (node instanceof Node.Compute compute && compute.operation() instanceof Operation.Simple simple) {
            return "the " + simple.opcode().name().toLowerCase(Locale.ROOT);
        } else if (node instanceof Node.Compute compute
                && !compute.operation().callee().isEmpty()) {
            return "the call of " + compute.operation().callee();
        }
        return "the assignment";
    }
}
