package dev.loopwright.pass.distribute;

import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The place in scratch memory of one scalar's value in one iteration. */
record Slot(Scalar scalar, Access access) {
    static boolean canHold(Type type) {
        return type.equals(Type.I1)
                || type.equals(Type.PTR)
                || ((type instanceof Type.Int || type instanceof Type.Floating)
                        && Set.of(8, 16, 32, 64).contains(type.bits()));
    }

    static int bytesOf(Type type) {
        return type.equals(Type.PTR) ? Long.BYTES : Math.max(1, type.bits() / Byte.SIZE);
    }

    static Slot at(Scalar scalar, Symbol.Buffer buffer, int start, Polynomial index) {
        int bytes = bytesOf(scalar.type());
        Type stored = scalar.type().equals(Type.I1) ? Type.I8 : scalar.type();
        return new Slot(scalar, new Access(buffer, index.times(bytes).plus(start), stored, bytes, bytes));
    }

    /**
     * The statements, with the scalar loaded before and stored after each run of them that holds no loop. So no loop
     * carries the scalar, and none has a statement of ours between itself and the next.
     */
    List<Node> keepIn(List<Node> nodes) {
        List<Node> result = new ArrayList<>();
        List<Node> run = new ArrayList<>();
        for (Node node : nodes) {
            if (!holdsRuns(node)) {
                run.add(node);
                continue;
            }
            boolean steers = Trees.scalarsIn(node.operands()).contains(scalar);
            result.addAll(around(run, steers, node.origin()));
            run.clear();
            boolean onlyRead = steers && !Trees.assigned(List.of(node)).contains(scalar);
            result.add(onlyRead ? node : Trees.mapBodies(node, this::keepIn));
        }
        if (!run.isEmpty()) {
            result.addAll(around(run, false, run.get(0).origin()));
        }
        return result;
    }

    private static boolean holdsRuns(Node node) {
        return !node.bodies().isEmpty() && !(node instanceof Node.Repeat) && Trees.hasLoop(List.of(node));
    }

    private List<Node> around(List<Node> run, boolean readNext, Origin near) {
        Origin origin = near.placeOnly();
        Liveness liveness = Liveness.of(run);
        boolean written = Trees.assigned(run).contains(scalar);
        List<Node> result = new ArrayList<>();
        if (liveness.exposed().contains(scalar)
                || ((written || readNext) && !liveness.killed().contains(scalar))) {
            result.addAll(load(origin));
        }
        result.addAll(run);
        if (written) {
            result.addAll(store(origin));
        }
        return result;
    }

    private List<Node> load(Origin origin) {
        if (access.type().equals(scalar.type())) {
            return List.of(new Node.Load(scalar, access, origin));
        }
        Scalar stored = new Scalar(scalar.name(), access.type());
        return List.of(
                new Node.Load(stored, access, origin),
                new Node.Compute(scalar, Operation.of(Opcode.TRUNC), List.of(stored), origin));
    }

    private List<Node> store(Origin origin) {
        if (access.type().equals(scalar.type())) {
            return List.of(new Node.Store(access, scalar, origin));
        }
        Scalar stored = new Scalar(scalar.name(), access.type());
        return List.of(
                new Node.Compute(stored, Operation.of(Opcode.ZEXT), List.of(scalar), origin),
                new Node.Store(access, stored, origin));
    }
}
