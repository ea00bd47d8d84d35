package dev.loopwright.transform.pieces;

import dev.loopwright.analysis.flow.DeadStatements;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.lower.Intrinsics;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** Turns a choice of the larger or smaller of two integers into the operation, which may be reduced in any order. */
public final class Extremes {
    private Extremes() {}

    public static List<Node> in(List<Node> body, Collection<Scalar> live) {
        List<Node> changed = new ArrayList<>(body);
        for (int at = 1; at < body.size(); at++) {
            if (body.get(at) instanceof Node.Compute select
                    && select.operation().is(Opcode.SELECT)
                    && body.get(at - 1) instanceof Node.Compute test
                    && test.operation() instanceof Operation.Compare compare
                    && test.target().equals(select.operands().get(0))
                    && select.target().type() instanceof Type.Int type
                    && Set.copyOf(test.operands())
                            .equals(Set.copyOf(select.operands().subList(1, 3)))
                    && compare.comparison().name().matches("[SU][LG].")) {
                String name = compare.comparison().toString();
                boolean least = (name.charAt(1) == 'l')
                        == test.operands().get(0).equals(select.operands().get(1));
                changed.set(
                        at,
                        new Node.Compute(
                                select.target(),
                                Intrinsics.call(name.charAt(0) + (least ? "min" : "max"), type),
                                test.operands(),
                                select.origin()));
            }
        }
        return DeadStatements.remove(changed, live);
    }
}
