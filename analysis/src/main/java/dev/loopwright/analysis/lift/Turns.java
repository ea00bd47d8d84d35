package dev.loopwright.analysis.lift;

import static java.util.Objects.requireNonNull;

import dev.loopwright.analysis.flow.DeadStatements;
import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Unrolls a loop whose arrays take turns, so that each copy of its body has arrays of its own.
 *
 * <pre>
 * for (t &lt; n) {                  for (round) {
 *   step(to, from);         =&gt;     step(b, a);
 *   swap(to, from);                if (2*round + 1 &lt; n) step(a, b);
 * }                              }
 * </pre>
 */
final class Turns {
    private static final int LONGEST_PERIOD = 3;
    private static final int MOST_STATEMENTS = 500;

    private final Statements statements;
    private final List<Node> nest;
    private final List<Scalar> results;

    /** One iteration of a round, and what is known after it. */
    private record Turn(List<Node> body, Map<Scalar, Operand> after) {}

    private Turns(Statements statements, List<Node> nest, List<Scalar> results) {
        this.statements = statements;
        this.nest = nest;
        this.results = results;
    }

    static List<Node> unroll(List<Node> nest, List<Scalar> results, Statements statements, Facts facts) {
        return DeadStatements.remove(new Turns(statements, nest, results).in(nest, facts), results);
    }

    private List<Node> in(List<Node> nodes, Facts facts) {
        List<Node> done = new ArrayList<>();
        for (Node node : nodes) {
            Optional<List<Node>> unrolled = node instanceof Node.Loop loop
                            && choicesIn(loop.body()) > 0
                            && !loop.forbidsRestructuring()
                            && Trees.scalarsIn(loop.operands()).isEmpty()
                            && Trees.all(loop.body()).size() <= MOST_STATEMENTS
                    ? IntStream.rangeClosed(2, LONGEST_PERIOD)
                            .boxed()
                            .flatMap(period -> unrolled(loop, period, starts(done), facts).stream())
                            .findFirst()
                    : Optional.empty();
            done.addAll(unrolled.orElseGet(
                    () -> List.of(Trees.hasLoop(List.of(node)) ? facts.mapBodies(node, this::in) : node)));
        }
        return done;
    }

    private static Map<Scalar, Operand> starts(List<Node> before) {
        Map<Scalar, Operand> starts = new LinkedHashMap<>();
        for (Node node : before) {
            starts.keySet().removeAll(Trees.assigned(List.of(node)));
            if (node instanceof Node.Copy copy
                    && copy.source() instanceof Operand.Invariant
                    && (copy.target().type() instanceof Type.Int
                            || copy.target().type().equals(Type.PTR))) {
                starts.put(copy.target(), copy.source());
            }
        }
        return starts;
    }

    /** How often a scalar from outside the inner loops picks their memory, or picks among them. */
    private static long choicesIn(List<Node> body) {
        Set<Scalar> outer =
                Trees.assigned(Trees.rewrite(body, node -> node instanceof Node.Loop ? List.of() : List.of(node)));
        return Trees.all(body, Node.Loop.class).stream()
                        .flatMap(loop -> Trees.all(loop.body(), Node.Memory.class).stream())
                        .filter(memory -> !Collections.disjoint(
                                Trees.scalarsIn(List.of(memory.access().pointer())), outer))
                        .count()
                + body.stream()
                        .filter(node -> node instanceof Node.If branch
                                && branch.condition() instanceof Condition.Truth
                                && Trees.hasLoop(branch.then())
                                && Trees.hasLoop(branch.otherwise()))
                        .count();
    }

    private Optional<List<Node>> unrolled(Node.Loop loop, int period, Map<Scalar, Operand> starts, Facts facts) {
        Node.Loop rounds = new Node.Loop(
                new Symbol.Counter("round"),
                Polynomial.ZERO,
                loop.trips().ceilDiv(period),
                List.of(),
                loop.hints(),
                loop.origin());
        Settled settled = new Settled(statements, starts);
        Set<Scalar> outside = readOutside(loop);
        Set<Scalar> own = Trees.assigned(loop.body());
        own.removeAll(outside);
        own.removeAll(Liveness.carriedBy(loop));
        List<Turn> turns = new ArrayList<>();
        for (int turn = 0; turn < period; turn++) {
            Polynomial step = loop.lower()
                    .plus(Polynomial.of(rounds.counter()).times(period))
                    .plus(turn);
            Condition.Sign runs = Condition.less(step, loop.upper());
            List<Node> body = settled.through(
                    Trees.withFresh(turn == 0 ? Set.of() : own, loop.body(), Map.of(loop.counter(), step)),
                    facts.inside(rounds).and(runs));
            if (choicesIn(body) >= choicesIn(loop.body())) {
                return Optional.empty();
            }
            turns.add(new Turn(
                    turn == 0
                            ? body
                            : List.of(new Node.If(
                                    runs, body, List.of(), loop.origin().placeOnly())),
                    settled.values()));
        }
        Map<Scalar, Operand> returning = new LinkedHashMap<>(starts);
        returning.entrySet().retainAll(settled.values().entrySet());
        return returning.equals(starts)
                ? Optional.of(withLastValues(
                        loop,
                        rounds.withBody(turns.stream()
                                .flatMap(turn -> turn.body.stream())
                                .toList()),
                        turns,
                        outside))
                : unrolled(loop, period, returning, facts);
    }

    private Set<Scalar> readOutside(Node.Loop loop) {
        Set<Scalar> read = Trees.read(Trees.rewrite(nest, node -> Trees.same(node, loop) ? List.of() : List.of(node)));
        read.addAll(results);
        return read;
    }

    /** What the last iteration leaves follows from their number, so the loop need not keep track of it. */
    private static List<Node> withLastValues(Node.Loop loop, Node.Loop rounds, List<Turn> turns, Set<Scalar> outside) {
        Set<Scalar> read = Trees.read(rounds.body());
        List<Scalar> known = Trees.assigned(loop.body()).stream()
                .filter(scalar -> outside.contains(scalar)
                        && !read.contains(scalar)
                        && turns.stream().allMatch(turn -> turn.after.get(scalar) instanceof Operand.Invariant))
                .toList();
        Origin origin = loop.origin().placeOnly();
        Polynomial last = loop.trips().plus(-1);
        Polynomial lastTurn = last.minus(last.floorDiv(turns.size()).times(turns.size()));
        List<Node> settle = IntStream.range(0, turns.size())
                .<Node>mapToObj(turn -> new Node.If(
                        Condition.equal(lastTurn, Polynomial.of(turn)),
                        known.stream()
                                .<Node>map(scalar -> new Node.Copy(
                                        scalar,
                                        requireNonNull(turns.get(turn).after.get(scalar)),
                                        origin))
                                .toList(),
                        List.of(),
                        origin))
                .toList();
        return List.of(
                rounds.withBody(Trees.rewrite(
                        rounds.body(),
                        node -> node.assigned().filter(known::contains).isPresent() ? List.of() : List.of(node))),
                new Node.If(Condition.atLeast(last, Polynomial.ZERO), settle, List.of(), origin));
    }
}
