package dev.loopwright.target.riscv;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.analysis.target.Work;
import dev.loopwright.analysis.verdict.Reason;
import java.util.Optional;

/** An in-order RISC-V core that starts up to two scalar instructions in a cycle. */
record RiscvTarget(Core core, Optional<VectorUnit> vectors, Optional<Reason> vectorsWithheld) implements Target {
    static final int CALL = 60;

    @Override
    public String name() {
        return core.title();
    }

    @Override
    public Caches caches() {
        return new Caches(64, 32 << 10, 512 << 10);
    }

    @Override
    public double scalarCycles(Work work) {
        return switch (work) {
            case SIMPLE, MASK -> 1;
            case DIVIDE -> 15;
            case CALL -> CALL;
            // These cores issue in order, so in a short loop the next instruction waits for the result.
            case FLOATING -> core.floatingLatency();
            default -> 3;
        };
    }

    @Override
    public int floatingLatency() {
        return core.floatingLatency();
    }
}
