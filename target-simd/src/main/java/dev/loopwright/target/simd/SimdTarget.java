package dev.loopwright.target.simd;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.analysis.target.Work;
import dev.loopwright.analysis.verdict.Reason;
import java.util.Optional;

/** An out-of-order core that starts two loads and two floating-point operations in a cycle. */
record SimdTarget(
        String name,
        Target.Caches caches,
        Optional<VectorUnit> vectors,
        Optional<Reason> vectorsWithheld,
        boolean hasExcessPrecision)
        implements Target {
    static final int CALL = 15;

    SimdTarget(String name, Target.Caches caches, Optional<VectorUnit> vectors, Optional<Reason> vectorsWithheld) {
        this(name, caches, vectors, vectorsWithheld, false);
    }

    static SimdTarget scalar(String name, Target.Caches caches) {
        return new SimdTarget(name, caches, Optional.empty(), Optional.empty());
    }

    @Override
    public double scalarCycles(Work work) {
        return switch (work) {
            case SIMPLE, MASK -> 0.25;
            case DIVIDE -> 3;
            case CALL -> CALL;
            default -> 0.4;
        };
    }

    @Override
    public int floatingLatency() {
        return 4;
    }

    @Override
    public double reorderWindow() {
        return 80;
    }
}
