package dev.loopwright.ir.lower;

import dev.loopwright.ir.Attributes;
import dev.loopwright.ir.Block;
import dev.loopwright.ir.Flags;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A loop for several threads. It is emitted in place, over a range of iterations and steps that is the whole loop. Once its phis are
 * pruned it moves into a function, which the {@link ThreadRuntime} calls with parts of that range.
 */
final class SharedLoop {
    private static final int SLOT = 16;

    private final Function function;
    private final Builder builder;
    private final Bindings bindings;
    private final Node.Loop loop;
    private final Block start = new Block("lw.shared");
    private final Block end = new Block("lw.gathered");

    /** The first iteration and their end, then the same for steps, all counted from 0. */
    private final List<Local> range = new ArrayList<>();

    private final Map<LoopHints.Total, Local> totals = new LinkedHashMap<>();

    SharedLoop(Function function, Builder builder, Bindings bindings, Node.Loop loop) {
        this.function = function;
        this.builder = builder;
        this.bindings = bindings;
        this.loop = loop;
    }

    void emit(Arithmetic arithmetic, Consumer<Node.Loop> emitter) {
        Node.Loop part = within(loop, arithmetic);
        if (isPipelined()) {
            part = part.withBodies(
                    List.of(List.of(within((Node.Loop) loop.body().get(0), arithmetic))));
        }
        for (LoopHints.Total total : loop.hints().totals()) {
            Local slot = reserve(total.scalar().type());
            totals.put(total, slot);
            builder.add(
                    null,
                    new Operation.Store(Long.BYTES),
                    List.of(
                            builder.compute(
                                    total.scalar().type(), Operation.of(Opcode.FREEZE), bindings.of(total.scalar())),
                            slot));
            bindings.assign(total.scalar(), Value.of((Type.Int) total.scalar().type(), total.identity()));
        }
        Map<Scalar, Value> before = bindings.snapshot();
        builder.jump(start);
        builder.start(start);
        emitter.accept(part);
        totals.forEach((total, slot) ->
                builder.compute(total.scalar().type(), combining(total), slot, bindings.of(total.scalar())));
        builder.jump(end);
        builder.start(end);
        bindings.restore(before);
        totals.forEach((total, slot) -> bindings.assign(
                total.scalar(), builder.compute(total.scalar().type(), new Operation.Load(Long.BYTES), slot)));
    }

    private boolean isPipelined() {
        return loop.hints().has(LoopHints.Threads.PIPELINED);
    }

    private Node.Loop within(Node.Loop whole, Arithmetic arithmetic) {
        Polynomial from = bound(arithmetic.value(Polynomial.ZERO, Type.I64));
        Polynomial to = bound(arithmetic.value(whole.trips().max(Polynomial.ZERO), Type.I64));
        return whole.withBounds(whole.lower().plus(from), whole.lower().plus(to))
                .withHints(whole.hints().without(LoopHints.Threads.SHARED).without(LoopHints.Threads.PIPELINED));
    }

    /** A value of its own, which a parameter can replace. */
    private Polynomial bound(Value value) {
        range.add((Local) builder.binary(Opcode.ADD, value, Value.of(Type.I64, 0)));
        Symbol.Counter symbol = new Symbol.Counter("part");
        bindings.define(symbol, range.get(range.size() - 1));
        return Polynomial.of(symbol);
    }

    private static Operation combining(LoopHints.Total total) {
        return new Operation.Verbatim(
                "atomicrmw",
                "",
                List.of(
                        "atomicrmw " + total.operation() + " ptr ",
                        ", " + total.scalar().type() + " ",
                        " monotonic, align 8"),
                List.of(Operation.Verbatim.Hole.OPERAND, Operation.Verbatim.Hole.OPERAND));
    }

    private Local reserve(Type type) {
        Local slot = new Local("lw.shared", Type.PTR);
        function.entry().add(0, new Instruction(slot, new Operation.Alloca(type, SLOT), List.of(), List.of()));
        return slot;
    }

    void handToThreads() {
        List<Block> blocks = builder.blocks();
        List<Block> region = blocks.subList(blocks.indexOf(start), blocks.indexOf(end));
        Outliner outliner = new Outliner(function, List.copyOf(region), Set.copyOf(totals.values()));
        if (!outliner.isPossible()) {
            return;
        }
        Block call = outliner.outline(List.of());
        Collections.replaceAll(
                blocks.get(blocks.indexOf(start) - 1).terminator().blocks(), start, call);
        region.clear();
        region.add(call);
        Instruction leave = call.terminator();
        call.removeLast();
        Instruction enter = call.instructions().get(0);
        call.removeLast();

        List<Value> inputs = enter.operands().stream()
                .filter(input -> !range.contains(input))
                .toList();
        Local frame = reserve(new Type.Array(offsetOf(inputs.size(), inputs) + 1L, Type.I8));
        builder.resume(call);
        builder.at(loop.origin());
        for (int at = 0; at < inputs.size(); at++) {
            builder.add(
                    null,
                    new Operation.Store(SLOT),
                    List.of(inputs.get(at), builder.advance(frame, Value.of(Type.I64, offsetOf(at, inputs)))));
        }
        builder.add(
                null,
                new Operation.Call("", ThreadRuntime.ENTRY, Flags.NONE, "", List.of(), ""),
                List.of(
                        new Value.Global(Type.PTR, unpacker(enter, inputs).name()),
                        frame,
                        range.get(1),
                        isPipelined() ? range.get(3) : Value.of(Type.I64, 0)));
        call.add(leave);
    }

    /** Loads the inputs from the frame, and makes the call for a part of the range. */
    private Function unpacker(Instruction enter, List<Value> inputs) {
        Local frame = new Local("frame", Type.PTR);
        List<Local> part = Stream.of("from", "to", "step", "next")
                .map(name -> new Local(name, Type.I64))
                .toList();
        Builder body = new Builder(function, "lw.unpack");
        List<Value> arguments = enter.operands().stream()
                .map(input -> range.contains(input)
                        ? part.get(range.indexOf(input))
                        : body.compute(
                                input.type(),
                                new Operation.Load(SLOT),
                                body.advance(frame, Value.of(Type.I64, offsetOf(inputs.indexOf(input), inputs)))))
                .toList();
        body.add(null, enter.operation(), arguments).setAttachments(enter.attachments());
        body.add(null, new Operation.Return(), List.of());
        List<Local> parameters = Stream.concat(Stream.of(frame), part.stream()).toList();
        return function.addHelper(parameters, Collections.nCopies(parameters.size(), Attributes.NONE), body.blocks());
    }

    private int offsetOf(int index, List<Value> inputs) {
        return inputs.stream()
                .limit(index)
                .mapToInt(input ->
                        (int) (function.layout().allocSize(input.type()).orElseThrow() + SLOT - 1) / SLOT * SLOT)
                .sum();
    }
}
