package dev.loopwright.analysis.lift;

import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;

/**
 * Keeps a small local array in scalars, as LLVM does once it has unrolled the loops over it.
 *
 * <pre>
 * for (k) for (r = 0; r &lt; 2; r++) sum[r] += a[r][k];  =&gt;  for (k) { s += a[0][k]; t += a[1][k]; }
 * </pre>
 */
record LocalArrays(Region region, List<Scalar> results) {
    private static final int MOST_ELEMENTS = 16;
    private static final int SHORTEST_VECTOR = 4;
    private static final int MOST_STATEMENTS = 400;

    List<Node> inScalars(List<Node> nodes) {
        List<Node> result = nodes;
        for (Symbol base : Trees.all(nodes, Node.Memory.class).stream()
                .map(each -> each.access().base())
                .distinct()
                .filter(this::isLocal)
                .toList()) {
            result = inScalars(result, base).orElse(result);
        }
        return result;
    }

    private boolean isLocal(Symbol base) {
        Instruction definition =
                base instanceof Symbol.Parameter pointer ? Instruction.defining(pointer.value()) : null;
        return definition != null
                && definition.operation() instanceof Operation.Alloca
                && isOnlyAccessedInNest(definition.value());
    }

    private boolean isOnlyAccessedInNest(Local pointer) {
        return region.function.instructions().stream()
                .filter(user -> !user.isDebug() && user.operands().contains(pointer))
                .allMatch(user -> user.operation() instanceof Operation.Gep
                        ? isOnlyAccessedInNest(user.value())
                        : region.root.contains(user.block())
                                && (user.operation() instanceof Operation.Load
                                        || Transfers.isTransfer(user)
                                        || (user.operation() instanceof Operation.Store
                                                && !user.operand(0).equals(pointer))));
    }

    private Optional<List<Node>> inScalars(List<Node> nodes, Symbol base) {
        List<Node.Loop> over = Trees.all(nodes, Node.Loop.class).stream()
                .filter(loop -> indexes(loop, base))
                .toList();
        // Where all else lies side by side too, the author has written vectors, which LLVM will find.
        if (!over.stream()
                        .allMatch(loop -> loop.lower().isConstant()
                                && loop.trips().asLong().orElse(Long.MAX_VALUE) <= MOST_ELEMENTS
                                && !Trees.hasLoop(loop.body()))
                || (!over.isEmpty() && over.stream().allMatch(LocalArrays::isOneVector))) {
            return Optional.empty();
        }
        List<Node> unrolled = Trees.rewrite(
                nodes,
                node -> node instanceof Node.Loop loop && indexes(loop, base) ? unrolled(loop, nodes) : List.of(node));
        List<Node.Memory> accesses = accesses(unrolled, base);
        Optional<Access> element = accesses.stream()
                .filter(Node.Load.class::isInstance)
                .map(Node.Memory::access)
                .findFirst();
        if (element.isEmpty()
                || Trees.all(unrolled).size() > MOST_STATEMENTS
                || !accesses.stream().allMatch(each -> fits(each, element.get()))) {
            return Optional.empty();
        }
        Map<Long, Scalar> cells = new HashMap<>();
        List<Node> scalar = Trees.rewrite(
                unrolled,
                node -> node instanceof Node.Memory memory
                                && memory.access().base().equals(base)
                        ? copies(memory, element.get(), cells)
                        : List.of(node));
        // A cell that is read before it is written may hold what an earlier run of the nest left.
        return Optional.of(scalar)
                .filter(all -> Collections.disjoint(Liveness.of(all).exposed(), cells.values()));
    }

    private static List<Node.Memory> accesses(List<Node> nodes, Symbol base) {
        return Trees.all(nodes, Node.Memory.class).stream()
                .filter(each -> each.access().base().equals(base))
                .toList();
    }

    private static boolean indexes(Node.Loop loop, Symbol base) {
        return accesses(loop.body(), base).stream().anyMatch(each -> Trees.mentions(each, loop.counter()));
    }

    private static boolean isOneVector(Node.Loop loop) {
        return loop.trips().asLong().orElseThrow() % SHORTEST_VECTOR == 0
                && Trees.all(loop.body(), Node.Memory.class).stream()
                        .allMatch(each -> each.access().isConsecutiveIn(loop) || !Trees.mentions(each, loop.counter()));
    }

    /** Each copy has temporaries of its own. */
    private List<Node> unrolled(Node.Loop loop, List<Node> nest) {
        Set<Scalar> own = Trees.assigned(loop.body());
        own.removeAll(Liveness.carriedBy(loop));
        own.removeAll(results);
        own.removeAll(Trees.read(Trees.rewrite(nest, node -> node.equals(loop) ? List.of() : List.of(node))));
        return LongStream.range(0, loop.trips().asLong().orElseThrow())
                .mapToObj(step -> Trees.withFresh(
                        own, loop.body(), Map.of(loop.counter(), loop.lower().plus(step))))
                .flatMap(List::stream)
                .toList();
    }

    /** One element, or several that are cleared at once. */
    private static boolean fits(Node.Memory memory, Access element) {
        Access access = memory.access();
        return access.offset().asLong().orElse(-1) >= 0
                && access.offset().asLong().orElseThrow() % element.size() == 0
                && (access.type().equals(element.type())
                        || (access.size() % element.size() == 0
                                && memory instanceof Node.Store store
                                && store.value() instanceof Operand.Invariant fill
                                && fill.value() instanceof Value.Int number
                                && number.value() == 0));
    }

    private static List<Node> copies(Node.Memory memory, Access element, Map<Long, Scalar> cells) {
        Origin origin = memory.origin().placeOnly();
        long first = memory.access().offset().asLong().orElseThrow() / element.size();
        Operand zero = Operand.of(
                element.type() instanceof Type.Int type
                        ? Value.of(type, 0)
                        : new Value.Literal(element.type(), "zeroinitializer"));
        return LongStream.range(first, first + memory.access().size() / element.size())
                .mapToObj(
                        index -> cells.computeIfAbsent(index, unused -> new Scalar("element" + index, element.type())))
                .<Node>map(cell -> memory instanceof Node.Store store
                        ? new Node.Copy(cell, store.value().type().equals(cell.type()) ? store.value() : zero, origin)
                        : new Node.Copy(memory.assigned().orElseThrow(), cell, origin))
                .toList();
    }
}
