package dev.loopwright.pass.vplan.plan;

import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Operand;
import java.util.List;
import java.util.stream.IntStream;

/** For each lane, how many lanes below it are in the input, a mask. */
public record Rank() implements Action {
    @Override
    public Role role() {
        return Role.VALUE;
    }

    @Override
    public String describe(Notation notation) {
        return "rank in";
    }

    @Override
    public double cycles(Recipe recipe, Prices prices) {
        int steps = Integer.numberOfTrailingZeros(prices.lanes());
        return prices.unit().scalable()
                ? prices.of(Work.SIMPLE, recipe.bits())
                : steps * (prices.of(Work.SLIDE, recipe.bits()) + prices.of(Work.SIMPLE, recipe.bits()));
    }

    @Override
    public void emit(Recipe recipe, Emitter emitter) {
        Type.Vector type = emitter.vector(recipe.element());
        Operand mask = emitter.valueOf(recipe.input(0));
        if (emitter.scalable()) {
            String rank =
                    emitter.prices().unit().intrinsic(VectorUnit.Shortcut.RANK).orElseThrow();
            emitter.define(
                    recipe,
                    emitter.intrinsic(
                            type,
                            rank,
                            List.of(type, Type.I64),
                            Code.poison(type),
                            mask,
                            emitter.resize(emitter.live(), Type.I64)));
            return;
        }
        Operand sums = movedUp(emitter.resize(mask, type), 1, emitter);
        for (int distance = 1; distance < emitter.factor(); distance *= 2) {
            sums = emitter.binary(Opcode.ADD, sums, movedUp(sums, distance, emitter));
        }
        emitter.define(recipe, sums);
    }

    private static Operand movedUp(Operand lanes, int distance, Emitter emitter) {
        return emitter.shuffle(
                lanes,
                Operand.of(new Value.Literal(lanes.type(), "zeroinitializer")),
                IntStream.range(0, emitter.factor()).map(lane -> lane < distance ? emitter.factor() : lane - distance));
    }
}
