package dev.loopwright.analysis.dependence;

import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import java.util.List;

/** Two ranges of positions, in bytes or in rows. They meet if they have a position in common. */
record Meeting(Polynomial first, long firstSize, Polynomial second, long secondSize) {
    Polynomial difference() {
        return first.minus(second);
    }

    List<Condition.Sign> conditions() {
        return firstSize == 1 && secondSize == 1
                ? List.of(Condition.equal(first, second))
                : List.of(
                        Condition.less(first, second.plus(secondSize)), Condition.less(second, first.plus(firstSize)));
    }
}
