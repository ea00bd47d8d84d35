package dev.loopwright.analysis.lift;

import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** Turns a {@code memset} or a {@code memcpy} back into the loop that LLVM may have made it from. */
record Transfers(Statements statements, Instruction call, Facts facts) {
    private static final Pattern ALIGN = Pattern.compile("align (\\d{1,9})");
    private static final int LONGEST_UNROLLED = 4;

    static boolean isTransfer(Instruction it) {
        if (!(it.operation() instanceof Operation.Call call)
                || !call.callee().matches("llvm\\.(memset\\.p0|memcpy\\.p0\\.p0)\\.i(32|64)")) {
            return false;
        }
        return it.operand(3).equals(Value.of(false))
                && (call.calls("llvm.memcpy") || it.operand(1) instanceof Value.Int);
    }

    /** No object is as large as the range of a bound, so the length needs no check. */
    List<Node> loop() {
        Polynomial length =
                statements.exact(call.operand(2), call.operand(2).type().bits() < 64, facts);
        int size = (int) Long.lowestOneBit(length.content().longValue() | 8 | Math.max(1, align(0)));
        Symbol.Counter counter = new Symbol.Counter("element");
        Origin origin = statements.origin(call);
        Type.Int type = new Type.Int(8 * size);
        Scalar element = new Scalar("element", type);
        List<Node> body = call.operand(1) instanceof Value.Int fill
                ? List.of(new Node.Store(
                        access(0, type, counter),
                        Operand.of(type, (fill.value() & 0xFF) * 0x0101010101010101L),
                        origin))
                : List.of(
                        new Node.Load(element, access(1, type, counter), origin),
                        new Node.Store(access(0, type, counter), element, origin));
        Polynomial trips = length.floorDiv(size);
        long few = trips.asLong().orElse(Long.MAX_VALUE);
        return few > LONGEST_UNROLLED
                ? List.of(new Node.Loop(counter, Polynomial.ZERO, trips, body, LoopHints.NONE, origin.placeOnly()))
                : LongStream.range(0, few)
                        .mapToObj(index -> Trees.substitute(body, Substitution.of(counter, Polynomial.of(index))))
                        .flatMap(List::stream)
                        .toList();
    }

    private int align(int argument) {
        List<String> attributes = ((Operation.Call) call.operation()).argumentAttributes();
        Matcher align = ALIGN.matcher(argument < attributes.size() ? attributes.get(argument) : "");
        return align.find() ? Integer.parseInt(align.group(1)) : 1;
    }

    private Access access(int argument, Type.Int type, Symbol counter) {
        Access first =
                statements.access(call.operand(argument), type, Math.min(align(argument), type.bits() / 8), facts);
        return new Access(
                first.base(),
                first.offset().plus(Polynomial.of(counter).times(first.size())),
                type,
                first.size(),
                first.align());
    }
}
