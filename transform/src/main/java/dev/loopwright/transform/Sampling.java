package dev.loopwright.transform;

import dev.loopwright.analysis.cost.Guarded;
import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Odds;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds out at run time whether a condition is common, by evaluating it at a few iterations before the loops. Both
 * arms of the test compute the same, so a wrong guess costs only time.
 *
 * <pre>
 * for (j) if (w[j] &gt; 1) S  =&gt;  hits = 0;
 *                              for (16 values of j) if (w[j] &gt; 1) hits++;
 *                              version (hits &gt;= 8) { ... } else { for (j) if (w[j] &gt; 1) S }
 * </pre>
 *
 * @param path the loops and branches down to the heaviest work under a condition, outermost first
 * @param probe counts the hits
 * @param quorum the hits that it takes
 */
record Sampling(List<Node> path, List<Node> probe, Scalar hits, List<Assumption> assumptions, int quorum) {
    static final List<Integer> QUORUMS = List.of(5, 9, 14);

    private static final int SAMPLES = 16;
    private static final int FEWEST_TESTS = 64;

    /** If none of these hits, the rest are not taken. */
    private static final int FIRST_SAMPLES = 3;

    /** Each loop is cut into this many parts. Each goes through its parts in another order, and no short period fits. */
    private static final int PARTS = 256;

    private static final int[] STEPS = {159, 107, 61, 187, 41};

    static Optional<Sampling> of(Schedule schedule) {
        List<Node> path = pathIn(schedule.site().start());
        Scalar hits = new Scalar("hits", Type.I32);
        return Slice.along(path, hits, schedule)
                .map(slice -> new Sampling(
                        path, sampled(slice.statements, hits, path.get(0)), hits, slice.assumptions, SAMPLES));
    }

    /** The statements that decide the last branch of a path, and count how often it takes its heavier arm. */
    record Slice(List<Node> statements, List<Assumption> assumptions) {
        /** Empty unless they are sure to read what the loops will read, and to compute nothing that those would not. */
        static Optional<Slice> along(List<Node> path, Scalar hits, Schedule schedule) {
            List<Node> start = schedule.site().start();
            if (path.isEmpty() || !(path.get(0) instanceof Node.Loop outermost) || start.size() != 1) {
                return Optional.empty();
            }
            Set<Scalar> needed = new HashSet<>();
            List<Node> slice = slice(start, path, needed, hits);
            boolean carried = path.stream()
                    .anyMatch(node ->
                            node instanceof Node.Loop loop && !Collections.disjoint(Liveness.carriedBy(loop), needed));
            if (carried
                    || Trees.all(slice, Node.Loop.class).size()
                            > path.stream().filter(Node.Loop.class::isInstance).count()
                    || !Trees.all(slice, Node.Repeat.class).isEmpty()
                    || !Collections.disjoint(Liveness.of(slice).exposed(), Trees.assigned(start))) {
                return Optional.empty();
            }
            List<Node.Load> loads = Trees.all(slice, Node.Load.class);
            return schedule.analyses()
                    .dependences(outermost, schedule.site().place())
                    .granted()
                    .filter(found -> found.all().stream()
                            .noneMatch(each -> each.source() instanceof Node.Store && loads.contains(each.sink())))
                    .map(found -> new Slice(slice, found.assumptions()));
        }
    }

    /** Follows the heaviest statement at each level, and ends at the last branch on the way whose odds are open. */
    private static List<Node> pathIn(List<Node> nodes) {
        Optional<Node> heaviest = nodes.stream()
                .filter(node -> node instanceof Node.Loop || node instanceof Node.If)
                .max(Comparator.comparingInt(node -> Guarded.weight(List.of(node))));
        List<Node> below =
                heaviest.map(node -> pathIn(node.bodies().get(armOf(node)))).orElse(List.of());
        return heaviest.filter(node -> !below.isEmpty() || (node instanceof Node.If branch && Guarded.isOpen(branch)))
                .map(node -> Trees.concat(List.of(node), below))
                .orElse(List.of());
    }

    static int armOf(Node node) {
        return node instanceof Node.If branch ? Guarded.heavierArm(branch) : 0;
    }

    /** The way along the path, which ends in a hit, and of the statements before it those that decide it. */
    private static List<Node> slice(List<Node> nodes, List<Node> path, Set<Scalar> needed, Scalar hits) {
        Node next = path.get(0);
        List<Node> inside = path.size() > 1
                ? slice(next.bodies().get(armOf(next)), path.subList(1, path.size()), needed, hits)
                : List.of(new Node.Compute(
                        hits,
                        Operation.of(Opcode.ADD),
                        List.of(hits, Operand.of(Type.I32, 1)),
                        next.origin().placeOnly()));
        needed.addAll(Trees.scalarsIn(next.operands()));
        Node way = next.withBodies(
                next instanceof Node.Loop
                        ? List.of(inside)
                        : armOf(next) == 0 ? List.of(inside, List.of()) : List.of(List.of(), inside));
        return Trees.concat(
                feeding(
                        nodes.stream()
                                .takeWhile(node -> !Trees.same(node, next))
                                .toList(),
                        needed),
                List.of(way));
    }

    private static List<Node> feeding(List<Node> nodes, Set<Scalar> needed) {
        Deque<Node> kept = new ArrayDeque<>();
        for (int i = nodes.size() - 1; i >= 0; i--) {
            Node node = nodes.get(i);
            if (!Collections.disjoint(Trees.assigned(List.of(node)), needed)) {
                kept.addFirst(node instanceof Node.If ? Trees.mapBodies(node, body -> feeding(body, needed)) : node);
                needed.addAll(Trees.read(List.of(kept.getFirst())));
            }
        }
        return List.copyOf(kept);
    }

