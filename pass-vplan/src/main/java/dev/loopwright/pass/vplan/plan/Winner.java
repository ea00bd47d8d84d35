package dev.loopwright.pass.vplan.plan;

import dev.loopwright.ir.Comparison;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.lower.Intrinsics;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Scalars that are replaced together under a condition. Each lane keeps its own candidates, and one lane wins: among
 * those with the best key, if there is a key, the one that was replaced first or last.
 *
 * @param when for each lane the number of the iteration that last replaced them; negative if none did
 */
public record Winner(Cell when, Map<Scalar, Cell> candidates, Optional<Key> key) implements Result {
    /** A running minimum or maximum, which a new value replaces if {@code new beats old}. */
    public record Key(Cell cell, Comparison beats) {
        /** The reduction that finds the best key, if the comparison is an order that no NaN passes. */
        public static Optional<String> reductionFor(Comparison beats) {
            return Optional.ofNullable(
                    switch (beats) {
                        case SGT, SGE -> "smax";
                        case SLT, SLE -> "smin";
                        case UGT, UGE -> "umax";
                        case ULT, ULE -> "umin";
                        case F_OGT, F_OGE -> "fmax";
                        case F_OLT, F_OLE -> "fmin";
                        default -> null;
                    });
        }

        boolean keepsFirst() {
            return beats.name().endsWith("T");
        }
    }

    @Override
    public List<Cell> cells() {
        return Stream.concat(Stream.of(when), candidates.values().stream()).toList();
    }

    @Override
    public String describe(Notation notation) {
        return candidates.keySet().stream().map(notation::of).collect(Collectors.joining(", "))
                + " = those of the winning lane";
    }

    @Override
    public void emit(Emitter emitter) {
        Type.Int counted = (Type.Int) when.element();
        Operand times = emitter.variable(when);
        Operand never = Operand.of(counted, -1);
        if (key.isPresent()) {
            Scalar keys = emitter.variable(key.get().cell);
            Operand best = reduce(Key.reductionFor(key.get().beats).orElseThrow(), keys, emitter);
            Operand tied = emitter.compare(
                    key.get().beats.isFloating() ? Comparison.F_OEQ : Comparison.EQ, keys, emitter.splat(best));
            times = emitter.select(tied, times, emitter.splat(never));
        }
        Operand time = reduce(key.filter(Key::keepsFirst).isPresent() ? "umin" : "smax", times, emitter);
        Operand isWinner = emitter.compare(Comparison.EQ, times, emitter.splat(time));
        Operand lane = reduce(
                "umax",
                emitter.select(isWinner, emitter.steps(counted), emitter.splat(Operand.of(counted, 0))),
                emitter);
        Operand replaced = emitter.compare(Comparison.NE, time, never);
        candidates.forEach((target, cell) -> {
            Operand winning =
                    emitter.compute(target.type(), Operation.of(Opcode.EXTRACTELEMENT), emitter.variable(cell), lane);
            emitter.copy(target, emitter.select(replaced, winning, target));
        });
    }

    /** Its reductions wait for each other, and a fixed vector's loop for the rest has them again. */
    @Override
    public double cycles(Prices prices) {
        return (prices.unit().scalable() ? 1 : 4) * Result.super.cycles(prices);
    }

    private static Operand reduce(String name, Operand lanes, Emitter emitter) {
        return emitter.compute(lanes.type().scalar(), Intrinsics.call("vector.reduce." + name, lanes.type()), lanes);
    }
}
