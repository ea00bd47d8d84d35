package dev.loopwright.pass.vplan.plan;

import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.PseudoC;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import java.util.Optional;

/**
 * A load, or a store of the recipe's first input.
 *
 * @param stride the bytes from one iteration's address to the next; if empty, the last input holds the addresses
 * @param alone whether no other access of the loop can touch the same bytes, unless both only read them
 */
public record Memory(Access access, boolean stores, Optional<Polynomial> stride, boolean alone) implements Action {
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

    /** Whether the lanes lie side by side in memory, in ascending order, when they are in that frame. */
    public boolean isConsecutiveIn(Frame frame) {
        return stride.filter(bytes -> bytes.is(frame == Frame.FORWARD ? access.size() : -access.size()))
                .isPresent();
    }

    @Override
    public String describe(Notation notation) {
        return (stride.isEmpty() ? (stores ? "scatter " : "gather ") : stores ? "store " : "load ")
                + PseudoC.print(access, notation);
    }

    @Override
    public double cycles(Recipe recipe, Prices prices) {
        Work work = stride.isEmpty()
                ? Work.INDEXED_ACCESS
                : isConsecutiveIn(recipe.frame()) ? Work.ACCESS : Work.STRIDED_ACCESS;
        boolean fallsApart = recipe.mask().isPresent() && !prices.unit().masks(access.type());
        return prices.target().scalarCycles(Work.SIMPLE)
                + (fallsApart ? 3.0 * prices.lanes() : prices.of(work, access.size() * Byte.SIZE));
    }

    @Override
    public void emit(Recipe recipe, Emitter emitter) {
        Transfer transfer = new Transfer(
                emitter, access, stores ? Optional.of(emitter.valueOf(recipe.input(0))) : Optional.empty());
        Optional<Operand> mask = emitter.lanesOf(recipe);
        Polynomial start = emitter.inLaneZero(access.address(), recipe.frame());
        Operand value;
        if (stride.isEmpty()) {
            value = transfer.indexed(
                    emitter.valueOf(recipe.input(recipe.inputs().size() - 1)), mask);
        } else if (isConsecutiveIn(recipe.frame())) {
            value = transfer.consecutive(start, emitter.vector(access.type()), mask, emitter.live());
        } else {
            value = transfer.strided(
                    start,
                    recipe.frame() == Frame.FORWARD
                            ? stride.get()
                            : stride.get().negated(),
                    mask);
        }
        emitter.define(recipe, value);
    }
}
