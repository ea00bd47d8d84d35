package dev.loopwright.pass.vplan.plan;

import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.ir.Comparison;
import dev.loopwright.ir.Flag;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.lower.Intrinsics;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;

/** Turns a plan into one vector loop, and knows the live lanes of the iteration that it is writing. */
public final class Emitter extends Code {
    private static final LoopHints DONE = LoopHints.NONE
            .with(LoopHints.ForLlvm.VECTORIZED)
            .with(LoopHints.ForLlvm.KEEP_ROLLED)
            .with(LoopHints.ForLlvm.KEEP_COMPACT);

    private final Plan plan;
    private final Prices prices;
    private final Tail tail;
    private final Map<Recipe, List<Operand>> values = new HashMap<>();
    private final Map<Cell, Scalar> cells = new HashMap<>();
    private Polynomial first = Polynomial.ZERO;
    private Operand full = i32(0);
    private Operand live = i32(0);
    private int regions;

    Emitter(Plan plan, Prices prices, Tail tail) {
        super(prices.factor(), prices.unit().scalable(), plan.loop().origin().placeOnly());
        this.plan = plan;
        this.prices = prices;
        this.tail = tail;
    }

    /**
     * The code for the iterations from {@code from} up to {@code to}, which must be whole vectors if there is no tail.
     *
     * @param mostLanes how many iterations may run side by side; a fixed factor is within that already
     */
    public static Node emit(
            Plan plan, Prices prices, Tail tail, Polynomial from, Polynomial to, OptionalInt mostLanes) {
        Emitter emitter = new Emitter(plan, prices, tail);
        List<Node> code = emitter.collect(() -> emitter.counted(from, to, mostLanes));
        return new Node.If(
                Condition.less(from, to), code, List.of(), plan.loop().origin().placeOnly());
    }

    private void counted(Polynomial from, Polynomial to, OptionalInt mostLanes) {
        Scalar at = new Scalar(plan.loop().counter().name(), Type.I64);
        Operand end = new Operand.Index(to, Type.I64);
        copy(at, new Operand.Index(from, Type.I64));
        repeat(at, again -> {
            begin(at, end, mostLanes);
            emit(plan.body());
            advance(at);
            copy(again, compare(Comparison.SLT, at, end));
        });
    }

    /** The vector loop, with what stands before and after it. The iteration sets the flag that it is given. */
    void repeat(Scalar at, Consumer<Scalar> iteration) {
        full = scalable()
                ? binary(Opcode.MUL, compute(Type.I32, Intrinsics.call("vscale", Type.I32)), i32(factor()))
                : i32(factor());
        first = numberIn(at);
        emit(plan.preheader());
        Scalar again = new Scalar("more", Type.I1);
        List<Node> body = collect(() -> iteration.accept(again));
        add(new Node.Repeat(body, again, DONE, origin().location(), origin()));
        plan.results().forEach(result -> result.emit(this));
    }

    void begin(Scalar at, Operand end, OptionalInt mostLanes) {
        live = tail == Tail.NONE ? full : liveOf(binary(Opcode.SUB, end, at), mostLanes);
    }

    /** Under an explicit length: leaves the lanes from this one on to a later iteration. */
    void shorten(Operand lanes) {
        copy((Scalar) live, lanes);
    }

    void advance(Scalar at) {
        at(plan.loop().origin());
        copy(at, compute(Type.I64, Operation.of(Opcode.ADD, Flag.NSW), at, resize(live, Type.I64)));
    }

    /** For code that needs a live lane, since an iteration that stops may end up with none. */
    void unlessEmpty(Runnable code) {
        if (tail == Tail.EVL && plan.stops()) {
            Operand any = compare(Comparison.NE, live, i32(0));
            add(new Node.If(new Condition.Truth(any, true), collect(code), List.of(), origin()));
        } else {
            code.run();
        }
    }

