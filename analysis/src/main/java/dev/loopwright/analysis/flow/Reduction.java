package dev.loopwright.analysis.flow;

import dev.loopwright.ir.Flag;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A scalar that a loop only ever combines with other values by one operation, so that nothing sees a partial result.
 *
 * @param chain the accumulator, and the scalars that hold it on its way through an iteration
 * @param steps the statements that combine it with another value
 */
public record Reduction(Scalar accumulator, Kind kind, Set<Scalar> chain, List<Node.Compute> steps) {
    /** The combining operations. A subtraction from the accumulator counts as an addition. */
    public enum Kind {
        ADD,
        MUL,
        AND,
        OR,
        XOR,
        SMAX,
        SMIN,
        UMAX,
        UMIN,
        FADD,
        FMUL;

        public boolean isFloating() {
            return this == FADD || this == FMUL;
        }
    }

    /** Whether the values may be combined in any order. */
    public boolean isReorderable() {
        return !kind.isFloating()
                || steps.stream().allMatch(step -> step.operation().flags().has(Flag.REASSOC));
    }

    public static Optional<Reduction> of(Node.Loop loop, Scalar accumulator, Set<Scalar> liveAfter) {
        List<Node> nodes = Trees.all(loop.body());
        Set<Scalar> chain = Influence.of(nodes, accumulator);
        Set<Scalar> exposed = Liveness.of(loop.body()).exposed();
        if (chain.stream()
                .anyMatch(member ->
                        !member.equals(accumulator) && (exposed.contains(member) || liveAfter.contains(member)))) {
            return Optional.empty();
        }
        Set<Kind> kinds = EnumSet.noneOf(Kind.class);
        List<Node.Compute> steps = new ArrayList<>();
        for (Node node : nodes) {
            boolean involved = node.assigned().filter(chain::contains).isPresent()
                    || !Collections.disjoint(Trees.scalarsIn(node.operands()), chain);
            if (involved && !passesOn(node, chain)) {
                Optional<Kind> kind = node instanceof Node.Compute step ? kindOf(step, chain) : Optional.empty();
                if (kind.isEmpty()) {
                    return Optional.empty();
                }
                kinds.add(kind.get());
                steps.add((Node.Compute) node);
            }
        }
        return kinds.size() == 1
                ? Optional.of(new Reduction(accumulator, kinds.iterator().next(), chain, steps))
                : Optional.empty();
    }

    private static boolean passesOn(Node node, Set<Scalar> chain) {
        if (node instanceof Node.Compute select && select.operation().is(Opcode.SELECT)) {
            List<Operand> operands = select.operands();
            return isOutside(operands.get(0), chain)
                    && isMember(operands.get(1), chain)
                    && isMember(operands.get(2), chain);
        }
        return node instanceof Node.Copy copy && isMember(copy.source(), chain);
    }

    private static Optional<Kind> kindOf(Node.Compute step, Set<Scalar> chain) {
        List<Operand> operands = step.operands();
        int[] uses = IntStream.range(0, operands.size())
                .filter(i -> !isOutside(operands.get(i), chain))
                .toArray();
        if (uses.length != 1 || !isMember(operands.get(uses[0]), chain)) {
            return Optional.empty();
        }
        Operation operation = step.operation();
        if (operation instanceof Operation.Simple simple) {
            return Optional.ofNullable(
                    switch (simple.opcode()) {
                        case ADD -> Kind.ADD;
                        case SUB -> uses[0] == 0 ? Kind.ADD : null;
                        case MUL -> Kind.MUL;
                        case AND -> Kind.AND;
                        case OR -> Kind.OR;
                        case XOR -> Kind.XOR;
                        case FADD -> Kind.FADD;
                        case FSUB -> uses[0] == 0 ? Kind.FADD : null;
                        case FMUL -> Kind.FMUL;
                        default -> null;
                    });
        } else if (operation.calls("llvm.fmuladd") && uses[0] == 2) {
            return Optional.of(Kind.FADD);
        }
        return Stream.of(Kind.SMAX, Kind.SMIN, Kind.UMAX, Kind.UMIN)
                .filter(kind -> operation.calls("llvm." + kind.name().toLowerCase(Locale.ROOT)))
                .findFirst();
    }

    private static boolean isMember(Operand operand, Set<Scalar> chain) {
        return operand instanceof Scalar scalar && chain.contains(scalar);
    }

    private static boolean isOutside(Operand operand, Set<Scalar> chain) {
        return Collections.disjoint(Trees.scalarsIn(List.of(operand)), chain);
    }

    /** The statements without the promises about partial results, which another order would falsify. */
    public List<Node> relax(List<Node> nodes) {
        return Trees.rewrite(
                nodes,
                node -> List.of(
                        node instanceof Node.Compute compute && chain.contains(compute.target())
                                ? new Node.Compute(
                                        compute.target(),
                                        compute.operation().withoutPoison(),
                                        compute.operands(),
                                        compute.origin())
                                : node));
    }
}
