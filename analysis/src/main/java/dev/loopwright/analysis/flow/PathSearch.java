package dev.loopwright.analysis.flow;

import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Interval;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Follows a scalar along each way through a loop's body, to see whether it is a {@link RunningIndex}. */
final class PathSearch {
    private static final int MOST_PATHS = 32;
    private static final int LONGEST_STEP = 1 << 12;

    /** A constant, or the scalar's value at the start of the iteration plus a constant. */
    private record Known(boolean relative, long offset) {}

    private record State(
            Map<Scalar, Known> values,
            Map<Operand, Boolean> truths,
            List<RunningIndex.Decision> decisions,
            Map<Node.Memory, Long> offsets) {
        State copy() {
            return new State(
                    new HashMap<>(values), new HashMap<>(truths), new ArrayList<>(decisions), new HashMap<>(offsets));
        }
    }

    private final Set<Scalar> assigned;
    private final Set<Scalar> reached;

    /** What the scalar's next value is computed from. */
    private final Set<Scalar> feeding = new HashSet<>();

    /** The accesses that some path reaches with an unknown address. */
    private final Set<Node.Memory> lost = new HashSet<>();

    private PathSearch(List<Node> body, Scalar scalar) {
        List<Node> all = Trees.all(body);
        this.assigned = Trees.assigned(body);
        this.reached = Influence.of(all, scalar);
        feeding.add(scalar);
        for (int known = 0; known < feeding.size(); ) {
            known = feeding.size();
            all.stream()
                    .filter(node -> node.assigned().filter(feeding::contains).isPresent())
                    .flatMap(node -> Trees.scalarsIn(node.operands()).stream())
                    .filter(read -> !read.type().equals(Type.I1))
                    .forEach(feeding::add);
            all.stream()
                    .filter(node -> node instanceof Node.If branch && matters(branch))
                    .flatMap(node -> Trees.scalarsIn(node.operands()).stream())
                    .filter(flag -> all.stream()
                            .anyMatch(node -> constantFlag(node).isPresent()
                                    && node.assigned().equals(Optional.of(flag))))
                    .forEach(feeding::add);
        }
    }

    /** A block that several branches lead to is guarded by such a flag. */
    private static Optional<Boolean> constantFlag(Node node) {
        return node instanceof Node.Copy copy
                        && copy.source() instanceof Operand.Invariant invariant
                        && invariant.value() instanceof Value.Int constant
                        && copy.target().type().equals(Type.I1)
                ? Optional.of(constant.value() != 0)
                : Optional.empty();
    }

    static Optional<List<RunningIndex.Path>> of(List<Node> body, Scalar scalar) {
        PathSearch search = new PathSearch(body, scalar);
        State start = new State(
                new HashMap<>(Map.of(scalar, new Known(true, 0))), new HashMap<>(), new ArrayList<>(), new HashMap<>());
        List<RunningIndex.Path> paths = new ArrayList<>();
        for (State end : search.through(body, List.of(start))) {
            Known last = end.values.get(scalar);
            if (last == null || !last.relative) {
                return Optional.empty();
            }
            end.offsets.keySet().removeAll(search.lost);
            paths.add(new RunningIndex.Path(last.offset, end.decisions, end.offsets));
        }
        return Optional.of(paths).filter(all -> all.size() <= MOST_PATHS);
    }

    private List<State> through(List<Node> nodes, List<State> before) {
        List<State> states = before;
        for (int i = 0; i < nodes.size() && states.size() <= MOST_PATHS; i++) {
            Node node = nodes.get(i);
            states = states.stream()
                    .flatMap(state -> through(node, state).stream())
                    .toList();
        }
        return states;
    }

    private List<State> through(Node node, State state) {
        if (node instanceof Node.If branch && matters(branch)) {
            Optional<Condition.Truth> truth =
                    branch.condition() instanceof Condition.Truth tested ? Optional.of(tested) : Optional.empty();
            boolean expected = truth.map(Condition.Truth::expected).orElse(true);
            return fork(
                    node,
                    truth.map(Condition.Truth::value),
                    expected,
                    state,
                    (taken, holds) -> through(branch.bodies().get(holds ? 0 : 1), List.of(taken)));
        } else if (node instanceof Node.Compute choice
                && feeding.contains(choice.target())
                && choice.operands().stream()
                        .limit(1)
                        .anyMatch(first -> first.type().equals(Type.I1))) {
            return fork(
                    node,
                    Optional.of(choice.operands().get(0)),
                    true,
                    state,
                    (taken, holds) -> assign(taken, node, chosen(choice, holds, taken)));
        } else if (node instanceof Node.Memory memory) {
            visit(memory, state);
        }
        return assign(
                state,
                node,
                node instanceof Node.Copy copy
                        ? valueOf(copy.source(), state)
                        : node instanceof Node.Compute compute ? sum(compute, state) : Optional.empty());
    }

