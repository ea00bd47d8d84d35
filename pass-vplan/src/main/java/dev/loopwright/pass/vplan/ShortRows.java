package dev.loopwright.pass.vplan;

import dev.loopwright.analysis.cost.CodeBudget;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.transform.Contest;
import dev.loopwright.transform.Schedule;
import dev.loopwright.transform.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Serves the sizes that a restructured nest leaves to its original loops on a fixed target. Rows that are too short for
 * a new order or a tile still fill a narrow vector.
 */
final class ShortRows {
    private static final int LANES = 4;

    /** A few sizes are worth only a little code. */
    private static final int MOST_STATEMENTS = 36;

    private final Settings settings;
    private final Place forLargeSizes;
    private final List<Assumption> tests = new ArrayList<>();

    private ShortRows(Settings settings, Place forLargeSizes) {
        this.settings = settings;
        this.forLargeSizes = forLargeSizes;
    }

    static Schedule vectorize(Schedule nest, Settings settings) {
        return nest.mapOutermost(
                node -> true,
                part -> part.body().get(0) instanceof Node.Version version
                                && version.testsOnlySizes()
                                && Trees.all(version.fast(), Node.Version.class).isEmpty()
                                && Trees.all(version.slow(), Node.VectorLoop.class)
                                        .isEmpty()
                        ? new ShortRows(settings, part.place().inside(version, 0)).extend(part, version)
                        : part);
    }

    /** The new test goes first, so that the smallest sizes still leave for the original loop ahead of all checks. */
    private Schedule extend(Schedule schedule, Node.Version version) {
        Schedule narrow = schedule.mapBodies(arm -> Trees.same(arm.body(), version.slow()) ? narrowArm(arm) : arm);
        return tests.isEmpty() ? schedule : Version.spareSmallest(narrow, tests);
    }

    /** The sizes that the narrow loops need must be below those of the other arm. */
    private Schedule narrowArm(Schedule arm) {
        Schedule narrow = arm.mapLoops(this::narrow);
        Contest.guard(narrow)
                .granted()
                .filter(guarded -> CodeBudget.sizeOf(guarded.body()) <= MOST_STATEMENTS)
                .filter(guarded -> Trees.same(guarded.body(), narrow.body()))
                .map(Schedule::tests)
                .filter(needed -> needed.stream()
                        .allMatch(test -> test.condition() instanceof Condition.Sign sign
                                && forLargeSizes.facts().proves(sign)))
                .ifPresent(tests::addAll);
        return narrow;
    }

    private Schedule narrow(Schedule schedule) {
        Node.Loop loop = schedule.loop();
        Optional<Candidate> plan = Trees.hasLoop(loop.body()) && suits(loop) ? inLanes(schedule) : Optional.empty();
        if (plan.isEmpty()) {
            return schedule.mapInnerLoops(this::narrow);
        }

        return schedule.rewritten(
                        new Remarks(loop).step(plan.get()),
                        List.of(VectorCode.withScalarRest(plan.get().plan().loop(), plan.get())),
                        List.of())
                .note(loop.location(), Remarks.shortRows(LANES));
    }

    private boolean suits(Node.Loop loop) {
        return Extents.isInvariant(loop.trips())
                && forLargeSizes.facts().provesAtLeast(loop.trips(), Polynomial.of(LANES + 1))
                && Trees.all(List.of(loop), Node.Loop.class).stream()
                        .map(Node.Loop::hints)
                        .noneMatch(hints -> hints.forbidsVectors() || hints.has(LoopHints.Pragma.VECTORIZE_FORCED))
                && Trees.all(loop.body(), Node.If.class).stream().noneMatch(ShortRows::masksStore)
                && Trees.all(loop.body(), Node.Memory.class).stream().allMatch(each -> isPlain(each.access(), loop));
    }

    private static boolean masksStore(Node.If branch) {
        return !Trees.all(List.of(branch), Node.Store.class).isEmpty();
    }

    private static boolean isPlain(Access access, Node.Loop loop) {
        return access.isAffine()
                && (access.isConsecutiveIn(loop) || !access.offset().mentions(loop.counter()));
    }

    private Optional<Candidate> inLanes(Schedule schedule) {
        Place place = schedule.place();
        double toBeat = schedule.analyses().costs().work(schedule.loop(), place) * Vplan.WORTH_REPLACING;
        Node.Loop rolled = schedule.loop()
                .withBodies(List.of(
                        Trees.mapEachLoop(schedule.loop().body(), loop -> loop.with(LoopHints.ForLlvm.KEEP_ROLLED))));
        return Legality.of(rolled, place, schedule.analyses())
                .granted()
                .filter(legality -> needsNoCheck(legality, place.nest()))
                .flatMap(legality -> new Planner(rolled, place, legality, schedule.analyses(), settings)
                        .at(LANES)
                        .granted())
                .filter(candidate -> candidate.cycles() < toBeat);
    }

    /** Small sizes are not worth a check that large ones could fail. */
    private static boolean needsNoCheck(Legality legality, Nest nest) {
        return legality.forLoop().isEmpty()
                && legality.mostLanes().orElse(LANES) >= LANES
                && Set.copyOf(Assumption.merge(nest.assumptions(), legality.forNest()))
                        .equals(Set.copyOf(nest.assumptions()));
    }
}
