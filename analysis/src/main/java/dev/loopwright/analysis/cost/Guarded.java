package dev.loopwright.analysis.cost;

import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.List;
import java.util.Set;

/** Questions about the work that a branch guards. */
public final class Guarded {
    private static final int STATEMENTS_OF_A_LOOP = 1000;
    private static final int STATEMENTS_OF_A_DIVISION = 10;

    private Guarded() {}

    /** 0 for the first arm, 1 for the other. */
    public static int heavierArm(Node.If branch) {
        return weight(branch.then()) >= weight(branch.otherwise()) ? 0 : 1;
    }

    /** Good only for comparing statements with each other. */
    public static int weight(List<Node> nodes) {
        return Trees.all(nodes).stream()
                .mapToInt(node -> node instanceof Node.Loop || node instanceof Node.Repeat
                        ? STATEMENTS_OF_A_LOOP
                        : node instanceof Node.Compute compute
                                        && Set.of(Work.DIVIDE, Work.CALL).contains(Works.of(compute))
                                ? STATEMENTS_OF_A_DIVISION
                                : node instanceof Node.Copy ? 0 : 1)
                .sum();
    }

    /** Whether an arm holds a loop, a division or as much. */
    public static boolean isCostly(Node.If branch) {
        return weight(branch.bodies().get(heavierArm(branch))) >= STATEMENTS_OF_A_DIVISION;
    }

    /** Whether it falls the same way throughout the nest. */
    static boolean isOption(Node.If branch) {
        return branch.operands().stream()
                .allMatch(operand -> operand instanceof Operand.Index index
                        ? Extents.isInvariant(index.value())
                        : !(operand instanceof Scalar));
    }

    /** Whether its odds are unknown, or known only in part. */
    public static boolean isOpen(Node.If branch) {
        return !isOption(branch)
                && branch.origin().odds().least() < branch.origin().odds().most();
    }
}
