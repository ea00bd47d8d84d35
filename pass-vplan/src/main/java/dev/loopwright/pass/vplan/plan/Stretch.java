package dev.loopwright.pass.vplan.plan;

import dev.loopwright.ir.Comparison;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Predicate;

/** Writes the vector loop of a plan that {@linkplain Plan#stops stops}. It runs as far as it can, and then hands over to scalar code. */
public final class Stretch {
    /** Stands for the end of a loop that only an event ends. */
    public static final Polynomial NEVER = Polynomial.of(1L << 60);

    /**
     * @param at the next iteration, which the loop moves on
     * @param pause set to the iteration from which on the loop is worth another try
     */
    public record Position(Scalar at, Scalar pause) {}

    private final Plan plan;
    private final Emitter emitter;
    private final Scalar at;
    private final Scalar pause;
    private final Operand end;
    private final boolean bounded;

    private Stretch(Plan plan, Prices prices, Position position) {
        this.plan = plan;
        this.emitter = new Emitter(plan, prices, prices.unit().scalable() ? Tail.EVL : Tail.NONE);
        this.at = position.at;
        this.pause = position.pause;
        this.end = new Operand.Index(plan.loop().upper(), Type.I64);
        this.bounded = !plan.loop().upper().equals(NEVER);
    }

    public static Node emit(Plan plan, Prices prices, Position position, OptionalInt mostLanes) {
        Stretch stretch = new Stretch(plan, prices, position);
        List<Node> code = stretch.emitter.collect(
                prices.unit().scalable() ? () -> stretch.byLength(mostLanes) : stretch::inWholeVectors);
        return new Node.If(
                Condition.less(Code.numberIn(position.at), plan.loop().upper()),
                code,
                List.of(),
                plan.loop().origin().placeOnly());
    }

    private void byLength(OptionalInt mostLanes) {
        int halt = plan.body().stream().map(Recipe::action).toList().indexOf(new Halt());
        emitter.repeat(at, again -> {
            emitter.begin(at, end, mostLanes);
            emitter.emit(plan.body().subList(0, halt));
            Scalar tried = new Scalar("tried", Type.I32);
            emitter.copy(tried, emitter.live());
            emitter.emit(plan.body().subList(halt, plan.body().size()));
            emitter.advance(at);
            emitter.copy(again, emitter.compare(Comparison.EQ, emitter.live(), tried));
            if (count(action -> action instanceof PageLimit limit && limit.sinceLast()) > 0) {
                emitter.copy(
                        again, emitter.binary(Opcode.AND, again, emitter.compare(Comparison.NE, tried, Code.i32(0))));
            }
            endAtBound(again);
        });
        pauseFor(Code.i32(1));
    }

    private void inWholeVectors() {
        // A loop that only looks, and within pages, may look past its end.
        boolean overshoots = onlyLooks()
                && count(action -> action instanceof Memory || action instanceof Segment)
                        == count(action -> action instanceof PageLimit)
                && count(action -> action instanceof Divide || action instanceof IfAny) == 0;
        emitter.repeat(at, again -> {
            emitter.begin(at, end, OptionalInt.empty());
            emitter.copy(again, Code.FALSE);
            pauseFor(emitter.full());
            if (overshoots || !bounded) {
                from(0, again);
            } else {
                branch(emitter.compare(Comparison.SLE, pause, end), () -> from(0, again), () -> {});
            }
        });
        if (overshoots && bounded) {
            emitter.copy(at, emitter.intrinsic(Type.I64, "smin", List.of(Type.I64), at, end));
        }
    }

    /** The recipes from a position on. Those behind a gate run for all lanes or for none. */
    private void from(int position, Scalar again) {
        List<Recipe> left = plan.body().subList(position, plan.body().size());
        List<Recipe> open = left.stream()
                .takeWhile(recipe -> !(recipe.action() instanceof Gate))
                .toList();
        emitter.emit(open);
        if (open.size() == left.size()) {
            emitter.advance(at);
            emitter.copy(again, Code.TRUE);
            endAtBound(again);
            return;
        }
        Recipe recipe = left.get(open.size());
        Gate gate = (Gate) recipe.action();
        branch(
                gate.passesAll(recipe, emitter),
                () -> from(position + open.size() + 1, again),
                () -> leaveAt(gate, gate.passing(recipe, emitter)));
    }

    private void leaveAt(Gate gate, Operand lane) {
        if (gate instanceof Halt && onlyLooks()) {
            emitter.copy(at, emitter.binary(Opcode.ADD, at, emitter.resize(lane, Type.I64)));
            pauseFor(Code.i32(1));
        } else {
            pauseFor(gate instanceof Halt ? emitter.binary(Opcode.ADD, lane, Code.i32(1)) : lane);
        }
    }

    private boolean onlyLooks() {
        return plan.body().get(plan.body().size() - 1).action() instanceof Halt;
    }

    private long count(Predicate<Action> wanted) {
        return plan.all().stream().map(Recipe::action).filter(wanted).count();
    }

    private void branch(Operand condition, Runnable then, Runnable otherwise) {
        emitter.add(new Node.If(
                new Condition.Truth(condition, true),
                emitter.collect(then),
                emitter.collect(otherwise),
                emitter.origin()));
    }

    private void endAtBound(Scalar again) {
        if (bounded) {
            emitter.copy(again, emitter.binary(Opcode.AND, again, emitter.compare(Comparison.SLT, at, end)));
        }
    }

    private void pauseFor(Operand iterations) {
        emitter.copy(pause, emitter.binary(Opcode.ADD, at, emitter.resize(iterations, Type.I64)));
    }
}
