package dev.loopwright.analysis.cost;

import dev.loopwright.analysis.flow.RunningIndex;
import dev.loopwright.analysis.flow.Shapes;
import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The time for which single statements keep the core busy, when so many iterations of one loop run side by side. */
final class Pricing {
    static final int FEWEST_LANES = 4;

    /** On scalars these are part of a load, or of the next instruction. */
    private static final List<Opcode> FREE = List.of(Opcode.SEXT, Opcode.ZEXT, Opcode.TRUNC, Opcode.FREEZE);

    private static final double GUARDED_LOAD = 8;

    /** A load waits until a masked store to the same line has reached the cache. */
    private static final double AFTER_MASKED_STORE = 12;

    enum Mask {
        NONE,
        /** The last vector of a loop, in which at least one lane is live. */
        REST,
        CONDITION
    }

    private final int lanes;
    private final Target target;
    private final Shapes shapes;
    private final boolean byLlvm;
    private final Set<Polynomial> loaded;
    private final Set<Polynomial> written;
    private final Set<Symbol> stored;
    private final Node.Loop loop;
    private final List<RunningIndex> indices;

    Pricing(Node.Loop loop, Shapes shapes, int lanes, Target target, boolean byLlvm) {
        this.byLlvm = byLlvm;
        this.loop = loop;
        this.indices = RunningIndex.in(loop);

        this.lanes = lanes;
        this.target = target;
        this.shapes = shapes;
        this.stored = Trees.all(loop.body(), Node.Loop.class).stream()
                .flatMap(inner -> Trees.all(inner.body(), Node.Store.class).stream())
                .map(store -> store.access().base())
                .collect(Collectors.toSet());
        this.written = Trees.all(loop.body(), Node.Store.class).stream()
                .map(store -> store.access().address())
                .collect(Collectors.toSet());
        this.loaded = Trees.all(loop.body(), Node.Load.class).stream()
                .map(load -> load.access().address())
                .collect(Collectors.toSet());
    }

    /** The lanes of one register, at the loop's widest access. */
    static int lanesOf(Node.Loop loop, VectorUnit unit) {
        int bits = Trees.all(loop.body(), Node.Memory.class).stream()
                .mapToInt(Works::bits)
                .max()
                .orElse(Integer.SIZE);
        return Math.max(1, unit.registerBits() / bits);
    }

    int lanes() {
        return lanes;
    }

    Shapes shapes() {
        return shapes;
    }

    boolean varies(Node node) {
        return shapes.readsVarying(node);
    }

    boolean skips(List<Node> arm) {
        return byLlvm ? Trees.hasLoop(arm) : LaneRules.isSkipped(arm, unit());
    }

    /** The bytes from one lane to the next; empty if they jump about. */
    Optional<Polynomial> stride(Access access) {
        return shapes.stride(access.address());
    }

    static double scalar(Node node, Target target) {
        if (node instanceof Node.Compute compute) {
            return FREE.stream().anyMatch(compute.operation()::is) ? 0 : target.scalarCycles(Works.of(compute));
        }
        return node instanceof Node.Copy
                ? 0
                : target.scalarCycles(node instanceof Node.Memory ? Work.ACCESS : Work.CALL);
    }

    double of(Node node, Mask mask) {
        if (mask == Mask.CONDITION && node instanceof Node.Load && !varies(node)) {
            // It may fault unless some lane wants it, so LLVM gathers it, and we branch around it.
            return byLlvm
                    ? Math.max(of(Work.INDEXED_ACCESS, node) / 2, GUARDED_LOAD)
                    : scalar(node, target) + of(Work.MASK, node);
        } else if (!varies(node) || node instanceof Node.Copy || movesIndex(node)) {
            return scalar(node, target);
        } else if (node instanceof Node.Memory memory) {
            return access(memory, mask != Mask.NONE)
                    + (mask == Mask.REST
                                    && node instanceof Node.Load
                                    && stored.contains(memory.access().base())
                            ? AFTER_MASKED_STORE
                            : 0);
        }
        Work work = node instanceof Node.Compute compute ? Works.of(compute) : Work.CALL;
        boolean laneByLane = work == Work.DIVIDE
                && node.assigned().orElseThrow().type() instanceof Type.Int
                && !unit().has(VectorUnit.Ability.INTEGER_DIVIDE);
        if (laneByLane) {
            return byLlvm
                    ? 2 * lanes * target.scalarCycles(work)
                    : LaneRules.integerDivision(target, Works.bits(node), lanes);
        }
        return of(work, node);
    }

    /** A running index stays a scalar. */
    private boolean movesIndex(Node node) {
        return node instanceof Node.Compute
                && indices.stream().anyMatch(index -> node.operands().get(0).equals(index.scalar()));
    }

    double of(Work work, Node node) {
        return unit().cycles(work, Works.bits(node), lanes);
    }

    private double access(Node.Memory memory, boolean masked) {
        Access access = memory.access();
        Optional<Polynomial> stride = stride(access);
        long bytes = stride.map(step -> step.asLong().orElse(Integer.MAX_VALUE)).orElse(0L);
        if (stride.isEmpty()
                && LaneRules.packs(access, memory instanceof Node.Store, lanes, unit())
                && indices.stream().anyMatch(index -> index.packs(memory, loop).isPresent())) {
            return LaneRules.packing(access, memory instanceof Node.Store, lanes, unit());
        } else if (stride.isEmpty() || (masked && !unit().masks(access.type()))) {
            return of(Work.INDEXED_ACCESS, memory);
        } else if (Math.abs(bytes) <= access.size()) {
            return of(masked && memory instanceof Node.Store ? Work.MASKED_STORE : Work.ACCESS, memory)
                    + (bytes < 0 ? of(Work.REVERSE, memory) : 0);
        }
        Set<Polynomial> alike = memory instanceof Node.Load ? loaded : written;
        boolean hasNeighbour = (memory instanceof Node.Load || bytes == 2L * access.size() || isInRun(access, alike))
                && (alike.contains(access.address().plus(access.size()))
                        || alike.contains(access.address().plus(-access.size())));
        // LLVM loads whole records and picks the fields out. Our vectorizer does that only with an instruction for it.
        boolean leavesGaps = memory instanceof Node.Store
                && written.stream()
                                        .filter(other ->
                                                other.minus(access.address()).isConstant())
                                        .count()
                                * access.size()
                        < Math.abs(bytes);
        boolean picksFields = !leavesGaps && (byLlvm || unit().has(VectorUnit.Ability.SEGMENT_ACCESS));
        boolean regrouped = (picksFields && Math.abs(bytes) <= (long) FEWEST_LANES * access.size())
                || ((hasNeighbour || (bytes == 2L * access.size() && memory instanceof Node.Load))
                        && !byLlvm
                        && !unit().has(VectorUnit.Ability.STRIDED_ACCESS));
        return of(regrouped && !masked ? Work.SEGMENT_ACCESS : Work.STRIDED_ACCESS, memory);
    }

    /** Whether it is one of enough neighbouring elements to be transposed. */
    private static boolean isInRun(Access access, Set<Polynomial> addresses) {
        return IntStream.of(-1, 1)
                        .mapToLong(way -> IntStream.range(1, FEWEST_LANES)
                                .takeWhile(far ->
                                        addresses.contains(access.address().plus((long) way * far * access.size())))
                                .count())
                        .sum()
                >= FEWEST_LANES - 1;
    }

    private VectorUnit unit() {
        return target.vectors().orElseThrow();
    }
}
