package dev.loopwright.analysis.cost;

import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Statements without loops and branches. */
record Straight(double work, @Override List<Polynomial> streams, List<Touch> touches) implements Part {
    /** @param laneStride the bytes from one lane to the next */
    record Touch(int bytes, Formula laneStride) {}

    static Straight of(double work) {
        return new Straight(work, List.of(), List.of());
    }

    @Override
    public Usage in(Run run) {
        List<Reach> reaches = new ArrayList<>(touches.size());
        double near = 0;
        double far = 0;
        for (Touch touch : touches) {
            Reach reach = Reach.of(touch.bytes)
                    .repeated(Math.abs(touch.laneStride.at(run.values)), run.lanes, run.caches.line());
            reaches.add(reach);
            near += reach.nearBurden(run.caches.line());
            far += reach.farBurden(run.caches.line());
        }
        return new Usage(work, near, far, reaches);
    }

    @Override
    public Set<Symbol> steering() {
        return Set.of();
    }
}
