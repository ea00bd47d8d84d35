package dev.loopwright.analysis.lift;

import dev.loopwright.analysis.flow.DeadStatements;
import dev.loopwright.analysis.flow.Influence;
import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Guesses what one step of an unrolled loop is: the first of its stores, and the first terms of its sums.
 *
 * <pre>
 * a[3*i] = x; s += b[3*i]; a[3*i + 1] = x; s += b[3*i + 1]; ...   =&gt;   a[3*i] = x; s += b[3*i];
 * </pre>
 */
final class FirstCopy {
    private static final int MOST_TERMS = 256;

    /** The body, with a new scalar for each assignment. */
    private final List<Node> statements = new ArrayList<>();

    private final Map<Scalar, Scalar> latest = new HashMap<>();
    private final Map<Operand, Node.Compute> definitions = new HashMap<>();
    private final Set<Scalar> carried;

    FirstCopy(Node.Loop loop) {
        this.carried = Liveness.carriedBy(loop);
        for (Node node : loop.body()) {
            Substitution current = Substitution.ofScalars(latest);
            List<Operand> operands = current.apply(node.operands());
            Optional<Scalar> target = node.assigned().map(old -> old.twin());
            if (node instanceof Node.Compute compute) {
                Node.Compute fresh =
                        new Node.Compute(target.orElseThrow(), compute.operation(), operands, node.origin());
                definitions.put(fresh.target(), fresh);
                statements.add(fresh);
            } else if (node instanceof Node.Load load) {
                statements.add(new Node.Load(target.orElseThrow(), load.access().substitute(current), node.origin()));
            } else if (node instanceof Node.Copy && operands.get(0) instanceof Scalar same && !carried.contains(same)) {
                target = Optional.of(same);
            } else {
                statements.add(
                        node instanceof Node.Copy
                                ? new Node.Copy(target.orElseThrow(), operands.get(0), node.origin())
                                : node.substituteOwn(current));
            }
            target.ifPresent(fresh -> latest.put(node.assigned().orElseThrow(), fresh));
        }
    }

    /** The most copies that the body can consist of. */
    int mostCopies() {
        return IntStream.concat(
                        IntStream.of(Trees.all(statements, Node.Store.class).size()),
                        carried.stream().mapToInt(sum -> partsOf(sum).size()))
                .reduce(
                        0,
                        (left, right) -> BigInteger.valueOf(left)
                                .gcd(BigInteger.valueOf(right))
                                .intValue());
    }

    List<Node> of(int copies) {
        List<Node.Store> stores = Trees.all(statements, Node.Store.class);
        List<Node> first = new ArrayList<>(statements);
        first.removeAll(stores.subList(stores.size() / copies, stores.size()));
        for (Scalar sum : carried) {
            List<Operand> all = partsOf(sum);
            List<Operand> parts = all.subList(0, all.size() / copies);
            Optional<Node.Compute> step = reorderable(sum);
            step.ifPresentOrElse(
                    last -> parts.forEach(term ->
                            first.add(new Node.Compute(sum, last.operation(), List.of(sum, term), last.origin()))),
                    () -> parts.stream()
                            .skip(Math.max(0, parts.size() - 1))
                            .forEach(value -> first.add(new Node.Copy(
                                    sum, value, statements.get(0).origin().placeOnly()))));
        }
        return DeadStatements.remove(first, carried);
    }

    private Optional<Node.Compute> reorderable(Scalar sum) {
        return Optional.ofNullable(definitions.get(latest.get(sum)))
                .filter(last -> Outcomes.isAssociative(last.operation())
                        && termsOf(last).contains(sum));
    }

    /** In the order of the body: the terms of a sum of integers, or else the values that the scalar goes through. */
    private List<Operand> partsOf(Scalar sum) {
        Collection<? extends Operand> parts = reorderable(sum)
                .<Collection<? extends Operand>>map(this::termsOf)
                .orElseGet(() -> Influence.of(statements, sum));
        return statements.stream()
                .flatMap(node -> node.assigned().stream())
                .filter(parts::contains)
                .map(Operand.class::cast)
                .toList();
    }

    private Set<Operand> termsOf(Node.Compute last) {
        Set<Operand> terms = new HashSet<>();
        Deque<Operand> waiting = new ArrayDeque<>(last.operands());
        for (int steps = 0; !waiting.isEmpty() && steps < 2 * MOST_TERMS; steps++) {
            Operand next = waiting.pop();
            Node.Compute inner = definitions.get(next);
            if (inner != null
                    && inner.operation().withoutPoison().equals(last.operation().withoutPoison())) {
                waiting.addAll(inner.operands());
            } else {
                terms.add(next);
            }
        }
        return terms;
    }
}
