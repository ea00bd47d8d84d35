package dev.loopwright.pass.vplan.plan;

import dev.loopwright.analysis.flow.Reduction;
import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.Comparison;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Combines the lanes with a scalar, one after the other, and for each lane in the order of the steps.
 *
 * @param steps each has the sum as its first operand, or as the last of a multiply-add; the recipe's inputs are the others
 */
public record OrderedSum(Scalar sum, List<Operation> steps) implements Action {
    /** For each of a step's other operands, a value with which it leaves the sum as it is. */
    public static List<Operand> neutral(Operation step, Type type) {
        Operand zero = Total.identity(Reduction.Kind.FADD, type);
        Operand one = Total.identity(Reduction.Kind.FMUL, type);
        return step instanceof Operation.Call ? List.of(zero, one) : List.of(step.is(Opcode.FMUL) ? one : zero);
    }

    @Override
    public Role role() {
        return Role.EFFECT;
    }

    @Override
    public boolean needsLiveLanes() {
        return true;
    }

    @Override
    public String describe(Notation notation) {
        return "add in order to " + notation.of(sum);
    }

    @Override
    public double cycles(Recipe recipe, Prices prices) {
        if (!prices.unit().scalable() || steps.size() == 1) {
            return steps.size() * prices.of(Work.ORDERED_SUM, recipe.bits());
        }
        // The interleaved terms take a whole group of registers.
        return Integer.highestOneBit(2 * steps.size() - 1)
                * (prices.of(Work.ORDERED_SUM, recipe.bits()) + prices.of(Work.SEGMENT_ACCESS, recipe.bits()));
    }

    @Override
    public boolean suits(Prices prices) {
        return !prices.unit().scalable()
                || steps.size() * prices.registers(sum.type()) <= prices.unit().largestGroup();
    }

    @Override
    public void emit(Recipe recipe, Emitter emitter) {
        // LLVM 22 may copy the result of a reduction with that reduction's length, and so loses it if that is 0.
        emitter.unlessEmpty(() -> add(recipe, emitter));
    }

    private void add(Recipe recipe, Emitter emitter) {
        List<Operand> terms = recipe.inputs().stream().map(emitter::valueOf).toList();
        if (emitter.scalable() && steps.size() == 1) {
            emitter.copy(sum, reduce(terms.get(0), emitter.maskOf(recipe), emitter.length(), emitter));
            return;
        }
        Operand total = emitter.scalable()
                ? interleaved(terms, emitter)
                : laneByLane(
                        emitter.lanesOf(recipe)
                                .map(live -> padded(terms, live, emitter))
                                .orElse(terms),
                        emitter);
        // A neutral term would change the payload of a NaN that the original leaves alone.
        boolean mayAddNothing = recipe.inputs().stream().anyMatch(input -> input.is(Opcode.SELECT));
        emitter.copy(
                sum, mayAddNothing ? emitter.select(emitter.compare(Comparison.F_UNO, sum, sum), sum, total) : total);
    }

    private Operand reduce(Operand terms, Operand mask, Operand length, Emitter emitter) {
        return emitter.intrinsic(sum.type(), "vp.reduce.fadd", List.of(terms.type()), sum, terms, mask, length);
    }

    private Operand interleaved(List<Operand> terms, Emitter emitter) {
        Type.Vector wide = new Type.Vector(emitter.factor() * terms.size(), true, sum.type());
        return reduce(
                emitter.intrinsic(
                        wide, "vector.interleave" + terms.size(), List.of(wide), terms.toArray(Operand[]::new)),
                Operand.of(new Value.Literal(wide.of(Type.I1), "splat (i1 true)")),
                emitter.binary(Opcode.MUL, emitter.live(), Code.i32(terms.size())),
                emitter);
    }

    private List<Operand> padded(List<Operand> terms, Operand live, Emitter emitter) {
        List<Operand> neutral = steps.stream()
                .flatMap(step -> neutral(step, sum.type()).stream())
                .toList();
        return IntStream.range(0, terms.size())
                .<Operand>mapToObj(i -> emitter.select(live, terms.get(i), emitter.splat(neutral.get(i))))
                .toList();
    }

    private Operand laneByLane(List<Operand> terms, Emitter emitter) {
        Operand total = sum;
        for (int lane = 0; lane < emitter.factor(); lane++) {
            Operand position = Code.i32(lane);
            Iterator<Scalar> each = terms.stream()
                    .map(term -> emitter.compute(sum.type(), Operation.of(Opcode.EXTRACTELEMENT), term, position))
                    .toList()
                    .iterator();
            for (Operation step : steps) {
                total = step instanceof Operation.Call
                        ? emitter.compute(sum.type(), step, each.next(), each.next(), total)
                        : emitter.compute(sum.type(), step, total, each.next());
            }
        }
        return total;
    }
}
