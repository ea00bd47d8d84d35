package dev.loopwright.pass.vplan.stop;

import dev.loopwright.analysis.Analyses;
import dev.loopwright.analysis.cost.LaneRules;
import dev.loopwright.analysis.dependence.Aliasing;
import dev.loopwright.analysis.flow.Speculation;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.ir.Comparison;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Odds;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.pass.vplan.build.Unsupported;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns one iteration of a loop into {@link Line}s. What it does with flags becomes {@link Logic}. */
final class Straightening {
    private static final double RARE = 0.1;
    private static final Operand YES = Operand.of(Value.of(true));
    private static final Operand NO = Operand.of(Value.of(false));

    private final Logic logic;
    private final Aliasing aliasing;
    private final VectorUnit unit;
    private final IdentityHashMap<Node, Boolean> decided;
    private final List<Line> lines = new ArrayList<>();
    private final Map<Scalar, Line> definitions = new HashMap<>();
    private final Map<Operand, Logic.Test> tests = new HashMap<>(Map.of(YES, Logic.TRUE, NO, Logic.FALSE));
    private final Map<List<Object>, Scalar> computed = new HashMap<>();
    private final IdentityHashMap<Node, Scalar> results = new IdentityHashMap<>();

    /** What memory is known to hold, and under which conditions. */
    private final Map<Access, Held> memory = new HashMap<>();

    private final Map<Scalar, Scalar> values = new HashMap<>();
    private Logic.Test troubled = Logic.FALSE;

    private record Held(Node.Memory since, Operand value, Logic.Test when) {}

    /** @param decided by identity, the comparisons whose outcome is known */
    Straightening(Logic logic, Analyses analyses, IdentityHashMap<Node, Boolean> decided) {
        this.logic = logic;
        this.aliasing = analyses.aliasing();
        this.unit = analyses.target().vectors().orElseThrow();
        this.decided = decided;
    }

    List<Line> lines() {
        return lines;
    }

    Optional<Line> definitionOf(Operand value) {
        return Optional.ofNullable(definitions.get(value));
    }

    /** When a branch that is known to be rare leads to a statement that has no vector form. */
    Logic.Test troubled() {
        return troubled;
    }

    /** The value that the scalar has by now. Empty if that is poison. */
    Optional<Scalar> valueOf(Scalar scalar) {
        return Optional.ofNullable(values.get(scalar));
    }

    Scalar resultOf(Node statement) {
        return Objects.requireNonNull(results.get(statement));
    }

    /** Returns the copy that stands for what the scalar holds when the iteration starts. */
    Scalar enter(Scalar scalar, Origin origin) {
        Scalar entry = scalar.twin();
        add(new Line.Statement(new Node.Copy(entry, scalar, origin), Logic.TRUE));
        values.put(scalar, entry);
        return entry;
    }

    /** @param path when the statements run */
    void follow(List<Node> nodes, Logic.Test path, boolean rare) {
        for (Node node : nodes) {
            if (node instanceof Node.If branch && !(branch.condition() instanceof Condition.Outside)) {
                branch(branch, path, rare);
            } else if (!node.bodies().isEmpty() || node instanceof Node.VectorLoop) {
                throw Unsupported.because("UnsupportedStatement", "{Statement} cannot run in lanes", node);
            } else {
                if (rare
                        && (node instanceof Node.Opaque
                                || (node instanceof Node.Compute compute && !LaneRules.hasVectorForm(compute, unit)))) {
                    troubled = logic.or(troubled, path);
                }
                Optional<Scalar> value = statement(node, path);
                value.ifPresent(result -> results.put(node, result));
                node.assigned().ifPresent(target -> values.compute(target, (unused, old) -> value.orElse(null)));
            }
        }
    }

    private void branch(Node.If branch, Logic.Test path, boolean rare) {
        Logic.Test condition = conditionOf(branch);
        Odds odds = branch.origin().odds();
        Map<Scalar, Scalar> before = new HashMap<>(values);
        follow(branch.then(), logic.and(path, condition), rare || odds.most() < RARE);
        Map<Scalar, Scalar> then = new HashMap<>(values);
        values.clear();
        values.putAll(before);
        follow(branch.otherwise(), logic.and(path, logic.not(condition)), rare || odds.least() > 1 - RARE);
        for (Scalar scalar : Trees.assigned(List.of(branch))) {
            Scalar chosen = then.get(scalar);
            if (chosen != null) {
                values.merge(
                        scalar,
                        chosen,
                        (other, same) -> choice(
                                scalar,
                                condition,
                                chosen,
                                other,
                                branch.origin().placeOnly()));
            }
        }
    }

    private Logic.Test conditionOf(Node.If branch) {
        Origin origin = branch.origin().placeOnly();
        Condition condition = branch.condition().substitute(current(branch));
        if (condition instanceof Condition.Truth truth) {
            return truth.expected() ? testOf(truth.value(), origin) : logic.not(testOf(truth.value(), origin));
        }
        Condition.Sign sign = (Condition.Sign) condition;
        Comparison comparison = switch (sign.relation()) {
            case NON_NEGATIVE -> Comparison.SGE;
            case ZERO -> Comparison.EQ;
            case NON_ZERO -> Comparison.NE;
        };
        return compare(comparison, new Operand.Index(sign.value(), Type.I64), Operand.of(Type.I64, 0), origin);
    }

