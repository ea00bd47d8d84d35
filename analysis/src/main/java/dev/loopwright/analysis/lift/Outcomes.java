package dev.loopwright.analysis.lift;

import dev.loopwright.analysis.dependence.Aliasing;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Says what straight code does, in terms that are equal for two stretches only if they do the same. */
final class Outcomes {
    private static final int MOST_TERMS = 256;

    private final Aliasing aliasing;

    /** Each distinct value is a scalar, so that it can stand in an address. */
    private final Map<Object, Scalar> known = new HashMap<>();

    private final Map<Scalar, Terms> sums = new HashMap<>();

    private record Terms(Operation operation, List<Long> terms) {}

    Outcomes(Aliasing aliasing) {
        this.aliasing = aliasing;
    }

    /** Whether integers may be combined by it in any order, once it has lost its flags. */
    static boolean isAssociative(Operation operation) {
        return Stream.of(Opcode.ADD, Opcode.MUL, Opcode.AND, Opcode.OR, Opcode.XOR)
                        .anyMatch(operation::is)
                || Stream.of("smin", "smax", "umin", "umax").anyMatch(name -> operation.calls("llvm." + name));
    }

    /** The statements without the promises that equal outcomes do not cover. */
    static List<Node> relaxed(List<Node> statements) {
        return statements.stream()
                .map(node -> node instanceof Node.Compute compute && isAssociative(compute.operation())
                        ? new Node.Compute(
                                compute.target(),
                                compute.operation().withoutPoison(),
                                compute.operands(),
                                compute.origin())
                        : node)
                .toList();
    }

    /** The stores in their order, and then the values of some scalars. */
    List<Object> of(List<Node> statements, Set<Scalar> seen) {
        List<Node.Store> stores = new ArrayList<>();
        Map<Scalar, Scalar> values = new HashMap<>();
        Substitution current = Substitution.ofScalars(values);
        for (Node node : relaxed(statements)) {
            List<Scalar> inputs =
                    current.apply(node.operands()).stream().map(this::valueOf).toList();
            if (node instanceof Node.Store store) {
                stores.add(new Node.Store(store.access().substitute(current), inputs.get(0), store.origin()));
            } else if (node instanceof Node.Load load) {
                values.put(load.target(), loaded(load.with(load.access().substitute(current)), stores));
            } else {
                values.put(
                        node.assigned().orElseThrow(),
                        node instanceof Node.Compute compute ? computed(compute, inputs) : inputs.get(0));
            }
        }
        return Stream.<Object>concat(
                        stores.stream().map(store -> List.of(cellOf(store), store.value())),
                        seen.stream().map(current::rename))
                .toList();
    }

    private Scalar loaded(Node.Memory load, List<Node.Store> stores) {
        int before = stores.size();
        while (before > 0 && !aliasing.mayMeetAtOnce(stores.get(before - 1), load)) {
            before--;
        }
        return before > 0 && stores.get(before - 1).access().equals(load.access())
                ? valueOf(stores.get(before - 1).value())
                : named(List.of(cellOf(load), before), load.access().type());
    }

    private static List<Object> cellOf(Node.Memory memory) {
        return List.of(memory.access(), memory.origin().attachments().only("tbaa", "alias.scope", "noalias"));
    }

    private Scalar computed(Node.Compute compute, List<Scalar> inputs) {
        Operation operation = compute.operation();
        List<Long> terms = new ArrayList<>();
        for (Scalar input : inputs) {
            Terms inner = sums.get(input);
            terms.addAll(
                    inner != null && inner.operation.equals(operation) && inner.terms.size() < MOST_TERMS
                            ? inner.terms
                            : List.of(input.serial()));
        }
        boolean commutes = operation.calls("llvm.fmuladd") || operation.is(Opcode.FADD) || operation.is(Opcode.FMUL);
        terms.subList(0, isAssociative(operation) ? terms.size() : commutes ? 2 : 0)
                .sort(null);
        Scalar value = named(
                List.of(operation, compute.target().type(), terms),
                compute.target().type());
        if (isAssociative(operation)) {
            sums.put(value, new Terms(operation, terms));
        }
        return value;
    }

    private Scalar valueOf(Operand operand) {
        return operand instanceof Scalar scalar ? scalar : named(operand, operand.type());
    }

    private Scalar named(Object key, Type type) {
        return known.computeIfAbsent(key, unused -> new Scalar("value", type));
    }
}
