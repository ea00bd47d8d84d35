package dev.loopwright.analysis.cost;

import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.analysis.flow.Shapes;
import dev.loopwright.analysis.flow.Speculation;
import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Which statements can run in vector lanes. The price and the vectorizer both go by this. */
public final class LaneRules {
    private static final List<Opcode> EXACT_WHEN_WIDENED = List.of(
            Opcode.FADD,
            Opcode.FSUB,
            Opcode.FMUL,
            Opcode.FDIV,
            Opcode.FNEG,
            Opcode.FPEXT,
            Opcode.SELECT,
            Opcode.BITCAST,
            Opcode.FREEZE);

    private LaneRules() {}

    /** Whether the operation has a form for vectors that gives the same bits in each lane. */
    public static boolean hasVectorForm(Node.Compute compute, VectorUnit unit) {
        Operation operation = compute.operation();
        return isLanewise(operation)
                && (!operation.calls("llvm.fmuladd")
                        || unit.fusesAsScalars(compute.target().type()))
                && survivesWidening(compute, unit);
    }

    /** A float has enough digits for one basic operation on a half or a bfloat to round as it would alone. */
    private static boolean survivesWidening(Node.Compute compute, VectorUnit unit) {
        List<Type> types = Stream.concat(Stream.of(compute.target()), compute.operands().stream())
                .map(Operand::type)
                .toList();
        Operation operation = compute.operation();
        return types.stream().noneMatch(unit::widens)
                || operation instanceof Operation.Compare
                || operation.calls("llvm.fabs")
                || EXACT_WHEN_WIDENED.stream().anyMatch(operation::is)
                || (operation.is(Opcode.FPTRUNC) && types.contains(Type.FLOAT));
    }

    /** The vector versions of library functions round differently. */
    static boolean isLanewise(Operation operation) {
        if (operation instanceof Operation.Simple simple) {
            return simple.opcode() != Opcode.FREM;
        }
        return Speculation.isHarmless(bare(operation), Optional.empty());
    }

    /** Attributes such as noundef go with the scalar call. */
    public static Operation bare(Operation operation) {
        return operation instanceof Operation.Call call
                ? new Operation.Call(call.callee(), call.flags(), List.of())
                : operation;
    }

    /** Whether it is a call that does the same in each lane, so that one serves all. */
    public static boolean isOnceForAll(Node node, Shapes shapes) {
        return node instanceof Node.Opaque call
                && call.effect() == Node.Opaque.Effect.SAME_ERRNO
                && !shapes.readsVarying(call)
                && call.assigned().filter(shapes::varies).isEmpty();
    }

    /** Whether lanes divide integers of this width by way of doubles, for want of an instruction. */
    public static boolean dividesAsDoubles(VectorUnit unit, int bits) {
        return !unit.has(VectorUnit.Ability.INTEGER_DIVIDE) && bits <= Integer.SIZE && unit.supports(Type.DOUBLE);
    }

    /** The cycles of an integer division in our own vector code. */
    public static double integerDivision(Target target, int bits, int lanes) {
        VectorUnit unit = target.vectors().orElseThrow();
        if (unit.has(VectorUnit.Ability.INTEGER_DIVIDE)) {
            return unit.cycles(Work.DIVIDE, bits, lanes);
        }
        return dividesAsDoubles(unit, bits)
                ? unit.cycles(Work.DIVIDE, Long.SIZE, lanes) + 3 * unit.cycles(Work.FLOATING, Long.SIZE, lanes)
                : 2 * lanes * target.scalarCycles(Work.DIVIDE);
    }

    /** Whether a vector goes past the arm when no lane wants it: for a loop, a call, or a division that has no instruction. */
    public static boolean isSkipped(List<Node> arm, VectorUnit unit) {
        return Trees.hasLoop(arm)
                || Trees.all(arm).stream()
                        .anyMatch(node -> node instanceof Node.Opaque
                                || (!unit.has(VectorUnit.Ability.INTEGER_DIVIDE)
                                        && node instanceof Node.Compute compute
                                        && compute.target().type() instanceof Type.Int
                                        && Works.of(compute) == Work.DIVIDE));
    }

