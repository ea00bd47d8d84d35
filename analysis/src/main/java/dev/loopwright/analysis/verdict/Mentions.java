package dev.loopwright.analysis.verdict;

import dev.loopwright.ir.Operation;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.text.Demangler;
import dev.loopwright.ir.text.Spellings;

/** Puts statements and loops into messages, in the names of the source and no others. */
public final class Mentions {
    private Mentions() {}

    /** Such as "the store to a[i]". The remark adds the line. */
    public static Message with(Message message, String key, Node node) {
        return message.with(key, what(node), node.location());
    }

    private static String what(Node node) {
        String written = node.origin().written();
        if (node instanceof Node.Memory) {
            return node instanceof Node.Store
                    ? named("the store", " to ", written)
                    : named("the load", " of ", written);
        } else if (node instanceof Node.Opaque opaque) {
            return what(opaque.operation());
        } else if (node instanceof Node.Loop || node instanceof Node.VectorLoop) {
            return named("the loop", " over ", written);
        } else if (node instanceof Node.Repeat) {
            return "the uncounted loop";
        }
        return node.assigned().map(scalar -> assignment(scalar, node)).orElse("the condition");
    }

    private static String named(String noun, String joint, String name) {
        return name.isEmpty() ? noun : noun + joint + name;
    }

    private static String what(Operation operation) {
        String opcode = operation instanceof Operation.Verbatim verbatim ? verbatim.opcode() : "call";
        if (opcode.matches("call|invoke|(must|no)?tail")) {
            String callee = Demangler.of(Spellings.readable(operation.callee())).name();
            return callee.matches("std::.*|operator (new|delete).*")
                    ? "the library call"
                    : named("the call", " of ", callee.matches("llvm\\..*|_[A-Z_].*") ? "" : callee);
        }
        return opcode.matches("load|store")
                ? "the volatile or atomic " + opcode
                : opcode.matches("atomicrmw|cmpxchg|fence") ? "the atomic operation" : "the statement";
    }

    private static String assignment(Scalar scalar, Node node) {
        if (scalar.label().isFromSource()) {
            return "the assignment to " + scalar.label().text();
        }
        return node instanceof Node.Compute compute
                        && !compute.operation().callee().isEmpty()
                        && !compute.operation().calls("llvm")
                ? what(compute.operation())
                : "the computation";
    }
}
