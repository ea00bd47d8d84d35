package dev.loopwright.pass.vplan.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.Attachments;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.pass.vplan.plan.Frame;
import dev.loopwright.pass.vplan.plan.Memory;
import dev.loopwright.pass.vplan.plan.Permute;
import dev.loopwright.pass.vplan.plan.Plan;
import dev.loopwright.pass.vplan.plan.PlanVerifier;
import dev.loopwright.pass.vplan.plan.Prices;
import dev.loopwright.pass.vplan.plan.Ramp;
import dev.loopwright.pass.vplan.plan.Recipe;
import dev.loopwright.pass.vplan.plan.Splat;
import dev.loopwright.pass.vplan.plan.Widen;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** Holds the steps against a model that gives every lane of every recipe a value. */
class PermutationsTest {
    private static final Origin NOWHERE = new Origin(new SourceLocation("none.c", 1, 1), Attachments.NONE);
    private static final Symbol.Counter COUNTER = new Symbol.Counter("i");
    private static final Symbol.Buffer MEMORY = new Symbol.Buffer("memory");
    private static final int LANES = 8;
    private static final long GARBAGE = 0x5eed;

    @Property(tries = 500, seed = "1")
    void everyChoiceOfStepsStoresTheSameValues(
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = LANES) int live,
            @ForAll @IntRange(min = 0, max = 31) int switches) {
        Plan plan = randomPlan(new Random(seed));
        Map<Long, Long> expected = stores(plan, live);
        List<Consumer<Plan>> steps = List.of(
                Permutations::eliminate,
                each -> Reframing.convertToStrides(each, new FactorRange(List.of(pricesWithStridesAt(0)))),
                Reframing::foldTailByLength,
                Permutations::eliminate,
                Hoisting::run);

        for (int step = 0; step < steps.size(); step++) {
            if ((switches >> step & 1) == 1) {
                steps.get(step).accept(plan);
                PlanVerifier.verify(plan);
                assertThat(stores(plan, live)).isEqualTo(expected);
            }
        }
    }

    @Test
    void reversesCancelAcrossLanewiseWork() {
        Plan plan = emptyPlan();
        Recipe sum = add(
                plan,
                new Recipe(
                        new Widen(Operation.of(Opcode.SUB)),
                        Type.I64,
                        List.of(load(plan, 100, -1), load(plan, 200, -1)),
                        NOWHERE));
        store(plan, sum, 300, -1);

        Permutations.eliminate(plan);

        assertThat(plan.all()).noneMatch(recipe -> recipe.action() instanceof Permute);
    }

    @Test
    void aRangeEndsWhereTheFactorsDisagreeOnAStride() {
        Plan plan = emptyPlan();
        store(plan, load(plan, 100, -1), 300, 1);
        FactorRange range = new FactorRange(List.of(
                pricesWithStridesAt(0), pricesWithStridesAt(0), pricesWithStridesAt(99), pricesWithStridesAt(0)));

        Reframing.convertToStrides(plan, range);

        assertThat(range.factors()).hasSize(2);
        assertThat(plan.all()).noneMatch(recipe -> recipe.action() instanceof Permute);
    }

    @Test
    void theVerifierRejectsAPermutationBeforeTheLoop() {
        Plan plan = emptyPlan();
        Recipe ramp = new Recipe(new Ramp(Polynomial.of(COUNTER), Polynomial.ONE), Type.I64, List.of(), NOWHERE);
        plan.preheader().addAll(List.of(ramp, ramp.permutedTo(Frame.REVERSED)));

        assertThatThrownBy(() -> PlanVerifier.verify(plan)).hasMessageContaining("before the loop");
    }

    private static Prices pricesWithStridesAt(double cycles) {
        VectorUnit unit = mock(VectorUnit.class);
        when(unit.cycles(any(), anyInt(), anyInt()))
                .thenAnswer(call -> call.getArgument(0) == Work.STRIDED_ACCESS ? cycles : 1.0);
        Target target = mock(Target.class);
        when(target.vectors()).thenReturn(Optional.of(unit));
        return new Prices(target, LANES);
    }

    private static Plan emptyPlan() {
        return new Plan(new Node.Loop(COUNTER, Polynomial.ZERO, Polynomial.of(99), List.of(), LoopHints.NONE, NOWHERE));
    }

    private static Plan randomPlan(Random random) {
        Plan plan = emptyPlan();
        List<Recipe> values = new ArrayList<>(List.of(
                add(plan, new Recipe(new Splat(Operand.of(Type.I64, 7)), Type.I64, List.of(), NOWHERE)),
                add(plan, new Recipe(new Ramp(Polynomial.of(COUNTER), Polynomial.ONE), Type.I64, List.of(), NOWHERE))));
        for (int place = 100; place < 1200; place += 100) {
            Recipe first = values.get(random.nextInt(values.size()));
            Recipe second = values.get(random.nextInt(values.size()));
            int direction = random.nextInt(3) == 0 ? 1 : -1;
            switch (random.nextInt(3)) {
                case 0 -> values.add(load(plan, place, direction));
                case 1 ->
                    values.add(add(
                            plan,
                            new Recipe(
                                    new Widen(Operation.of(Opcode.SUB)), Type.I64, List.of(first, second), NOWHERE)));
                default -> store(plan, first, place, direction);
            }
        }
        return plan;
    }

    private static Recipe load(Plan plan, int place, int direction) {
        Recipe load = add(plan, new Recipe(memory(place, direction, false), Type.I64, List.of(), NOWHERE));
        return direction > 0 ? load : add(plan, load.in(Frame.REVERSED).permutedTo(Frame.FORWARD));
    }

    private static void store(Plan plan, Recipe value, int place, int direction) {
        Frame frame = direction > 0 ? Frame.FORWARD : Frame.REVERSED;
        Recipe stored = direction > 0 ? value : add(plan, value.permutedTo(frame));
        add(plan, new Recipe(memory(place, direction, true), Type.VOID, List.of(stored), NOWHERE).in(frame));
    }

    private static Memory memory(int place, int direction, boolean stores) {
        Polynomial stride = Polynomial.of(8L * direction);
        return new Memory(
                new Access(MEMORY, Polynomial.of(COUNTER).times(stride).plus(8L * place), Type.I64, 8, 8),
                stores,
                Optional.of(stride),
                true);
    }

    private static Recipe add(Plan plan, Recipe recipe) {
        plan.body().add(recipe);
        return recipe;
    }

    /** What one vector iteration with so many live lanes writes, by address. */
    private static Map<Long, Long> stores(Plan plan, int live) {
        Map<Recipe, long[]> values = new HashMap<>();
        Map<Long, Long> stored = new HashMap<>();
        for (Recipe recipe :
                Stream.concat(plan.preheader().stream(), plan.body().stream()).toList()) {
            long[] lanes = new long[LANES];
            List<long[]> inputs = recipe.inputs().stream().map(values::get).toList();
            for (int lane = 0; lane < LANES; lane++) {
                int iteration = switch (recipe.frame()) {
                    case FORWARD -> lane;
                    case REVERSED -> LANES - 1 - lane;
                    case MIRRORED -> live - 1 - lane;
                };
                if (recipe.action() instanceof Memory memory) {
                    long address = memory.access()
                            .offset()
                            .substitute(COUNTER, Polynomial.of(iteration))
                            .asLong()
                            .orElseThrow();
                    boolean isLive = iteration >= 0 && iteration < live;
                    lanes[lane] = isLive ? address * address : GARBAGE;
                    if (isLive && memory.stores()) {
                        stored.put(address, inputs.get(0)[lane]);
                    }
                } else if (recipe.action() instanceof Permute permute) {
                    int source = sourceLane(permute.from().permutationTo(recipe.frame()), live)
                            .applyAsInt(lane);
                    lanes[lane] = source >= 0 && source < LANES ? inputs.get(0)[source] : GARBAGE;
                } else {
                    lanes[lane] = recipe.action() instanceof Widen
                            ? inputs.get(0)[lane] - inputs.get(1)[lane]
                            : recipe.constant().orElse(iteration);
                }
            }
            values.put(recipe, lanes);
        }
        return stored;
    }

    /** The permutations as LLVM defines them. */
    private static IntUnaryOperator sourceLane(String permutation, int live) {
        return switch (permutation) {
            case "reverse" -> lane -> LANES - 1 - lane;
            case "vp.reverse" -> lane -> live - 1 - lane;
            case "splice.left" -> lane -> lane - (LANES - live);
            default -> lane -> lane + (LANES - live);
        };
    }
}
