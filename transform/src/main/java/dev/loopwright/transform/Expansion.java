package dev.loopwright.transform;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.loopwright.analysis.Analyses;
import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.ir.Label;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gives each iteration its own copy of some scalars, in scratch memory, so that the iteration can be run in parts.
 *
 * <pre>
 * for (i) { s = a[i]; b[i] = s; }     =&gt;     for (i) { s = a[i]; slot[i] = s; s = slot[i]; b[i] = s; }
 * </pre>
 */
public final class Expansion {
    private final Symbol.Buffer buffer;
    private final Map<Scalar, Access> slots = new LinkedHashMap<>();
    private final int bytes;

    /** @param index tells the iterations apart, from 0 up to {@code capacity} */
    Expansion(String name, List<Scalar> scalars, Polynomial index, int capacity) {
        this.buffer = new Symbol.Buffer(scalars.stream()
                        .map(Scalar::label)
                        .filter(Label::isFromSource)
                        .findFirst()
                        .map(label -> label.text() + "_")
                        .orElse("")
                + name);
        int start = 0;
        // The widest first, so that each array starts aligned.
        for (Scalar scalar : scalars.stream()
                .sorted(Comparator.comparingInt(each -> -each.type().bits()))
                .toList()) {
            int size = bytesOf(List.of(scalar));
            Type stored = scalar.type().equals(Type.I1) ? Type.I8 : scalar.type();
            slots.put(scalar, new Access(buffer, index.times(size).plus(start), stored, size, size));
            start += capacity * size;
        }
        this.bytes = start;
    }

    static boolean canHold(Type type, Analyses analyses) {
        return type.equals(Type.I1)
                || (type.equals(Type.PTR) && analyses.hasWidePointers())
                || ((type instanceof Type.Int || type instanceof Type.Floating)
                        && Set.of(8, 16, 32, 64).contains(type.bits()));
    }

    /** What one iteration's copies take. */
    public static int bytesOf(List<Scalar> scalars) {
        return scalars.stream()
                .mapToInt(scalar -> Math.max(1, scalar.type().bits() / Byte.SIZE))
                .sum();
    }

    String describe() {
        return slots.keySet().stream()
                .map(new Notation()::of)
                .collect(joining(", ", "expand ", " into " + buffer.name()));
    }

    /** @param used 1 if the memory is needed this time, else 0 */
    Node around(List<Node> body, Polynomial used) {
        return new Node.Scratch(
                buffer, bytes, used.times(bytes), body, body.get(0).origin().placeOnly());
    }

    List<Node> loadAll(Origin origin) {
        return slots.keySet().stream()
                .flatMap(scalar -> load(scalar, origin).stream())
                .toList();
    }

    List<Node> storeAll(Origin origin) {
        return slots.keySet().stream()
                .flatMap(scalar -> store(scalar, origin).stream())
                .toList();
    }

    /**
     * The statements, with each scalar loaded before and stored after each run of them that holds no loop. So no loop
     * carries the scalar, and none has a statement of ours between itself and the next.
     */
    List<Node> keepIn(List<Node> nodes) {
        List<Node> kept = nodes;
        for (Scalar scalar : slots.keySet()) {
            kept = keepIn(kept, scalar);
        }
        return kept;
    }

    private List<Node> keepIn(List<Node> nodes, Scalar scalar) {
        List<Node> result = new ArrayList<>();
        List<Node> run = new ArrayList<>();
        for (Node node : nodes) {
            if (!holdsRuns(node)) {
                run.add(node);
                continue;
            }
            boolean steers = Trees.scalarsIn(node.operands()).contains(scalar);
            result.addAll(keepAround(run, scalar, steers, node.origin()));
            run.clear();
            boolean onlyRead = steers && !Trees.assigned(List.of(node)).contains(scalar);
            result.add(onlyRead ? node : Trees.mapBodies(node, body -> keepIn(body, scalar)));
        }
        if (!run.isEmpty()) {
            result.addAll(keepAround(run, scalar, false, run.get(0).origin()));
        }
        return result;
    }

    private static boolean holdsRuns(Node node) {
        return !node.bodies().isEmpty() && !(node instanceof Node.Repeat) && Trees.hasLoop(List.of(node));
    }

    private List<Node> keepAround(List<Node> run, Scalar scalar, boolean readNext, Origin near) {
        Origin origin = near.placeOnly();
        Liveness liveness = Liveness.of(run);
        boolean written = Trees.assigned(run).contains(scalar);
        List<Node> result = new ArrayList<>();
        if (liveness.exposed().contains(scalar)
                || ((written || readNext) && !liveness.killed().contains(scalar))) {
            result.addAll(load(scalar, origin));
        }
        result.addAll(run);
        if (written) {
            result.addAll(store(scalar, origin));
        }
        return result;
    }

    private List<Node> load(Scalar scalar, Origin origin) {
        Access slot = requireNonNull(slots.get(scalar));
        if (slot.type().equals(scalar.type())) {
            return List.of(new Node.Load(scalar, slot, origin));
        }
        Scalar stored = new Scalar(scalar.name(), slot.type());
        return List.of(
                new Node.Load(stored, slot, origin),
                new Node.Compute(scalar, Operation.of(Opcode.TRUNC), List.of(stored), origin));
    }

    private List<Node> store(Scalar scalar, Origin origin) {
        Access slot = requireNonNull(slots.get(scalar));
        if (slot.type().equals(scalar.type())) {
            return List.of(new Node.Store(slot, scalar, origin));
        }
        Scalar stored = new Scalar(scalar.name(), slot.type());
        return List.of(
                new Node.Compute(stored, Operation.of(Opcode.ZEXT), List.of(scalar), origin),
                new Node.Store(slot, stored, origin));
    }
}