    /** Runs one iteration of each loop for each sample, in scalars of its own. */
    private static List<Node> sampled(List<Node> slice, Scalar hits, Node near) {
        Map<Scalar, Scalar> fresh = Trees.assigned(slice).stream()
                .filter(scalar -> !scalar.equals(hits))
                .collect(Collectors.toMap(
                        scalar -> scalar, scalar -> scalar.twin(), (first, second) -> first, LinkedHashMap::new));
        List<Node> own = Trees.substitute(slice, Substitution.ofScalars(fresh));
        Origin origin = near.origin().placeOnly();
        BiFunction<Integer, Integer, Node.Loop> samples = (from, to) -> Node.Loop.of(
                        "sample", Polynomial.of(from), Polynomial.of(to), near, sample -> atSample(own, sample, 0))
                .with(LoopHints.Role.PROBE)
                .with(LoopHints.ForLlvm.VECTORIZED);
        return List.of(
                new Node.Copy(hits, Operand.of(Type.I32, 0), origin),
                samples.apply(0, FIRST_SAMPLES),
                new Node.If(
                        atLeast(hits, 1),
                        List.of(samples.apply(FIRST_SAMPLES, SAMPLES).with(LoopHints.ForLlvm.KEEP_ROLLED)),
                        List.of(),
                        origin));
    }

    private static Condition atLeast(Scalar hits, int least) {
        return Condition.atLeast(Polynomial.of(new Symbol.Variable(hits, false)), Polynomial.of(least));
    }

    static List<Node> atSample(List<Node> nodes, Polynomial sample, int depth) {
        return nodes.stream()
                .flatMap(node -> {
                    if (!(node instanceof Node.Loop loop)) {
                        return Stream.of(Trees.mapBodies(node, body -> atSample(body, sample, depth)));
                    }
                    Origin origin = loop.origin().placeOnly();
                    Scalar part = new Scalar("part", Type.I8);
                    Polynomial turn = sample.times(STEPS[depth % STEPS.length]).plus(STEPS[(depth + 1) % STEPS.length]);
                    Polynomial iteration = loop.lower()
                            .plus(Polynomial.of(new Symbol.Variable(part, true))
                                    .times(loop.trips().min(Polynomial.of(Integer.MAX_VALUE)))
                                    .floorDiv(PARTS));
                    return Stream.of(
                            new Node.Copy(part, new Operand.Index(turn, Type.I8), origin),
                            new Node.If(
                                    Condition.less(loop.lower(), loop.upper()),
                                    Trees.substitute(
                                            atSample(loop.body(), sample, depth + 1),
                                            Substitution.of(loop.counter(), iteration)),
                                    List.of(),
                                    origin));
                })
                .toList();
    }

    Sampling withQuorum(int least) {
        return new Sampling(path, probe, hits, assumptions, least);
    }

    /** Runs the schedule's statements only if enough samples hit. */
    Schedule guard(Schedule schedule) {
        Assumption common = new Assumption(Assumption.Kind.SIZE, atLeast(hits, quorum));
        Node version = Version.node(
                List.of(common), dense(schedule.body()), schedule.site().start());
        String step = "version if %d of %d samples pass the condition".formatted(quorum, SAMPLES);
        return schedule.advanced(step, Trees.concat(probe, List.of(version)), Knowledge.NONE)
                .assuming(assumptions)
                .testing(enoughTests(schedule));
    }

    /** Where a rare condition skips whole loops, the original does little but test it, and the samples must be few beside that. */
    private List<Assumption> enoughTests(Schedule schedule) {
        Polynomial tests = path.stream()
                .takeWhile(node -> !(node instanceof Node.If branch && Guarded.isOpen(branch)))
                .filter(Node.Loop.class::isInstance)
                .map(loop -> ((Node.Loop) loop).trips())
                .reduce(Polynomial.ONE, Polynomial::times);
        return Trees.hasLoop(List.of(path.get(path.size() - 1)))
                        && !tests.isConstant()
                        && Loops.areSteadyIn(schedule.site().start(), List.of(new Operand.Index(tests, Type.I64)))
                ? List.of(Version.atLeast(tests, FEWEST_TESTS))
                : List.of();
    }

    Schedule asIfDense(Schedule schedule) {
        return schedule.merged(dense(schedule.body()), History.NONE, Knowledge.NONE);
    }

    /** So few samples may well show twice the true share. */
    private List<Node> dense(List<Node> nodes) {
        List<Node.If> branches = path.stream()
                .filter(Node.If.class::isInstance)
                .map(Node.If.class::cast)
                .filter(Guarded::isOpen)
                .toList();
        double least = Math.pow(Math.pow((double) quorum / SAMPLES, 1.5) * 0.8, 1.0 / branches.size());
        Map<Long, Odds> known = new HashMap<>();
        branches.forEach(branch -> known.put(
                branch.origin().statement(), armOf(branch) == 0 ? new Odds(least, 1) : new Odds(0, 1 - least)));
        return withOdds(nodes, known);
    }

    private static List<Node> withOdds(List<Node> nodes, Map<Long, Odds> known) {
        return Trees.rewrite(nodes, node -> {
            if (node instanceof Node.VectorLoop vector) {
                return List.of(new Node.VectorLoop(
                        (Node.Loop) withOdds(List.of(vector.effects()), known).get(0),
                        vector.code(),
                        vector.mostLanes()));
            }
            return List.of(
                    node instanceof Node.If branch
                                    && known.containsKey(branch.origin().statement())
                            ? new Node.If(
                                    branch.condition(),
                                    branch.then(),
                                    branch.otherwise(),
                                    branch.origin()
                                            .with(known.getOrDefault(
                                                    branch.origin().statement(), Odds.UNKNOWN)))
                            : node);
        });
    }
}
