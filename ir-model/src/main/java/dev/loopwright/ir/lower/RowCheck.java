package dev.loopwright.ir.lower;

import static java.util.Objects.requireNonNull;

import dev.loopwright.ir.Comparison;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.nest.Rows;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The statements that find out whether the {@link Rows} of a nest are apart, in time linear in their number. Memory is thought
 * of in blocks that are no shorter than a written row. Each such row goes into a hash table under the one or two blocks that it
 * touches, so two rows that overlap meet there. A null row is never read, and is left out.
 */
final class RowCheck {
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
    private static final int ENTRIES_FOR_A_ROW = 4;
    private static final Type.Int ENTRY = new Type.Int(Short.SIZE);

    private final Origin origin;
    private final Scalar clash = new Scalar("clash", Type.I1);
    private List<Node> nodes = new ArrayList<>();

    private record Range(Polynomial start, Polynomial bytes) {}

    /** Holds, for each row of a table, its number from 1. */
    private record Hash(
            Rows.Table table, Symbol.Buffer entries, Polynomial blockBits, Polynomial unusedBits, Polynomial size) {}

    RowCheck(Rows rows, Origin origin) {
        this.origin = origin;
        nodes.add(new Node.Copy(clash, Operand.of(Value.of(false)), origin));
        Map<Rows.Table, Range> hulls = new LinkedHashMap<>();
        rows.tables().forEach(table -> hulls.put(table, survey(table, rows.spans())));
        rows.tables().stream().filter(Rows.Table::written).forEach(table -> compareRows(table, hulls));
    }

    List<Node> statements() {
        return nodes;
    }

    /** True in the end if the nest must not run. */
    Scalar clash() {
        return clash;
    }

    /** Holds each row against the spans, and returns a range that covers all rows. */
    private Range survey(Rows.Table table, List<Rows.Span> spans) {
        Scalar belowLowest = copy(Polynomial.of(-1));
        Scalar highest = copy(Polynomial.ZERO);
        forEach(Polynomial.ZERO, table.count(), index -> {
            Polynomial pointer = pointer(table, index);
            // A null pointer wraps to the top.
            update(belowLowest, Intrinsics.call("umin", Type.I64), number(pointer.plus(-1)));
            update(highest, Intrinsics.call("umax", Type.I64), number(pointer));
            spans.stream()
                    .filter(span -> span.written() || table.written())
                    .forEach(span -> update(
                            clash,
                            Operation.of(Opcode.OR),
                            overlap(row(table, pointer), new Range(span.address(), span.bytes()))));
        });
        Range lowest = row(table, valueOf(belowLowest).plus(1));
        return new Range(
                lowest.start,
                lowest.bytes.plus(valueOf(highest)).minus(valueOf(belowLowest)).plus(-1));
    }

    private void compareRows(Rows.Table written, Map<Rows.Table, Range> hulls) {
        Polynomial unusedBits =
                leadingZeros(written.count().times(ENTRIES_FOR_A_ROW).plus(-1));
        Polynomial size = shiftedRight(Polynomial.of(-1), unusedBits).plus(1);
        Polynomial length = row(written, Polynomial.ZERO).bytes;
        Hash hash = new Hash(
                written,
                new Symbol.Buffer("rows"),
                Polynomial.of(Long.SIZE).minus(leadingZeros(length.max(Polynomial.ONE))),
                unusedBits,
                size);
        List<Node> body = collect(() -> {
            forEach(
                    Polynomial.ZERO,
                    size,
                    at -> nodes.add(new Node.Store(entry(hash, at), Operand.of(ENTRY, 0), origin)));
            lookUp(written, hash);
            hulls.forEach((other, hull) -> {
                if (!other.equals(written)) {
                    when(
                            new Condition.Truth(overlap(hull, requireNonNull(hulls.get(written))), true),
                            () -> lookUp(other, hash));
                }
            });
        });
        nodes.add(new Node.Scratch(
                hash.entries,
                Rows.MOST_WRITTEN * ENTRIES_FOR_A_ROW * Short.BYTES,
                size.times(Short.BYTES),
                body,
                origin));
    }

    /** Holds each row against those in the hash table, and enters it if that is its own table's. */
    private void lookUp(Rows.Table table, Hash hash) {
        boolean enters = table.equals(hash.table);
        forEach(
                Polynomial.ZERO,
                table.count(),
                index -> when(new Condition.Truth(clash, false), () -> {
                    Polynomial pointer = pointer(table, index);
                    Range row = row(table, pointer);
                    when(
                            isNotZero(pointer),
                            () -> forEach(
                                    shiftedRight(row.start, hash.blockBits),
                                    shiftedRight(row.start.plus(row.bytes).plus(-1), hash.blockBits)
                                            .plus(1),
                                    block -> {
                                        Polynomial free =
                                                probe(hash, block, row, enters ? index.plus(1) : Polynomial.ZERO);
                                        if (enters) {
                                            nodes.add(new Node.Store(
                                                    entry(hash, free),
                                                    new Operand.Index(index.plus(1), ENTRY),
                                                    origin));
                                        }
                                    }));
                }));
    }

