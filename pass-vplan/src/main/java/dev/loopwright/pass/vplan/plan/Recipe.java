package dev.loopwright.pass.vplan.plan;

import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.symbolic.Operand;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** One operation of a plan, and the vector that it yields. Plans are rewritten in place. */
public final class Recipe {
    private final Action action;
    private final Type element;
    private final List<Recipe> inputs;
    private final List<List<Recipe>> bodies = new ArrayList<>();
    private final Origin origin;
    private Optional<Recipe> mask = Optional.empty();
    private Frame frame = Frame.FORWARD;

    public Recipe(Action action, Type element, List<Recipe> inputs, Origin origin) {
        this.action = action;
        this.element = element;
        this.inputs = new ArrayList<>(inputs);
        this.origin = origin;
    }

    public Recipe under(Optional<Recipe> newMask) {
        mask = newMask;
        return this;
    }

    public Recipe in(Frame newFrame) {
        frame = newFrame;
        return this;
    }

    /** A new recipe that yields this one's value in another frame. */
    public Recipe permutedTo(Frame other) {
        return permuted(frame, other);
    }

    public Recipe permuted(Frame from, Frame to) {
        return new Recipe(new Permute(from), element, List.of(this), origin).in(to);
    }

    public Action action() {
        return action;
    }

    /** {@link Type#VOID} if the recipe yields nothing. */
    public Type element() {
        return element;
    }

    public Recipe input(int index) {
        return inputs.get(index);
    }

    public void setInput(int index, Recipe input) {
        inputs.set(index, input);
    }

    public List<Recipe> inputs() {
        return Collections.unmodifiableList(inputs);
    }

    /** The lanes that run it, apart from the header mask. */
    public Optional<Recipe> mask() {
        return mask;
    }

    public List<Recipe> operands() {
        return Stream.concat(inputs.stream(), mask.stream()).toList();
    }

    public void replaceOperands(UnaryOperator<Recipe> replacement) {
        inputs.replaceAll(replacement);
        mask = mask.map(replacement);
    }

    public List<List<Recipe>> bodies() {
        return bodies;
    }

    public Frame frame() {
        return frame;
    }

    public Origin origin() {
        return origin;
    }

    public boolean is(Opcode opcode) {
        return action instanceof Widen widen && widen.operation().is(opcode);
    }

    /** The value in all lanes, if it is an integer constant. */
    public OptionalLong constant() {
        return action instanceof Splat splat
                        && splat.value() instanceof Operand.Invariant invariant
                        && invariant.value() instanceof Value.Int number
                ? OptionalLong.of(number.value())
                : OptionalLong.empty();
    }

    /** The width of the widest element that it handles; a mask counts as a byte. */
    public int bits() {
        return Stream.concat(Stream.of(this), inputs.stream().filter(input -> !(input.action instanceof Splat)))
                .mapToInt(each -> each.element.bits())
                .reduce(Byte.SIZE, Math::max);
    }
}
