package dev.loopwright.analysis.cost;

import dev.loopwright.analysis.Analyses;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.flow.Reduction;
import dev.loopwright.analysis.flow.Shapes;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import java.util.List;
import java.util.stream.Stream;

/** What LLVM 22 will do with an innermost loop on a fixed-width target. {@code campaigns/run left-to-llvm} measures how true that is. */
public enum LlvmOutlook {
    VECTORIZES,

    /** It unrolls the loop, or calls {@code memset} or {@code memcpy} in its place. */
    REPLACES,

    /** That is up to its cost model, or to what it can prove. */
    UNSURE;

    /** Full unrolling, which comes first, stops at about so many instructions. */
    private static final int LONGEST_UNROLLED = 400;

    private static final int FEWEST_TRIPS = 16;
    private static final int MOST_ARRAYS = 8;

    public static LlvmOutlook of(Node.Loop loop, Place place, Analyses analyses) {
        List<Node> statements = Trees.all(loop.body()).stream()
                .filter(node -> !(node instanceof Node.Copy))
                .toList();
        Shapes shapes = new Shapes(loop, place.liveAfter());
        boolean effects = !shapes.carried().isEmpty()
                || statements.stream()
                        .anyMatch(node ->
                                node instanceof Node.Store store && !isFillOrCopy(store, loop.body(), loop, shapes));
        if (!effects
                || loop.trips().asLong().orElse(LONGEST_UNROLLED) < LONGEST_UNROLLED / Math.max(1, statements.size())) {
            return REPLACES;
        }
        VectorUnit unit = analyses.target().vectors().orElseThrow();
        boolean plain = !loop.hints().has(LoopHints.Role.MERGED)
                && !place.facts().provesAtLeast(Polynomial.of(FEWEST_TRIPS), loop.trips())
                && shapes.carried().stream()
                        .allMatch(scalar -> Reduction.of(loop, scalar, place.liveAfter())
                                .filter(Reduction::isReorderable)
                                .isPresent())
                && Trees.all(loop.body(), Node.Memory.class).stream()
                                .map(each -> each.access().base())
                                .distinct()
                                .count()
                        <= MOST_ARRAYS
                && loop.body().stream().allMatch(node -> isPlain(node, false, loop, shapes, unit));
        return plain && analyses.costs().vectorizesFreely(loop, place) ? VECTORIZES : UNSURE;
    }

    private static boolean isFillOrCopy(Node.Store store, List<Node> beside, Node.Loop loop, Shapes shapes) {
        return beside.contains(store)
                && store.access().isConsecutiveIn(loop)
                && store.access().isAffine()
                && (shapes.varies(store.value())
                        ? Trees.all(loop.body()).stream()
                                .anyMatch(node -> node instanceof Node.Load load
                                        && load.target().equals(store.value())
                                        && shapes.stride(load.access().address())
                                                .equals(shapes.stride(
                                                        store.access().address())))
                        : store.access().size() == 1
                                || (store.value() instanceof Operand.Invariant fill && repeatsOneByte(fill.value())));
    }

    private static boolean repeatsOneByte(Value value) {
        return value instanceof Value.Int number
                ? number.equals(Value.of(number.type(), (number.value() & 0xFF) * 0x0101010101010101L))
                : value.toString().matches("null|zeroinitializer|0\\.0+(e\\+00)?");
    }

    private static boolean isPlain(Node node, boolean masked, Node.Loop loop, Shapes shapes, VectorUnit unit) {
        if (node instanceof Node.If branch) {
            // An option leads to a loop for each arm, and one of those may be a copy.
            boolean option = !shapes.readsVarying(branch);
            return branch.bodies().stream()
                    .allMatch(arm -> arm.stream()
                            .allMatch(inner -> isPlain(inner, masked || !option, loop, shapes, unit)
                                    && !(option
                                            && inner instanceof Node.Store store
                                            && isFillOrCopy(store, arm, loop, shapes))));
        } else if (node instanceof Node.Store store
                && store.value().type() instanceof Type.Pointer
                && shapes.varies(store.value())) {
            return false;
        } else if (node instanceof Node.Memory memory) {
            Access access = memory.access();
            Polynomial step = shapes.stride(access.address()).orElse(Polynomial.ONE.plus(access.size()));
            // A value that is filled in may turn out to be zero.
            boolean mayBeFill = node instanceof Node.Store store
                    && !shapes.varies(store.value())
                    && Trees.all(loop.body(), Node.Memory.class).size() == 1
                    && !(store.value() instanceof Operand.Invariant fill && !(fill.value() instanceof Local));
            return !mayBeFill
                    && (step.is(access.size())
                            ? !masked || unit.masks(access.type())
                            : !masked && (step.is(-access.size()) || (step.isZero() && node instanceof Node.Load)));
        }
        return !(node instanceof Node.Compute compute && shapes.readsVarying(node) && isDearInLanes(compute));
    }

    /** Before AVX-512, these take several instructions for each lane. */
    private static boolean isDearInLanes(Node.Compute compute) {
        Work work = Works.of(compute.operation(), compute.target().type());
        boolean wideIntegers = Stream.concat(Stream.of(compute.target()), compute.operands().stream())
                .anyMatch(operand -> operand.type().equals(Type.I64));
        boolean shifts = Stream.of(Opcode.SHL, Opcode.LSHR, Opcode.ASHR).anyMatch(compute.operation()::is)
                && !(compute.operands().get(1) instanceof Operand.Invariant);
        return shifts
                || (wideIntegers
                        ? work != Work.SIMPLE
                        : compute.target().type() instanceof Type.Int && Works.of(compute) == Work.DIVIDE);
    }
}
