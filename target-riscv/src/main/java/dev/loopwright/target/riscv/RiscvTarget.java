package dev.loopwright.target.riscv;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.analysis.target.Work;
import java.util.Optional;

/** An in-order RISC-V core that starts up to two scalar instructions in a cycle. */
record RiscvTarget(Core core, Optional<VectorUnit> vectors) implements Target {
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
            case SIMPLE, MASK -> 0.5;
            case DIVIDE -> 15;
            default -> 1;
        };
    }

    @Override
    public int floatingLatency() {
        return core.floatingLatency();
    }
}