    /** Whether so many lanes can be packed together as they are stored, or spread out as they are loaded. */
    public static boolean packs(Access access, boolean stores, int lanes, VectorUnit unit) {
        if (access.type() instanceof Type.Pointer || !(unit.masks(access.type()) || packsBackwards(unit))) {
            return false;
        } else if (unit.scalable()) {
            // A gather is as fast as a load and a permutation.
            return stores && unit.intrinsic(VectorUnit.Shortcut.COMPRESS).isPresent();
        }
        int bits = unit.registerBits() / lanes;
        return (unit.intrinsic(VectorUnit.Shortcut.COMPRESS).isPresent()
                        || unit.intrinsic(VectorUnit.Shortcut.PICK_WORDS).isPresent())
                && (bits == Integer.SIZE || bits == Long.SIZE)
                && bits >= access.type().bits()
                && (stores || access.type().bits() >= Integer.SIZE);
    }

    /** The most lanes that one register packs. */
    public static int packedLanes(Access access, VectorUnit unit) {
        return unit.registerBits() / Math.max(Integer.SIZE, access.type().bits());
    }

    /** The cycles of a packed access. */
    public static double packing(Access access, boolean stores, int lanes, VectorUnit unit) {
        int bits = access.type().bits();
        double moving = unit.cycles(Work.COMPRESS, bits, lanes)
                + (stores && packsBackwards(unit) ? unit.cycles(Work.PERMUTE, bits, lanes) : 0);
        return moving + unit.cycles(stores && !packsBackwards(unit) ? Work.MASKED_STORE : Work.ACCESS, bits, lanes);
    }

    /** Whether a packed store writes the elements before the new ones again, since a masked store is slow on some such cores. */
    public static boolean packsBackwards(VectorUnit unit) {
        return unit.intrinsic(VectorUnit.Shortcut.COMPRESS).isEmpty()
                && unit.intrinsic(VectorUnit.Shortcut.PICK_WORDS).isPresent();
    }

    public static boolean isOfWholeElements(Access access) {
        return !access.type().equals(Type.I1) && access.align() >= access.size();
    }

    /** Without an explicit length: whether a last, masked vector is faster than scalar code for the iterations left over. */
    public static boolean masksRest(Node.Loop loop, VectorUnit unit) {
        Shapes shapes = new Shapes(loop, Set.of());
        List<Node.Memory> varying = Trees.all(loop.body(), Node.Memory.class).stream()
                .filter(shapes::readsVarying)
                .toList();
        // Lanes that are not side by side are fetched one by one, idle ones too.
        return varying.stream().allMatch(each -> unit.masks(each.access().type()))
                && Trees.all(List.of(loop), Node.Loop.class).stream()
                        .filter(inner -> !Trees.hasLoop(inner.body()))
                        .flatMap(inner -> Trees.all(inner.body(), Node.Memory.class).stream())
                        .allMatch(each -> shapes.stride(each.access().address())
                                .filter(step -> Math.abs(step.asLong().orElse(Integer.MAX_VALUE))
                                        <= each.access().size())
                                .isPresent());
    }

    /** One sum on its own waits for each step, so a wide vector under a mask takes no longer than a single register. */
    public static boolean keepsWidthForRest(Node.Loop loop) {
        List<Node.Loop> inner = Trees.all(loop.body(), Node.Loop.class);
        return loop.hints().lanes().isPresent()
                && inner.size() == 1
                && Liveness.carriedBy(inner.get(0)).size() == 1
                && Trees.all(inner.get(0).body(), Node.Load.class).stream()
                                .filter(load -> Trees.mentions(load, loop.counter()))
                                .count()
                        == 1
                && !loop.upper().mentionsAny(Symbol.Counter.class::isInstance);
    }

    /** Whether all statements of the loop can, if its iterations are independent enough. */
    public static boolean allow(Node.Loop loop, Shapes shapes, VectorUnit unit) {
        return !loop.hints().forbidsVectors()
                && Trees.all(loop.body()).stream().allMatch(node -> allow(node, shapes, unit));
    }

    private static boolean allow(Node node, Shapes shapes, VectorUnit unit) {
        if (node instanceof Node.Compute compute) {
            return !shapes.readsVarying(node)
                    || (hasVectorForm(compute, unit)
                            && unit.supports(compute.target().type()));
        } else if (node instanceof Node.Memory memory) {
            return !shapes.readsVarying(node)
                    || (isOfWholeElements(memory.access())
                            && unit.supports(memory.access().type()));
        }
        return node instanceof Node.Copy
                || node instanceof Node.If
                || isOnceForAll(node, shapes)
                || (node instanceof Node.Loop && !shapes.readsVarying(node));
    }
}
