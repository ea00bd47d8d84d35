package dev.loopwright.analysis.cost;

import dev.loopwright.analysis.dependence.Dependence;
import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.analysis.dependence.Lockstep;
import dev.loopwright.analysis.flow.Influence;
import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.flow.Reduction;
import dev.loopwright.analysis.flow.Shapes;
import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What a vectorizer will find in an innermost loop.
 *
 * @param independent whether its iterations can run side by side
 * @param latency otherwise, the wait from one to the next
 * @param waitsUnderCondition whether that wait arises only in the iterations in which a condition holds
 * @param reduces whether lanes have to be folded together at its end
 */
record InnerLoop(boolean independent, double latency, boolean waitsUnderCondition, boolean reduces) {
    private static final double STORE_TO_LOAD = 4;

    /** Compilers unroll a loop this short, and then work on the loop around it. */
    static boolean isUnrolled(Node.Loop loop) {
        return loop.trips().asLong().orElse(Long.MAX_VALUE) <= Pricing.FEWEST_LANES;
    }

    static InnerLoop of(Node.Loop written, Place place, Optional<Dependences> found, Target target) {
        // LLVM keeps a cell that each iteration updates in a register.
        Map<Access, Scalar> cells = new HashMap<>();
        Trees.all(written.body(), Node.Store.class).stream()
                .map(Node.Store::access)
                .filter(cell -> cell.isAffine()
                        && Trees.all(List.of(written), Node.Loop.class).stream()
                                .noneMatch(each -> cell.offset().mentions(each.counter())))
                .forEach(cell -> cells.put(cell, new Scalar("cell", cell.type())));
        Node.Loop loop = cells.isEmpty()
                ? written
                : written.withBody(Trees.rewrite(written.body(), node -> List.of(inRegister(node, cells))));
        Optional<Dependences> dependences = found.map(all -> new Dependences(
                all.all().stream()
                        .filter(each -> !cells.containsKey(each.source().access())
                                || !each.source().access().equals(each.sink().access()))
                        .toList(),
                all.assumed()));
        List<Scalar> recurring = Liveness.carriedBy(loop).stream()
                .filter(scalar -> Influence.feedsItself(loop, scalar))
                .toList();
        List<Scalar> serial = recurring.stream()
                .filter(scalar -> Reduction.of(loop, scalar, place.liveAfter())
                                .filter(Reduction::isReorderable)
                                .isEmpty()
                        && !isOnlyReplaced(loop, scalar))
                .toList();
        Optional<Dependence> limit = dependences
                .flatMap(Lockstep::limit)
                .filter(dependence -> dependence.leastDistance() < Pricing.FEWEST_LANES);
        boolean independent = dependences.isPresent()
                && !(loop.hints().has(LoopHints.Role.MERGED)
                        && target.vectors()
                                .filter(unit -> unit.tuning().llvmTakesInnerLoops())
                                .isPresent())
                && limit.isEmpty()
                && serial.isEmpty()
                && !LlvmHazards.regroupsFields(loop, dependences)
                && target.vectors()
                        .filter(unit -> LaneRules.allow(loop, new Shapes(loop, place.liveAfter()), unit))
                        .isPresent();
        Node.Loop unconditional = loop.withBody(
                loop.body().stream().filter(node -> !(node instanceof Node.If)).toList());
        double latency = latency(loop, serial, limit, target);
        return new InnerLoop(
                independent, latency, latency(unconditional, serial, limit, target) < latency, !recurring.isEmpty());
    }

    /** LLVM also vectorizes {@code s = fmax(s, x)}, and {@code s = c ? i : s} with a counter or an invariant. */
    private static boolean isOnlyReplaced(Node.Loop loop, Scalar scalar) {
        List<Node> users = Trees.all(loop.body()).stream()
                .filter(node -> node.assigned().equals(Optional.of(scalar))
                        || Trees.scalarsIn(node.operands()).contains(scalar))
                .toList();
        return users.size() == 1
                && users.get(0) instanceof Node.Compute step
                && step.target().equals(scalar)
                && (step.operation().calls("llvm.maxnum")
                        || step.operation().calls("llvm.minnum")
                        || (step.operation().is(Opcode.SELECT)
                                && scalar.type() instanceof Type.Int
                                && Trees.scalarsIn(step.operands().subList(1, 3))
                                        .equals(Set.of(scalar))));
    }

    private static Node inRegister(Node node, Map<Access, Scalar> cells) {
        Scalar cell = node instanceof Node.Memory memory ? cells.get(memory.access()) : null;
        if (cell == null) {
            return node;
        }
        return node instanceof Node.Store store
                ? new Node.Copy(cell, store.value(), node.origin())
                : new Node.Copy(node.assigned().orElseThrow(), cell, node.origin());
    }

    /** The longest wait from a value that the last iteration left to one that the next needs. */
    static double latency(Node.Loop loop, Collection<Scalar> serial, Optional<Dependence> limit, Target target) {
        Map<Scalar, Double> ready = new HashMap<>();
        serial.forEach(scalar -> ready.put(scalar, 0.0));
        double longest = 0;
        for (Node node : Trees.all(loop.body())) {
            double start = Trees.scalarsIn(node.operands()).stream()
                    .mapToDouble(read -> ready.getOrDefault(read, -1.0))
                    .max()
                    .orElse(-1);
            if (node instanceof Node.Load load
                    && limit.filter(dependence -> dependence.sink().equals(load))
                            .isPresent()) {
                // Compilers keep in a register what the very next iteration reads.
                ready.put(
                        load.target(),
                        limit.get().leastDistance() > 1
                                ? STORE_TO_LOAD / limit.get().leastDistance()
                                : 0);
            } else if (start >= 0) {
                double end = start + delay(node, target);
                node.assigned().ifPresent(result -> ready.put(result, end));
                boolean closes = node.assigned().filter(serial::contains).isPresent()
                        || limit.filter(dependence -> dependence.source().equals(node))
                                .isPresent();
                longest = closes ? Math.max(longest, end) : longest;
            }
        }
        return longest;
    }

    private static double delay(Node node, Target target) {
        if (!(node instanceof Node.Compute compute)) {
            return node instanceof Node.Opaque ? target.scalarCycles(Work.CALL) : 0;
        }
        return switch (Works.of(compute)) {
            case CALL -> target.scalarCycles(Work.CALL);
            case DIVIDE -> 3 * target.floatingLatency();
            case FLOATING, MULTIPLY -> target.floatingLatency();
            default -> 1;
        };
    }
}
