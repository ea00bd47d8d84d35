package dev.loopwright.analysis.flow;

import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the scalars that differ from lane to lane. All others stay scalar. */
public final class Shapes {
    private final Node.Loop loop;
    private final Set<Scalar> liveAfter;
    private final Set<Scalar> carried;
    private final Set<Scalar> varying;
    private final Map<Scalar, Integer> mentions;

    public Shapes(Node.Loop loop, Set<Scalar> liveAfter) {
        this.loop = loop;
        this.liveAfter = liveAfter;
        this.mentions = countMentions(loop.body());
        this.carried = new LinkedHashSet<>(Liveness.carriedBy(loop));
        Set<Scalar> killed = Liveness.of(loop.body()).killed();
        Trees.assigned(loop.body()).stream()
                .filter(scalar -> liveAfter.contains(scalar) && !killed.contains(scalar))
                .forEach(carried::add);
        this.varying = new HashSet<>(carried);
        int before;
        do {
            before = varying.size();
            Trees.all(loop.body()).forEach(this::spread);
        } while (varying.size() > before);
    }

    private void spread(Node node) {
        if (!readsVarying(node)) {
            return;
        }
        node.assigned().ifPresent(varying::add);
        for (List<Node> arm : node.bodies()) {
            Map<Scalar, Integer> inArm = countMentions(arm);
            Set<Scalar> exposed = Liveness.of(arm).exposed();
            // A scalar that lives only in the arm is the same for all lanes that get there.
            Trees.assigned(arm).stream()
                    .filter(scalar -> !Objects.equals(inArm.get(scalar), mentions.get(scalar))
                            || exposed.contains(scalar)
                            || liveAfter.contains(scalar))
                    .forEach(varying::add);
        }
    }

    private static Map<Scalar, Integer> countMentions(List<Node> nodes) {
        Map<Scalar, Integer> counts = new HashMap<>();
        for (Node node : Trees.all(nodes)) {
            Stream.concat(node.assigned().stream(), Trees.scalarsIn(node.operands()).stream())
                    .forEach(scalar -> counts.merge(scalar, 1, Integer::sum));
        }
        return counts;
    }

    /** The scalars whose value an iteration may take from an earlier one, or leave to the code after the loop. */
    public Set<Scalar> carried() {
        return carried;
    }

    public boolean readsAssigned(Access access) {
        return !Collections.disjoint(Trees.scalarsIn(List.of(access.pointer())), Trees.assigned(loop.body()));
    }

    public boolean readsVarying(Node node) {
        return node.operands().stream().anyMatch(this::varies);
    }

    public boolean varies(Operand operand) {
        return operand instanceof Operand.Index index ? varies(index.value()) : varying.contains(operand);
    }

    public boolean varies(Polynomial value) {
        return value.mentions(loop.counter()) || hasVaryingScalar(value);
    }

    /** The step from one lane to the next, if it is the same for all. */
    public Optional<Polynomial> stride(Polynomial value) {
        return hasVaryingScalar(value)
                ? Optional.empty()
                : value.stride(loop.counter()).filter(step -> !varies(step));
    }

    private boolean hasVaryingScalar(Polynomial value) {
        return value.mentionsAny(
                symbol -> symbol instanceof Symbol.Variable variable && varying.contains(variable.scalar()));
    }
}
