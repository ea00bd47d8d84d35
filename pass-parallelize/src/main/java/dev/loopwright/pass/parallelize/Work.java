package dev.loopwright.pass.parallelize;

import dev.loopwright.analysis.cost.Dimension;
import dev.loopwright.analysis.cost.Price;
import dev.loopwright.analysis.cost.Scenario;
import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.transform.Schedule;
import java.util.ArrayList;
import java.util.List;

/** Reads from the price of some statements how their cycles grow with each size. */
final class Work {
    private static final long SIZE = 500;

    /** Of a loop whose bound comes from the data. */
    private static final long UNTESTABLE_SIZE = 8;

    /** A condition may well be rare. */
    private static final double RARE = 0.005;

    private Work() {}

    /** The test that they take at least so many modelled cycles. */
    static Assumption atLeast(double cycles, Schedule statements) {
        Price price = statements.analyses().costs().price(statements.body(), statements.place());
        Scenario usual = Scenario.LARGE.withSizes(SIZE).withDensity(RARE);
        List<Dimension> testable = new ArrayList<>();
        for (Dimension size : price.dimensions()) {
            if (Extents.isInvariant(size.extent())) {
                testable.add(size);
            } else {
                usual = usual.with(size, UNTESTABLE_SIZE);
            }
        }
        double work = price.in(usual).work();
        double each = work;
        Polynomial product = Polynomial.ONE;
        for (Dimension size : testable) {
            double growth = Math.log(price.in(usual.with(size, 4 * SIZE)).work() / work) / Math.log(4);
            for (long power = Math.round(growth); power > 0; power--) {
                product = product.times(size.extent());
                each /= SIZE;
            }
        }
        return new Assumption(Assumption.Kind.WORK, Condition.atLeast(product, Polynomial.of((long)
                Math.min(Math.ceil(cycles / each), 1L << 60))));
    }
}
