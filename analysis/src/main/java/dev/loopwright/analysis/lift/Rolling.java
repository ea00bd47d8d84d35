package dev.loopwright.analysis.lift;

import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Undoes an unrolling, by the author or by clang, where the loop for the remaining iterations shows what one step is.
 *
 * <pre>
 * for (c = 0; c &lt; n/2; c++) { S(2*c); S(2*c + 1); }
 * for (k = n/2*2; k &lt; n; k++) S(k);                   =&gt;  for (k = 0; k &lt; n; k++) S(k);
 * </pre>
 */
record Rolling(List<Node> nest, List<Scalar> results) {
    private static final int MOST_COPIES = 16;

    List<Node> apply(List<Node> nodes, Facts facts) {
        List<Node> rolled = new ArrayList<>();
        for (Node node : nodes) {
            Optional<Node.Loop> whole = node instanceof Node.Loop rest
                            && !rolled.isEmpty()
                            && rolled.get(rolled.size() - 1) instanceof Node.Loop unrolled
                    ? roll(unrolled, rest, facts)
                    : Optional.empty();
            whole.ifPresentOrElse(
                    loop -> rolled.set(rolled.size() - 1, loop), () -> rolled.add(facts.mapBodies(node, this::apply)));
        }
        return rolled;
    }

    private Optional<Node.Loop> roll(Node.Loop unrolled, Node.Loop rest, Facts facts) {
        List<Node> both = List.of(unrolled, rest);
        long steps = Trees.all(rest.body(), Node.Memory.class).size();
        long copies = steps == 0
                ? 0
                : Math.round(
                        (double) Trees.all(unrolled.body(), Node.Memory.class).size() / steps);
        if (copies < 2 || copies > MOST_COPIES || !isPlain(unrolled) || !isPlain(rest)) {
            return Optional.empty();
        }
        Polynomial start = facts.simplify(rest.lower())
                .minus(facts.simplify(unrolled.upper().max(unrolled.lower())).times(copies));
        Polynomial first = Polynomial.of(unrolled.counter()).times(copies).plus(start);
        List<Node> again = LongStream.range(0, copies)
                .mapToObj(copy -> Trees.substitute(rest.body(), Substitution.of(rest.counter(), first.plus(copy))))
                .flatMap(List::stream)
                .toList();
        Set<Scalar> seen = new LinkedHashSet<>(results);
        seen.addAll(Trees.read(Trees.rewrite(nest, node -> both.contains(node) ? List.of() : List.of(node))));
        seen.addAll(Liveness.of(unrolled.body()).exposed());
        seen.addAll(Liveness.of(rest.body()).exposed());
        Map<Object, Integer> numbers = new HashMap<>();
        if (!outcome(unrolled.body(), seen, numbers).equals(outcome(again, seen, numbers))) {
            return Optional.empty();
        }
        // The hints of a remainder say that it is short.
        return Optional.of(new Node.Loop(
                rest.counter(),
                unrolled.lower().times(copies).plus(start),
                facts.simplify(rest.upper().max(rest.lower())),
                rest.body(),
                LoopHints.NONE,
                unrolled.origin()));
    }

    private static boolean isPlain(Node.Loop loop) {
        return loop.hints().marks().isEmpty()
                && loop.body().stream()
                        .allMatch(node -> node instanceof Node.Memory
                                || node instanceof Node.Compute
                                || node instanceof Node.Copy)
                && Trees.symbolsIn(List.of(loop)).stream().noneMatch(Symbol.Variable.class::isInstance);
    }

    /** The stores in their order, and then the values of some scalars. Equal values have equal numbers. */
    private static List<Object> outcome(List<Node> statements, Set<Scalar> seen, Map<Object, Integer> numbers) {
        List<Object> outcome = new ArrayList<>();
        Map<Operand, Integer> values = new HashMap<>();
        ToIntFunction<Object> number = key -> numbers.computeIfAbsent(key, unused -> numbers.size());
        ToIntFunction<Operand> value = operand -> values.getOrDefault(operand, number.applyAsInt(operand));
        for (Node node : statements) {
            List<Integer> inputs =
                    node.operands().stream().map(value::applyAsInt).collect(Collectors.toCollection(ArrayList::new));
            Object kind = node.origin().attachments().get("tbaa");
            if (node instanceof Node.Store store) {
                outcome.add(List.of(inputs, store.access().align(), kind));
            } else if (node instanceof Node.Load load) {
                values.put(
                        load.target(),
                        number.applyAsInt(List.of(
                                inputs, load.target().type(), load.access().align(), kind, outcome.size())));
            } else if (node instanceof Node.Compute compute) {
                if (commutes(compute.operation())) {
                    inputs.subList(0, 2).sort(null);
                }
                values.put(
                        compute.target(),
                        number.applyAsInt(
                                List.of(compute.operation(), compute.target().type(), inputs)));
            } else {
                values.put(node.assigned().orElseThrow(), inputs.get(0));
            }
        }
        seen.forEach(scalar -> outcome.add(value.applyAsInt(scalar)));
        return outcome;
    }

    private static boolean commutes(Operation operation) {
        return operation.calls("llvm.fmuladd")
                || Stream.of(Opcode.ADD, Opcode.MUL, Opcode.FADD, Opcode.FMUL).anyMatch(operation::is);
    }
}
