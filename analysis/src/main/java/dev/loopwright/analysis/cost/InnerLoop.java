package dev.loopwright.analysis.cost;

import dev.loopwright.analysis.dependence.Dependence;
import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.analysis.dependence.Lockstep;
import dev.loopwright.analysis.flow.Influence;
import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.flow.Reduction;
import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What one iteration of an innermost loop costs.
 *
 * @param lanes the iterations that run side by side; 1 if the loop stays scalar
 * @param scalarCycles the cost if it had to stay scalar
 */
record InnerLoop(double cycles, int lanes, double scalarCycles) {
    private static final int FEWEST_LANES = 4;
    private static final double BRANCH = 1;
    private static final double STORE_TO_LOAD = 4;
    /** What an access pays for leaving its page or its cache set behind in every iteration. */
    private static final double FAR_ACCESS = 1;

    /** Compilers unroll a loop this short, and then work on the loop around it. */
    static boolean isUnrolled(Node.Loop loop) {
        return loop.trips().asLong().orElse(Long.MAX_VALUE) <= FEWEST_LANES;
    }

    static InnerLoop of(Node.Loop loop, Place place, Optional<Dependences> dependences, Target target) {
        List<Scalar> serial = Liveness.carriedBy(loop).stream()
                .filter(scalar -> Influence.feedsItself(loop, scalar))
                .filter(scalar -> Reduction.of(loop, scalar, place.liveAfter())
                        .filter(Reduction::isReorderable)
                        .isEmpty())
                .toList();
        Optional<Dependence> limit =
                dependences.flatMap(Lockstep::limit).filter(dependence -> dependence.leastDistance() < FEWEST_LANES);
        Pricing pricing = new Pricing(loop, target, Trees.assigned(loop.body()));
        double scalar = Math.max(
                pricing.of(loop.body(), 1) + target.scalarCycles(Work.SIMPLE), latency(loop, serial, limit, target));
        if (dependences.isEmpty()
                || limit.isPresent()
                || !serial.isEmpty()
                || target.vectors().isEmpty()
                || loop.hints().has(LoopHints.Mark.VECTORIZE_FORBIDDEN)) {
            return new InnerLoop(scalar, 1, scalar);
        }
        int bits = Trees.all(loop.body(), Node.Memory.class).stream()
                .mapToInt(Works::bits)
                .max()
                .orElse(Integer.SIZE);
        int lanes = Math.max(1, target.vectors().get().registerBits() / bits);
        double vector = pricing.of(loop.body(), lanes) / lanes;
        return vector < scalar ? new InnerLoop(vector, lanes, scalar) : new InnerLoop(scalar, 1, scalar);
    }

    /** The longest wait from a value that the last iteration left to one that the next needs. */
    private static double latency(Node.Loop loop, List<Scalar> serial, Optional<Dependence> limit, Target target) {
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
                ready.put(load.target(), STORE_TO_LOAD / Math.max(1, limit.get().leastDistance()));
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
            return 0;
        }
        return switch (Works.of(compute.operation(), compute.target().type())) {
            case DIVIDE -> 3 * target.floatingLatency();
            case FLOATING, MULTIPLY -> target.floatingLatency();
            default -> 1;
        };
    }

    /** Adds up the time for which the statements keep the core busy. */
    private record Pricing(Node.Loop loop, Target target, Set<Scalar> changing) {
        double of(List<Node> nodes, int lanes) {
            return nodes.stream().mapToDouble(node -> of(node, lanes)).sum();
        }

        private double of(Node node, int lanes) {
            if (node instanceof Node.Loop unrolled) {
                return unrolled.trips().asLong().orElse(1) * of(unrolled.body(), lanes);
            } else if (node instanceof Node.If branch) {
                double arms = of(branch.then(), lanes) + of(branch.otherwise(), lanes);
                return lanes == 1 ? BRANCH + arms / 2 : price(Work.MASK, node, lanes) + arms;
            } else if (node instanceof Node.Compute compute) {
                return price(Works.of(compute.operation(), compute.target().type()), node, lanes);
            } else if (node instanceof Node.Memory memory) {
                return access(memory, lanes);
            }
            return node instanceof Node.Opaque
                    ? target.scalarCycles(Work.DIVIDE)
                    : node.bodies().stream()
                            .mapToDouble(body -> of(body, lanes))
                            .sum();
        }

        private double access(Node.Memory memory, int lanes) {
            Access access = memory.access();
            if (!Collections.disjoint(Trees.scalarsIn(List.of(access.pointer())), changing)) {
                return price(Work.INDEXED_ACCESS, memory, lanes);
            }
            long stride = access.offset()
                    .stride(loop.counter())
                    .map(step -> step.asLong().orElse(Integer.MAX_VALUE))
                    .orElse((long) Integer.MAX_VALUE);
            if (stride == 0) {
                return 0;
            } else if (Math.abs(stride) == access.size()) {
                return price(Work.ACCESS, memory, lanes);
            } else if (Math.abs(stride) <= (long) FEWEST_LANES * access.size()) {
                return price(Work.SEGMENT_ACCESS, memory, lanes);
            }
            return price(Work.STRIDED_ACCESS, memory, lanes)
                    + (Math.abs(stride) > target.caches().line() ? FAR_ACCESS * lanes : 0);
        }

        private double price(Work work, Node node, int lanes) {
            return lanes == 1
                    ? target.scalarCycles(work)
                    : target.vectors().orElseThrow().cycles(work, Works.bits(node), lanes);
        }
    }
}