    /** Walks from the block's place to the next free one, which it returns. */
    private Polynomial probe(Hash hash, Polynomial block, Range row, Polynomial ownNumber) {
        Scalar at = copy(shiftedRight(block.times(GOLDEN_RATIO), hash.unusedBits));
        Scalar more = new Scalar("more", Type.I1);
        List<Node> step = collect(() -> {
            Scalar number = new Scalar("number", ENTRY);
            nodes.add(new Node.Load(number, entry(hash, valueOf(at)), origin));
            nodes.add(
                    new Node.Compute(more, Operation.of(Comparison.NE), List.of(number, Operand.of(ENTRY, 0)), origin));
            when(new Condition.Truth(more, true), () -> {
                when(
                        isNotZero(valueOf(number).minus(ownNumber)),
                        () -> update(
                                clash,
                                Operation.of(Opcode.OR),
                                overlap(
                                        row,
                                        row(
                                                hash.table,
                                                pointer(
                                                        hash.table,
                                                        valueOf(number).plus(-1))))));
                nodes.add(new Node.Compute(
                        at,
                        Operation.of(Opcode.AND),
                        List.of(number(valueOf(at).plus(1)), number(hash.size.plus(-1))),
                        origin));
            });
        });
        nodes.add(new Node.Repeat(step, more, LoopHints.NONE, origin.location(), origin));
        return valueOf(at);
    }

    private static Access entry(Hash hash, Polynomial at) {
        return new Access(hash.entries, at.times(Short.BYTES), ENTRY, Short.BYTES, Short.BYTES);
    }

    private Polynomial pointer(Rows.Table table, Polynomial index) {
        Access first = table.firstSlot();
        Scalar pointer = new Scalar("row", Type.PTR);
        nodes.add(new Node.Load(
                pointer,
                new Access(
                        first.base(),
                        first.offset().plus(index.times(table.step())),
                        Type.PTR,
                        first.size(),
                        first.align()),
                origin));
        return valueOf(copy(valueOf(pointer)));
    }

    private static Range row(Rows.Table table, Polynomial pointer) {
        return new Range(
                pointer.plus(table.columns().first()),
                table.columns().end().minus(table.columns().first()));
    }

    private Scalar overlap(Range first, Range second) {
        return compute(
                Type.I1,
                Operation.of(Comparison.ULT),
                number(first.start.plus(first.bytes).plus(-1).minus(second.start)),
                number(first.bytes.plus(second.bytes).plus(-1)));
    }

    private Polynomial shiftedRight(Polynomial value, Polynomial bits) {
        return valueOf(compute(Type.I64, Operation.of(Opcode.LSHR), number(value), number(bits)));
    }

    private Polynomial leadingZeros(Polynomial value) {
        return valueOf(
                compute(Type.I64, Intrinsics.call("ctlz", Type.I64), number(value), Operand.of(Value.of(false))));
    }

    private static Condition isNotZero(Polynomial value) {
        return Condition.equal(value, Polynomial.ZERO).negated();
    }

    private static Operand number(Polynomial value) {
        return new Operand.Index(value, Type.I64);
    }

    private static Polynomial valueOf(Scalar scalar) {
        return Polynomial.of(new Symbol.Variable(scalar, false));
    }

    private Scalar copy(Polynomial value) {
        Scalar target = new Scalar("lw", Type.I64);
        nodes.add(new Node.Copy(target, number(value), origin));
        return target;
    }

    private Scalar compute(Type type, Operation operation, Operand... operands) {
        Scalar target = new Scalar("lw", type);
        nodes.add(new Node.Compute(target, operation, List.of(operands), origin));
        return target;
    }

    private void update(Scalar target, Operation operation, Operand other) {
        nodes.add(new Node.Compute(target, operation, List.of(target, other), origin));
    }

    private void when(Condition condition, Runnable writer) {
        List<Node> arm = collect(writer);
        nodes.add(new Node.If(condition, arm, List.of(), origin));
    }

    private void forEach(Polynomial from, Polynomial to, Consumer<Polynomial> writer) {
        Symbol.Counter counter = new Symbol.Counter("check");
        List<Node> body = collect(() -> writer.accept(Polynomial.of(counter)));
        nodes.add(new Node.Loop(
                counter,
                from,
                to,
                body,
                LoopHints.NONE.with(LoopHints.ForLlvm.KEEP_COMPACT).with(LoopHints.Role.SMALL),
                origin));
    }

    private List<Node> collect(Runnable writer) {
        List<Node> outer = nodes;
        nodes = new ArrayList<>();
        writer.run();
        List<Node> collected = nodes;
        nodes = outer;
        return collected;
    }
}
