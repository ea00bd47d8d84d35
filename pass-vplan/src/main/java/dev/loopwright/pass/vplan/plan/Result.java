package dev.loopwright.pass.vplan.plan;

import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.symbolic.Notation;
import java.util.List;

/** Turns cells into scalars after the loop. */
public interface Result {
    List<Cell> cells();

    String describe(Notation notation);

    void emit(Emitter emitter);

    default double cycles(Prices prices) {
        return cells().stream()
                .mapToDouble(cell -> prices.of(Work.REDUCTION, cell.element().bits()))
                .sum();
    }
}
