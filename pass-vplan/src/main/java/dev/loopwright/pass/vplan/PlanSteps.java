package dev.loopwright.pass.vplan;

import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.pass.vplan.plan.Plan;
import dev.loopwright.pass.vplan.plan.PlanVerifier;
import dev.loopwright.pass.vplan.steps.FactorRange;
import dev.loopwright.pass.vplan.steps.Hoisting;
import dev.loopwright.pass.vplan.steps.Permutations;
import dev.loopwright.pass.vplan.steps.Prefetching;
import dev.loopwright.pass.vplan.steps.Reframing;
import dev.loopwright.pass.vplan.steps.Segments;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The plan-to-plan steps, in their order. */
final class PlanSteps {
    private PlanSteps() {}

    /** Verifies the plan after each step, and then tells {@code reached} the stage. */
    static Candidate.Permutes run(
            Plan plan, FactorRange range, VectorUnit unit, Settings settings, Consumer<String> reached) {
        BiConsumer<String, Runnable> step = (name, change) -> {
            change.run();
            PlanVerifier.verify(plan);
            reached.accept(name);
        };
        boolean byLength = unit.has(VectorUnit.Ability.EXPLICIT_LENGTH)
                && (settings.tail() == Settings.TailFolding.EVL || plan.stops());
        // Lanes that are mirrored within a length do not survive a shorter one.
        boolean mayMoveReverses = !(byLength && plan.stops());
        step.accept("initial plan", () -> {});
        long reverses = Candidate.Permutes.in(plan).reverses();
        if (byLength || !unit.has(VectorUnit.Ability.SEGMENT_ACCESS)) {
            step.accept("after forming segments", () -> Segments.form(plan, range));
        }
        if (settings.eliminate() && mayMoveReverses) {
            step.accept("after eliminating permutations", () -> Permutations.eliminate(plan));
        }
        if (settings.stride() && unit.has(VectorUnit.Ability.STRIDED_ACCESS)) {
            step.accept("after converting to strides", () -> Reframing.convertToStrides(plan, range));
        }
        if (byLength) {
            step.accept("after turning the header mask into a length", () -> Reframing.foldTailByLength(plan));
        }
        Candidate.Permutes made =
                new Candidate.Permutes(reverses, Candidate.Permutes.in(plan).splices());
        if (byLength && settings.eliminateAgain() && mayMoveReverses) {
            step.accept("after eliminating permutations again", () -> Permutations.eliminate(plan));
        }
        if (unit.tuning().followedStride() < Long.MAX_VALUE) {
            step.accept(
                    "after adding prefetches",
                    () -> new Prefetching(unit.tuning().followedStride()).add(plan));
        }
        step.accept("after hoisting", () -> Hoisting.run(plan));
        return made;
    }
}
