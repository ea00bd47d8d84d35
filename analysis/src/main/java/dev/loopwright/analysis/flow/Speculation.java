package dev.loopwright.analysis.flow;

import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Operand;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Which statements may run where the original did not run them. */
public final class Speculation {
    private static final List<String> HARMLESS_INTRINSICS = Stream.of(
                    "abs",
                    "bitreverse",
                    "bswap",
                    "ceil",
                    "copysign",
                    "ctlz",
                    "ctpop",
                    "cttz",
                    "fabs",
                    "floor",
                    "fma",
                    "fmuladd",
                    "fshl",
                    "fshr",
                    "maximum",
                    "maxnum",
                    "minimum",
                    "minnum",
                    "nearbyint",
                    "rint",
                    "round",
                    "roundeven",
                    "sadd.sat",
                    "smax",
                    "smin",
                    "sqrt",
                    "ssub.sat",
                    "trunc",
                    "uadd.sat",
                    "umax",
                    "umin",
                    "usub.sat")
            .map(name -> "llvm." + name)
            .toList();

    private Speculation() {}

    /** Whether the node cannot trap, whatever its operands hold. */
    public static boolean isHarmless(Node node) {
        if (!(node instanceof Node.Compute compute)) {
            return node instanceof Node.Copy;
        }
        List<Operand> operands = compute.operands();
        return isHarmless(
                compute.operation(),
                operands.size() == 2 && operands.get(1) instanceof Operand.Invariant second
                        ? Optional.of(second.value())
                        : Optional.empty());
    }

    /** The same for an operation that touches no memory, with its second operand if that is known. */
    public static boolean isHarmless(Operation operation, Optional<Value> second) {
        if (operation instanceof Operation.Simple simple) {
            return !simple.opcode().isIntegerDivision()
                    || second.filter(value ->
                                    value instanceof Value.Int divisor && divisor.value() != 0 && divisor.value() != -1)
                            .isPresent();
        } else if (operation instanceof Operation.Call call) {
            return HARMLESS_INTRINSICS.stream().anyMatch(call::calls)
                    && !call.prefix().contains("noundef")
                    && call.argumentAttributes().stream().allMatch(String::isEmpty);
        }
        return operation instanceof Operation.Compare || operation instanceof Operation.Gep;
    }
}
