package dev.loopwright.pass.vplan.plan;

import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.lower.Intrinsics;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Operand;
import java.util.stream.IntStream;

/** A reverse or a splice: moves the live lanes from a frame to the recipe's own. */
public record Permute(Frame from) implements Action {
    private static final int TAIL_AND_MASK_AGNOSTIC = 3;

    @Override
    public Role role() {
        return Role.VALUE;
    }

    public boolean isSplice(Recipe recipe) {
        return from != Frame.FORWARD && recipe.frame() != Frame.FORWARD;
    }

    @Override
    public String describe(Notation notation) {
        return "permute";
    }

    @Override
    public double cycles(Recipe recipe, Prices prices) {
        // A mask is widened to bytes first, and compared afterwards.
        double widening = recipe.element().equals(Type.I1) ? 3 * prices.of(Work.SIMPLE, Byte.SIZE) : 0;
        return widening + (isSplice(recipe) ? prices.of(Work.SLIDE, recipe.bits()) : prices.mirror(recipe.bits()));
    }

    @Override
    public void emit(Recipe recipe, Emitter emitter) {
        Operand value = emitter.valueOf(recipe.input(0));
        if (emitter.tail() != Tail.EVL) {
            emitter.define(recipe, reverse(value, emitter));
            return;
        }
        // Under an explicit length every permutation passes through the mirrored frame.
        Operand mirrored = switch (from) {
            case FORWARD -> mirror(value, emitter);
            case REVERSED -> slide(value, false, emitter);
            case MIRRORED -> value;
        };
        emitter.define(
                recipe,
                switch (recipe.frame()) {
                    case FORWARD -> mirror(mirrored, emitter);
                    case REVERSED -> slide(mirrored, true, emitter);
                    case MIRRORED -> mirrored;
                });
    }

    private static Operand reverse(Operand value, Emitter emitter) {
        int last = emitter.factor() - 1;
        return emitter.scalable()
                ? emitter.compute(value.type(), Intrinsics.call("vector.reverse", value.type()), value)
                : emitter.shuffle(value, value, IntStream.rangeClosed(0, last).map(lane -> last - lane));
    }

    private static Operand mirror(Operand value, Emitter emitter) {
        return canSlide(value, emitter)
                        && emitter.prices().mirrorsBySliding(value.type().bits())
                ? slide(reverse(value, emitter), false, emitter)
                : reverseLive(value, emitter);
    }

    private static Operand reverseLive(Operand value, Emitter emitter) {
        return emitter.compute(
                value.type(),
                Intrinsics.call("experimental.vp.reverse", value.type()),
                value,
                emitter.splat(Code.TRUE),
                emitter.live());
    }

    private static boolean canSlide(Operand value, Emitter emitter) {
        Type element = value.type().scalar();
        return emitter.prices().unit().slideIntrinsic(true).isPresent()
                && !element.equals(Type.I1)
                && !element.equals(Type.PTR);
    }

    private static Operand slide(Operand value, boolean up, Emitter emitter) {
        if (!canSlide(value, emitter)) {
            return up ? reverse(reverseLive(value, emitter), emitter) : reverseLive(reverse(value, emitter), emitter);
        }
        Operation slide =
                Intrinsics.call(emitter.prices().unit().slideIntrinsic(up).orElseThrow(), value.type(), Type.I64);
        Operand gap = emitter.resize(emitter.binary(Opcode.SUB, emitter.full(), emitter.live()), Type.I64);
        Operand length = emitter.resize(up ? emitter.full() : emitter.live(), Type.I64);
        return emitter.compute(
                value.type(),
                slide,
                Code.poison(value.type()),
                value,
                gap,
                length,
                Operand.of(Type.I64, TAIL_AND_MASK_AGNOSTIC));
    }
}
