package dev.loopwright.analysis.cost;

import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import java.util.List;

/** The new code that one function may get. Clang has to compile it, and takes longer than in proportion. */
public final class CodeBudget {
    public static final Message SPENT = Message.named("CodeBudget")
            .text("the nests before this one have used up the new code that one function may get");

    /** In statements. A tiled product takes about a tenth of it. */
    private static final int FOR_A_FUNCTION = 2000;

    /** A vector loop stands two or three times: whole, narrow and for the rest. LLVM unrolls a plain one on top of that. */
    private static final int COPIES_IN_LANES = 3;

    private static final int FOR_AN_INNER_LOOP = 15;

    private int spent;

    /** The statements that LLVM will get to see, or make of them. */
    public static int sizeOf(List<Node> nodes) {
        return nodes.stream().mapToInt(CodeBudget::sizeOf).sum();
    }

    private static int sizeOf(Node node) {
        if (node instanceof Node.VectorLoop vector) {
            return COPIES_IN_LANES * Trees.all(List.of(vector.effects())).size();
        } else if (node instanceof Node.Loop loop && loop.hints().lanes().isPresent()) {
            return COPIES_IN_LANES * Trees.all(List.of(loop)).size();
        }
        boolean inner = node instanceof Node.Loop loop && !Trees.hasLoop(loop.body());
        return (inner ? FOR_AN_INNER_LOOP : 1)
                + node.bodies().stream().mapToInt(CodeBudget::sizeOf).sum();
    }

    /** No rewrite but the first takes more than half of what is left, so small ones still fit after large ones. */
    public boolean admits(List<Node> nodes) {
        return spent == 0 || 2 * sizeOf(nodes) <= FOR_A_FUNCTION - spent;
    }

    public void spend(List<Node> nodes) {
        spent += sizeOf(nodes);
    }
}
