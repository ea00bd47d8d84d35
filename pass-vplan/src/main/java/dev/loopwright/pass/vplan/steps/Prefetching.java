package dev.loopwright.pass.vplan.steps;

import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Rows;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.pass.vplan.plan.Frame;
import dev.loopwright.pass.vplan.plan.Memory;
import dev.loopwright.pass.vplan.plan.Plan;
import dev.loopwright.pass.vplan.plan.Prefetch;
import dev.loopwright.pass.vplan.plan.Recipe;
import dev.loopwright.pass.vplan.plan.Uniform;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Prefetches for inner loops that walk down columns, in steps too long for the hardware to follow. */
public record Prefetching(long followedStride) {
    private static final int STEPS_AHEAD = 8;

    public void add(Plan plan) {
        for (Recipe region : plan.all()) {
            if (region.action() instanceof Uniform uniform
                    && uniform.node() instanceof Node.Loop loop
                    && !Trees.hasLoop(loop.body())) {
                List<Recipe> body = region.bodies().get(0);
                // Neighbouring elements share their lines.
                Map<Polynomial, Prefetch> wanted = new LinkedHashMap<>();
                for (Recipe recipe : body) {
                    if (recipe.action() instanceof Uniform scalar && scalar.node() instanceof Node.Load load) {
                        want(load.access(), 0, loop, wanted);
                    } else if (recipe.action() instanceof Memory memory
                            && !memory.stores()
                            && memory.isConsecutiveIn(Frame.FORWARD)) {
                        want(memory.access(), memory.access().size(), loop, wanted);
                    }
                }
                wanted.values()
                        .forEach(prefetch -> body.add(0, new Recipe(prefetch, Type.VOID, List.of(), region.origin())));
            }
        }
    }

    private void want(Access access, int bytesPerLane, Node.Loop loop, Map<Polynomial, Prefetch> wanted) {
        access.offset()
                .stride(loop.counter())
                .filter(stride -> Math.abs(stride.asLong().orElse(Integer.MAX_VALUE)) > followedStride
                        && access.isAffine()
                        && !stride.mentions(Rows.PITCH))
                .ifPresent(stride -> wanted.put(
                        access.address().withoutConstant(),
                        new Prefetch(access.address().plus(stride.times(STEPS_AHEAD)), bytesPerLane)));
    }
}
