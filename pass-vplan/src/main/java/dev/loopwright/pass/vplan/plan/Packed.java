package dev.loopwright.pass.vplan.plan;

import dev.loopwright.analysis.cost.LaneRules;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.ir.Comparison;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.lower.Intrinsics;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.PseudoC;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;
import java.util.Optional;

/**
 * A store of the masked lanes of the recipe's input side by side, or a load that spreads neighbours out to those lanes.
 *
 * @param next the address of the first of them
 * @param withLast whether the last live lane is stored too, as it is where each iteration stores and only some advance
 * @param start for a store that {@linkplain LaneRules#packsBackwards reaches back}: where the first of the vector loop went
 */
public record Packed(Access access, boolean stores, Polynomial next, boolean withLast, Optional<Scalar> start)
        implements Action {
    @Override
    public Role role() {
        return stores ? Role.EFFECT : Role.VALUE;
    }

    @Override
    public boolean isOrdered() {
        return true;
    }

    @Override
    public boolean needsLiveLanes() {
        return true;
    }

    @Override
    public boolean suits(Prices prices) {
        return LaneRules.packs(access, stores, prices.lanes(), prices.unit());
    }

    @Override
    public String describe(Notation notation) {
        return (stores ? "pack into " : "unpack from ") + PseudoC.print(access, notation);
    }

    @Override
    public double cycles(Recipe recipe, Prices prices) {
        return LaneRules.packing(access, stores, prices.lanes(), prices.unit())
                + 2 * prices.unit().tuning().resultWait();
    }

    @Override
    public void emit(Recipe recipe, Emitter emitter) {
        Operand moving = emitter.maskOf(recipe);
        Operand mask = withLast
                ? emitter.binary(
                        Opcode.OR,
                        moving,
                        lanes(Comparison.EQ, emitter.binary(Opcode.SUB, emitter.live(), Code.i32(1)), emitter))
                : moving;
        Operand count = emitter.resize(emitter.count(mask), Type.I32);
        if (!stores) {
            emitter.define(recipe, load(mask, count, emitter));
        } else if (start.isPresent()) {
            storeBackwards(widened(emitter.valueOf(recipe.input(0)), emitter), moving, emitter);
        } else {
            String compress = emitter.prices()
                    .unit()
                    .intrinsic(VectorUnit.Shortcut.COMPRESS)
                    .orElseThrow();
            Operand wide = widened(emitter.valueOf(recipe.input(0)), emitter);
            Type type = wide.type();
            Operand packed = emitter.scalable()
                    ? emitter.intrinsic(
                            type,
                            compress,
                            List.of(type, Type.I64),
                            Code.poison(type),
                            wide,
                            mask,
                            emitter.resize(emitter.live(), Type.I64))
                    : emitter.intrinsic(type, compress, List.of(type), wide, mask, wide);
            move(
                    next,
                    Optional.of(narrowed(packed, emitter)),
                    emitter.tail() == Tail.EVL ? Optional.empty() : Optional.of(lanes(Comparison.ULT, count, emitter)),
                    count,
                    emitter);
        }
    }

    private Operand load(Operand mask, Operand count, Emitter emitter) {
        Type type = emitter.vector(access.type());
        if (emitter.prices().unit().intrinsic(VectorUnit.Shortcut.COMPRESS).isPresent()) {
            return emitter.effect(
                    type,
                    Intrinsics.call("masked.expandload", type),
                    List.of(new Operand.Index(next, Type.PTR), mask, Code.poison(type)));
        }
        Operand neighbours =
                move(next, Optional.empty(), Optional.of(lanes(Comparison.ULT, count, emitter)), count, emitter);
        return narrowed(new Picks(emitter).spread(widened(neighbours, emitter), mask), emitter);
    }

    /** Keeps the latest elements in a register, and stores all of it so that it ends at the last new one. */
    private void storeBackwards(Operand wide, Operand mask, Emitter emitter) {
        Operand count = emitter.resize(emitter.count(mask), Type.I32);
        Picks picks = new Picks(emitter);
        Scalar latest = new Scalar("latest", wide.type());
        Operand older = picks.lower(emitter.compute(latest.type(), Operation.of(Opcode.FREEZE), latest), count);
        emitter.copy(
                latest,
                emitter.select(
                        lanes(Comparison.ULT, emitter.binary(Opcode.SUB, emitter.full(), count), emitter),
                        older,
                        picks.gather(wide, mask)));
        Scalar added = new Scalar("added", Type.I32);
        emitter.copy(added, count);
        Polynomial first =
                next.plus(Code.numberIn(added).plus(-emitter.factor()).times(access.size()));
        Polynomial ahead = first.minus(Code.numberIn(start.orElseThrow()));
        Optional<Operand> value = Optional.of(narrowed(latest, emitter));
        List<Node> part = emitter.collect(() -> move(
                first,
                value,
                Optional.of(lanes(
                        Comparison.UGE, new Operand.Index(ahead.negated().floorDiv(access.size()), Type.I32), emitter)),
                count,
                emitter));
        emitter.add(new Node.If(
                Condition.atLeast(ahead, Polynomial.ZERO),
                emitter.collect(() -> move(first, value, Optional.empty(), count, emitter)),
                List.of(new Node.If(
                        Condition.less(Polynomial.ZERO, Code.numberIn(added)), part, List.of(), emitter.origin())),
                emitter.origin()));
        if (withLast) {
            // It is the last new element, or else belongs right behind that.
            Operand lane = Code.i32(emitter.factor() - 1L);
            Operand last =
                    emitter.compute(access.type(), Operation.of(Opcode.EXTRACTELEMENT), narrowed(wide, emitter), lane);
            Polynomial moves = Polynomial.of(new Symbol.Variable(
                    emitter.compute(Type.I1, Operation.of(Opcode.EXTRACTELEMENT), mask, lane), true));
            emitter.effect(
                    Type.VOID,
                    new Operation.Store(access.align()),
                    List.of(
                            last,
                            new Operand.Index(
                                    next.plus(Code.numberIn(added).minus(moves).times(access.size())), Type.PTR)));
        }
    }

    private Operand move(
            Polynomial address, Optional<Operand> stored, Optional<Operand> mask, Operand count, Emitter emitter) {
        return new Transfer(emitter, access, stored).consecutive(address, emitter.vector(access.type()), mask, count);
    }

    private static Operand lanes(Comparison comparison, Operand number, Emitter emitter) {
        return emitter.compare(comparison, emitter.steps(Type.I32), emitter.splat(number));
    }

    /** As integers, which fill one register if the vector is a fixed one. The lanes that are left out may be poison. */
    private Operand widened(Operand lanes, Emitter emitter) {
        Operand bits = emitter.cast(
                Opcode.BITCAST, lanes, emitter.vector(new Type.Int(access.type().bits())));
        return emitter.scalable()
                ? bits
                : emitter.resize(
                        emitter.compute(bits.type(), Operation.of(Opcode.FREEZE), bits),
                        emitter.vector(new Type.Int(emitter.prices().unit().registerBits() / emitter.factor())));
    }

    private Operand narrowed(Operand lanes, Emitter emitter) {
        return emitter.cast(
                Opcode.BITCAST,
                emitter.resize(lanes, emitter.vector(new Type.Int(access.type().bits()))),
                emitter.vector(access.type()));
    }
}
