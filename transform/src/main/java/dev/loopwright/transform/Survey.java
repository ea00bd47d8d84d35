package dev.loopwright.transform;

import dev.loopwright.analysis.Analyses;
import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.ir.Label;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds out at run time, and without running a nest, how long its loops are and how often its conditions hold. */
public final class Survey {
    private static final int SAMPLES = 32;
    private static final int MOST_POLLS = 4;

    /** Statements that count how often some iterations reach a branch, and take its heavier arm. */
    public record Poll(SourceLocation place, List<Node> statements, Scalar reached, Scalar hits, boolean hitsIfTrue) {
        public Operand tests() {
            return new Operand.Index(number(reached), Type.I64);
        }

        /** How often the branch's {@code i1} had this value. */
        public Operand passes(boolean value) {
            return new Operand.Index(
                    value == hitsIfTrue ? number(hits) : number(reached).minus(number(hits)), Type.I64);
        }

        private static Polynomial number(Scalar scalar) {
            return Polynomial.of(new Symbol.Variable(scalar, false));
        }
    }

    private Survey() {}

    /** The trips of each loop in the middle of those around it, where the nest's sizes tell them. */
    public static Map<SourceLocation, Polynomial> meanTrips(Nest nest) {
        Map<SourceLocation, Polynomial> trips = new LinkedHashMap<>();
        collect(nest.body(), trips);
        return trips;
    }

    private static void collect(List<Node> nodes, Map<SourceLocation, Polynomial> trips) {
        for (Node node : nodes) {
            if (node instanceof Node.Loop loop) {
                if (Extents.isInvariant(loop.trips())) {
                    trips.putIfAbsent(loop.location(), loop.trips().max(Polynomial.ZERO));
                }
                collect(
                        Trees.substitute(
                                loop.body(),
                                Substitution.of(
                                        loop.counter(),
                                        loop.lower().plus(loop.upper()).floorDiv(2))),
                        trips);
            } else {
                node.bodies().forEach(body -> collect(body, trips));
            }
        }
    }

    /** For the conditions on data that the nest does not write. */
    public static List<Poll> polls(Nest nest, Analyses analyses) {
        List<Poll> polls = new ArrayList<>();
        Schedule.of(nest, analyses).mapLoops(loop -> {
            if (nest.body().contains(loop.loop())) {
                paths(loop.body())
                        .flatMap(path -> poll(path, loop).stream())
                        .limit(MOST_POLLS)
                        .forEach(polls::add);
            }
            return loop;
        });
        return polls;
    }

    private static Stream<List<Node>> paths(List<Node> nodes) {
        return nodes.stream()
                .filter(node -> node instanceof Node.Loop || node instanceof Node.If)
                .flatMap(node -> Stream.concat(
                        Stream.of(List.of(node)),
                        paths(node.bodies().get(Sampling.armOf(node))).map(rest -> Trees.concat(List.of(node), rest))));
    }

    /** A test that lifting made up stands for no one branch of the source. */
    private static Optional<Poll> poll(List<Node> path, Schedule loop) {
        if (!(path.get(path.size() - 1) instanceof Node.If branch
                        && branch.condition() instanceof Condition.Truth truth)
                || (truth.value() instanceof Scalar test && test.label().kind() == Label.Kind.OWN)) {
            return Optional.empty();
        }
        Scalar hits = new Scalar("hits", Type.I32);
        Scalar reached = new Scalar("reached", Type.I32);
        Origin origin = branch.origin().placeOnly();
        Node count =
                new Node.Compute(reached, Operation.of(Opcode.ADD), List.of(reached, Operand.of(Type.I32, 1)), origin);
        return Sampling.Slice.along(path, hits, loop)
                .filter(slice ->
                        Set.of(hits).containsAll(Liveness.of(slice.statements()).exposed()))
                .map(slice -> {
                    Set<Scalar> own = Trees.assigned(slice.statements());
                    own.remove(hits);
                    List<Node> counting = Trees.rewrite(
                            Trees.withFresh(own, slice.statements(), Map.of()),
                            node -> node instanceof Node.If && node.origin().equals(branch.origin())
                                    ? List.of(count, node)
                                    : List.of(node));
                    Node samples = Node.Loop.of(
                                    "sample",
                                    Polynomial.ZERO,
                                    Polynomial.of(SAMPLES),
                                    branch,
                                    sample -> Sampling.atSample(counting, sample, 0))
                            .with(LoopHints.ForLlvm.VECTORIZED)
                            .with(LoopHints.ForLlvm.KEEP_ROLLED);
                    Operand zero = Operand.of(Type.I32, 0);
                    return new Poll(
                            branch.location(),
                            List.of(
                                    new Node.Copy(hits, zero, origin),
                                    new Node.Copy(reached, zero, origin),
                                    new Node.Version(slice.assumptions(), List.of(samples), List.of(), origin)),
                            reached,
                            hits,
                            truth.expected() == (Sampling.armOf(branch) == 0));
                });
    }
}
