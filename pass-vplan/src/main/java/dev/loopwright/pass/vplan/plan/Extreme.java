package dev.loopwright.pass.vplan.plan;

import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.List;

/**
 * The least or the greatest of the lanes, which all started as the scalar.
 *
 * @param reduction {@code fmin} or {@code fmax}
 */
public record Extreme(String reduction, Cell cell, Scalar target) implements Result {
    @Override
    public List<Cell> cells() {
        return List.of(cell);
    }

    @Override
    public String describe(Notation notation) {
        return notation.of(target) + " = " + reduction + " of the lanes of " + cell.name();
    }

    @Override
    public void emit(Emitter emitter) {
        Scalar lanes = emitter.variable(cell);
        emitter.copy(
                target, emitter.intrinsic(target.type(), "vector.reduce." + reduction, List.of(lanes.type()), lanes));
    }
}