    Logic.Test compare(Comparison comparison, Operand left, Operand right, Origin origin) {
        return testOf(
                compute(
                        new Node.Compute(
                                new Scalar("holds", Type.I1), Operation.of(comparison), List.of(left, right), origin),
                        Logic.TRUE),
                origin);
    }

    /** Each flag is frozen, since a lane may compute one that the original would have skipped. */
    Logic.Test testOf(Operand flag, Origin origin) {
        return tests.computeIfAbsent(flag, unused -> {
            Scalar frozen = new Scalar("holds", Type.I1);
            add(new Line.Statement(
                    new Node.Compute(frozen, Operation.of(Opcode.FREEZE), List.of(flag), origin), Logic.TRUE));
            return logic.of(frozen);
        });
    }

    /** Puts the values by now in place of the scalars that the node reads. */
    private Substitution current(Node node) {
        return Substitution.ofScalars(Trees.scalarsIn(node.operands()).stream()
                .filter(values::containsKey)
                .collect(Collectors.toMap(scalar -> scalar, values::get)));
    }

    private Optional<Scalar> statement(Node written, Logic.Test path) {
        Node node = withNewTarget(written.substituteOwn(current(written)));
        Boolean outcome = decided.get(written);
        if (outcome != null) {
            return Optional.of(flag(node.assigned().orElseThrow(), outcome ? Logic.TRUE : Logic.FALSE, node.origin()));
        } else if (node instanceof Node.Copy copy) {
            return copy.source().equals(Operand.of(Value.poison(copy.target().type())))
                    ? Optional.empty()
                    : Optional.of(named(copy.target(), copy.source(), copy.origin()));
        } else if (node instanceof Node.Compute compute) {
            return Optional.of(compute(compute, path));
        } else if (node instanceof Node.Load load) {
            Held held = memory.get(load.access());
            if (held != null && logic.implies(path, held.when)) {
                return Optional.of(named(load.target(), held.value, load.origin()));
            }
            memory.put(load.access(), new Held(load, load.target(), path));
        } else if (node instanceof Node.Store store) {
            memory.values().removeIf(held -> aliasing.mayMeetAtOnce(store, held.since));
            memory.put(store.access(), new Held(store, store.value(), path));
        } else {
            memory.clear();
        }
        add(new Line.Statement(node, path));
        return node.assigned();
    }

    private static Node withNewTarget(Node node) {
        Optional<Scalar> target = node.assigned().map(old -> old.twin());
        if (node instanceof Node.Copy copy) {
            return new Node.Copy(target.orElseThrow(), copy.source(), node.origin());
        } else if (node instanceof Node.Compute compute) {
            return new Node.Compute(target.orElseThrow(), compute.operation(), compute.operands(), node.origin());
        } else if (node instanceof Node.Load load) {
            return new Node.Load(target.orElseThrow(), load.access(), node.origin());
        }
        return node instanceof Node.Opaque call
                ? new Node.Opaque(target, call.operation(), call.operands(), node.origin(), call.effect())
                : node;
    }

    private Scalar named(Scalar fresh, Operand value, Origin origin) {
        if (value instanceof Scalar scalar) {
            return scalar;
        } else if (tests.containsKey(value)) {
            return flag(fresh, testOf(value, origin), origin);
        }
        add(new Line.Statement(new Node.Copy(fresh, value, origin), Logic.TRUE));
        return fresh;
    }

    private Scalar compute(Node.Compute node, Logic.Test path) {
        Scalar target = node.target();
        Operation operation = node.operation();
        List<Operand> operands = node.operands();
        Origin origin = node.origin().placeOnly();
        if (operation.is(Opcode.SELECT) && operands.get(0).type().equals(Type.I1)) {
            return choice(target, testOf(operands.get(0), origin), operands.get(1), operands.get(2), origin);
        } else if (target.type().equals(Type.I1)
                && Stream.of(Opcode.AND, Opcode.OR, Opcode.XOR).anyMatch(operation::is)) {
            Logic.Test left = testOf(operands.get(0), origin);
            Logic.Test right = testOf(operands.get(1), origin);
            return flag(
                    target,
                    operation.is(Opcode.AND)
                            ? logic.and(left, right)
                            : operation.is(Opcode.OR) ? logic.or(left, right) : logic.differ(left, right),
                    origin);
        } else if (!Speculation.isHarmless(node)) {
            add(new Line.Statement(node, path));
            return target;
        }
        return computed.computeIfAbsent(List.of(operation, target.type(), operands), unused -> {
            add(new Line.Statement(node, Logic.TRUE));
            return target;
        });
    }

    private Scalar choice(Scalar like, Logic.Test test, Operand then, Operand otherwise, Origin origin) {
        Scalar result = like.twin();
        if (then.equals(otherwise) || test.isConstant()) {
            return named(result, test.equals(Logic.TRUE) ? then : otherwise, origin);
        } else if (like.type().equals(Type.I1)) {
            return flag(result, logic.choose(test, testOf(then, origin), testOf(otherwise, origin)), origin);
        }
        add(new Line.Choice(result, test, then, otherwise, origin));
        return result;
    }

    private Scalar flag(Scalar fresh, Logic.Test test, Origin origin) {
        add(new Line.Choice(fresh, test, YES, NO, origin));
        tests.put(fresh, test);
        return fresh;
    }

    private void add(Line line) {
        lines.add(line);
        line.target().ifPresent(target -> definitions.put(target, line));
    }
}