    private boolean matters(Node.If branch) {
        return !Collections.disjoint(Trees.assigned(List.of(branch)), feeding)
                || !Collections.disjoint(Trees.read(List.of(branch)), reached);
    }

    /** A flag that was tested before falls the same way again. */
    private static List<State> fork(
            Node node,
            Optional<Operand> flag,
            boolean expected,
            State state,
            BiFunction<State, Boolean, List<State>> next) {
        Optional<Boolean> decided = flag.map(state.truths::get);
        if (decided.isPresent()) {
            return next.apply(state, decided.get() == expected);
        }
        List<State> all = new ArrayList<>();
        for (boolean holds : List.of(true, false)) {
            State taken = state.copy();
            flag.ifPresent(tested -> taken.truths.put(tested, holds == expected));
            taken.decisions.add(new RunningIndex.Decision(node, holds));
            all.addAll(next.apply(taken, holds));
        }
        return all;
    }

    private static List<State> assign(State state, Node node, Optional<Known> value) {
        for (Scalar target : Trees.assigned(List.of(node))) {
            state.truths.remove(target);
            constantFlag(node).ifPresent(holds -> state.truths.put(target, holds));
            value.ifPresentOrElse(known -> state.values.put(target, known), () -> state.values.remove(target));
        }
        return List.of(state);
    }

    private void visit(Node.Memory memory, State state) {
        List<Optional<Known>> moving = memory.access().address().symbols().stream()
                .flatMap(symbol -> symbol instanceof Symbol.Variable variable && assigned.contains(variable.scalar())
                        ? Stream.of(valueOf(variable.scalar(), state))
                        : Stream.empty())
                .toList();
        Optional<Known> index = moving.size() == 1 ? moving.get(0).filter(Known::relative) : Optional.empty();
        if (index.isEmpty() || state.offsets.put(memory, index.get().offset) != null) {
            lost.add(memory);
        }
    }

    private static Optional<Known> chosen(Node.Compute choice, boolean holds, State state) {
        if (choice.operation().is(Opcode.SELECT)) {
            return valueOf(choice.operands().get(holds ? 1 : 2), state);
        }
        int one = choice.operation().is(Opcode.ZEXT) ? 1 : choice.operation().is(Opcode.SEXT) ? -1 : 0;
        return Optional.of(new Known(false, holds ? one : 0)).filter(unused -> one != 0);
    }

    private static Optional<Known> sum(Node.Compute compute, State state) {
        Operation operation = compute.operation();
        long weight = operation.is(Opcode.ADD)
                ? 1
                : operation.is(Opcode.SUB) ? -1 : operation instanceof Operation.Gep gep ? bytesOf(gep.source()) : 0;
        if (weight == 0 || compute.operands().size() != 2) {
            return Optional.empty();
        }
        return valueOf(compute.operands().get(0), state)
                .flatMap(left -> valueOf(compute.operands().get(1), state)
                        .filter(right -> !right.relative || (operation.is(Opcode.ADD) && !left.relative))
                        .map(right -> new Known(left.relative || right.relative, left.offset + weight * right.offset))
                        // A constant that wraps would be another one.
                        .filter(sum -> Math.abs(sum.offset)
                                <= Math.min(
                                        LONGEST_STEP,
                                        Interval.signed(compute.target().type().bits())
                                                .most()
                                                .longValue())));
    }

    private static int bytesOf(Type element) {
        return (element instanceof Type.Int || element instanceof Type.Floating)
                        && Integer.bitCount(element.bits()) == 1
                ? element.bits() / Byte.SIZE
                : 0;
    }

    private static Optional<Known> valueOf(Operand operand, State state) {
        return operand instanceof Operand.Invariant invariant
                        && invariant.value() instanceof Value.Int constant
                        && -LONGEST_STEP <= constant.value()
                        && constant.value() <= LONGEST_STEP
                ? Optional.of(new Known(false, constant.value()))
                : Optional.ofNullable(state.values.get(operand));
    }
}