    /** How many live lanes the mask holds, as an i64. */
    Operand count(Operand mask) {
        if (scalable()) {
            return intrinsic(
                    Type.I64,
                    prices.unit().intrinsic(VectorUnit.Shortcut.COUNT).orElseThrow(),
                    List.of(mask.type(), Type.I64),
                    mask,
                    resize(live, Type.I64));
        }
        Operand bits = bitsOf(mask);
        return resize(intrinsic(bits.type(), "ctpop", List.of(bits.type()), bits), Type.I64);
    }

    private Operand liveOf(Operand left, OptionalInt mostLanes) {
        Operation least = Intrinsics.call("umin", Type.I64);
        Operand allowed = scalable() && mostLanes.isPresent()
                ? compute(Type.I64, least, left, Operand.of(Type.I64, mostLanes.getAsInt()))
                : left;
        return tail == Tail.EVL
                ? compute(
                        Type.I32,
                        Intrinsics.call("experimental.get.vector.length", Type.I64),
                        allowed,
                        i32(factor()),
                        TRUE)
                : resize(compute(Type.I64, least, allowed, resize(full, Type.I64)), Type.I32);
    }

    void emit(List<Recipe> recipes) {
        for (Recipe recipe : recipes) {
            at(recipe.origin());
            regions += recipe.bodies().size();
            recipe.action().emit(recipe, this);
            regions -= recipe.bodies().size();
        }
    }

    /** Whether the recipe at hand lies in an inner loop or under a condition, where the length covers its live lanes. */
    boolean isNestedUnderLength(Recipe recipe) {
        return regions > 0 && tail == Tail.EVL && recipe.frame() != Frame.REVERSED;
    }

    void define(Recipe recipe, Operand value) {
        defineFields(recipe, List.of(value));
    }

    void defineFields(Recipe recipe, List<Operand> fields) {
        values.put(recipe, fields);
    }

    Operand valueOf(Recipe recipe) {
        return fieldOf(recipe, 0);
    }

    Operand fieldOf(Recipe recipe, int field) {
        return Objects.requireNonNull(values.get(recipe)).get(field);
    }

    Scalar variable(Cell cell) {
        return cells.computeIfAbsent(cell, unused -> new Scalar(cell.name(), vector(cell.element())));
    }

    Prices prices() {
        return prices;
    }

    Tail tail() {
        return tail;
    }

    /** The number of all lanes, as an i32. */
    Operand full() {
        return full;
    }

    /** The number of live lanes, as an i32. */
    Operand live() {
        return live;
    }

    /** The value for the iteration that lane 0 stands for in the frame. */
    Polynomial inLaneZero(Polynomial value, Frame frame) {
        Operand span = frame == Frame.REVERSED ? full : live;
        Polynomial lanes = span instanceof Scalar counted
                ? Polynomial.of(new Symbol.Variable(counted, true))
                : Polynomial.of(factor());
        return value.substitute(
                plan.loop().counter(),
                frame == Frame.FORWARD ? first : first.plus(lanes).plus(-1));
    }

    /** The mask operand for the recipe: with the header mask in it if the loop has one, and empty for all lanes. */
    Optional<Operand> lanesOf(Recipe recipe) {
        Optional<Operand> own = recipe.mask().map(this::valueOf);
        if (tail != Tail.MASK) {
            return own;
        }
        Operand header = recipe.frame() == Frame.FORWARD
                ? compare(Comparison.ULT, steps(Type.I32), splat(live))
                : compare(Comparison.UGE, steps(Type.I32), splat(binary(Opcode.SUB, full, live)));
        // Not an "and": the recipe's own mask may be poison in lanes that are not live.
        return Optional.of(own.<Operand>map(mask -> select(header, mask, splat(Operand.of(Value.of(false)))))
                .orElse(header));
    }

    Operand maskOf(Recipe recipe) {
        return lanesOf(recipe).orElseGet(() -> splat(TRUE));
    }

    /** The length operand of a vector-predicated intrinsic. */
    Operand length() {
        return tail == Tail.EVL ? live : full;
    }
}
