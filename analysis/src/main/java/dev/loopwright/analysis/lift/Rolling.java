package dev.loopwright.analysis.lift;

import dev.loopwright.analysis.dependence.Aliasing;
import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Undoes an unrolling, by the author or by clang.
 *
 * <pre>
 * for (c = 0; c &lt; n/2; c++) { S(2*c); S(2*c + 1); }
 * for (k = n/2*2; k &lt; n; k++) S(k);                    =&gt;   for (k = 0; k &lt; n; k++) S(k);
 * </pre>
 */
record Rolling(List<Node> nest, List<Scalar> results, Aliasing aliasing) {
    private static final int MOST_COPIES = 64;

    List<Node> apply(List<Node> nodes, Facts facts) {
        List<Node> rolled = new ArrayList<>();
        for (int i = 0; i < nodes.size(); i++) {
            Node node = nodes.get(i);
            Optional<Node> whole = node instanceof Node.Loop unrolled
                            && i + 1 < nodes.size()
                            && nodes.get(i + 1) instanceof Node.Loop rest
                    ? withRest(unrolled, rest, facts)
                    : Optional.empty();
            i += whole.isPresent() ? 1 : 0;
            rolled.add(whole.orElseGet(() -> node instanceof Node.Loop loop && isPlain(loop)
                    ? alone(loop)
                    : facts.mapBodies(node, this::apply)));
        }
        return rolled;
    }

    /** The loop for the remaining iterations shows what one step is. */
    private Optional<Node> withRest(Node.Loop unrolled, Node.Loop rest, Facts facts) {
        long steps = Trees.all(rest.body(), Node.Memory.class).size();
        long copies = steps == 0
                ? 0
                : Math.round(
                        (double) Trees.all(unrolled.body(), Node.Memory.class).size() / steps);
        if (copies < 2
                || copies > MOST_COPIES
                || !isPlain(unrolled)
                || !isPlain(rest)
                || !Trees.scalarsIn(Stream.concat(unrolled.operands().stream(), rest.operands().stream())
                                .toList())
                        .isEmpty()) {
            return Optional.empty();
        }
        Polynomial start = facts.simplify(rest.lower())
                .minus(facts.simplify(unrolled.upper().max(unrolled.lower())).times(copies));
        // The hints of a remainder say that it is short.
        Node.Loop whole = new Node.Loop(
                rest.counter(),
                unrolled.lower().times(copies).plus(start),
                facts.simplify(rest.upper().max(rest.lower())),
                Outcomes.relaxed(rest.body()),
                LoopHints.NONE,
                unrolled.origin());
        return Optional.<Node>of(whole).filter(unused -> agree(List.of(unrolled, rest), whole, copies, start));
    }

    private Node alone(Node.Loop unrolled) {
        Symbol counter = unrolled.counter();
        List<Operand> moving = unrolled.body().stream()
                .flatMap(node -> node.operands().stream())
                .filter(operand -> Trees.symbolsOf(List.of(operand)).anyMatch(counter::equals))
                .toList();
        FirstCopy first = new FirstCopy(unrolled);
        int most = first.mostCopies();
        for (int copies = Math.min(most, MOST_COPIES); copies > 1; copies--) {
            int parts = copies;
            if (most % copies == 0
                    && moving.stream().anyMatch(operand -> operand.type() instanceof Type.Pointer)
                    && moving.stream()
                            .allMatch(operand -> stepDivides(((Operand.Index) operand).value(), counter, parts))) {
                Node.Loop whole = unrolled.withBounds(
                                unrolled.lower().times(copies), unrolled.upper().times(copies))
                        .withBody(Outcomes.relaxed(first.of(copies).stream()
                                .map(node -> slowed(node, counter, parts))
                                .toList()));
                if (agree(List.of(unrolled), whole, copies, Polynomial.ZERO)) {
                    return whole;
                }
            }
        }
        return unrolled;
    }

    private static boolean stepDivides(Polynomial value, Symbol counter, int parts) {
        return value.stride(counter)
                .filter(step -> step.dividedBy(Polynomial.of(parts)).remainder().isZero())
                .isPresent();
    }

    /** The statement for a counter that runs so many times as fast. */
    private static Node slowed(Node node, Symbol counter, int parts) {
        UnaryOperator<Polynomial> slow = value -> value.substitute(counter, Polynomial.ZERO)
                .plus(value.stride(counter).orElseThrow().floorDiv(parts).times(Polynomial.of(counter)));
        List<Operand> operands = node.operands().stream()
                .map(operand -> operand instanceof Operand.Index index
                        ? new Operand.Index(slow.apply(index.value()), index.type())
                        : operand)
                .toList();
        if (node instanceof Node.Memory memory) {
            Access old = memory.access();
            Access access = new Access(old.base(), slow.apply(old.offset()), old.type(), old.size(), old.align());
            return node instanceof Node.Store
                    ? new Node.Store(access, operands.get(0), node.origin())
                    : memory.with(access);
        }
        return node instanceof Node.Compute compute
                ? new Node.Compute(compute.target(), compute.operation(), operands, node.origin())
                : new Node.Copy(node.assigned().orElseThrow(), operands.get(0), node.origin());
    }

    /** Whether an iteration of the first of the old loops does what so many of the new one do. */
    private boolean agree(List<Node.Loop> old, Node.Loop whole, long copies, Polynomial start) {
        Node.Loop unrolled = old.get(0);
        Polynomial first = Polynomial.of(unrolled.counter()).times(copies).plus(start);
        List<Node> again = LongStream.range(0, copies)
                .mapToObj(copy -> Trees.substitute(whole.body(), Substitution.of(whole.counter(), first.plus(copy))))
                .flatMap(List::stream)
                .toList();
        Set<Scalar> seen = new LinkedHashSet<>(results);
        seen.addAll(Trees.read(Trees.rewrite(
                nest, node -> node instanceof Node.Loop loop && old.contains(loop) ? List.of() : List.of(node))));
        seen.addAll(Liveness.of(unrolled.body()).exposed());
        seen.addAll(Liveness.of(whole.body()).exposed());
        Outcomes outcomes = new Outcomes(aliasing);
        return outcomes.of(unrolled.body(), seen).equals(outcomes.of(again, seen));
    }

    private static boolean isPlain(Node.Loop loop) {
        return loop.hints().marks().isEmpty()
                && loop.body().stream()
                        .allMatch(node -> node instanceof Node.Memory
                                || node instanceof Node.Compute
                                || node instanceof Node.Copy);
    }
}
