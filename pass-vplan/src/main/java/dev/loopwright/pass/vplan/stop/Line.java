package dev.loopwright.pass.vplan.stop;

import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.List;
import java.util.Optional;

/** One statement of an iteration that has no branches, and in which each scalar is assigned once. */
sealed interface Line {
    Optional<Scalar> target();

    /** The conditions that it depends on. */
    Logic.Test test();

    List<Operand> operands();

    /** @param test when it runs; always, if it is harmless */
    record Statement(Node node, Logic.Test test) implements Line {
        @Override
        public Optional<Scalar> target() {
            return node.assigned();
        }

        @Override
        public List<Operand> operands() {
            return node.operands();
        }
    }

    /** {@code result = test ? then : otherwise} */
    record Choice(Scalar result, Logic.Test test, Operand then, Operand otherwise, Origin origin) implements Line {
        @Override
        public Optional<Scalar> target() {
            return Optional.of(result);
        }

        @Override
        public List<Operand> operands() {
            return List.of(then, otherwise);
        }
    }
}
