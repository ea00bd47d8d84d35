package dev.loopwright.pass.vplan.stop;

import dev.loopwright.analysis.Analyses;
import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.ir.Comparison;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the iterations of a {@link Search} that lanes cannot run: the one that ends it, one that gives a new value to a
 * scalar which the lanes take as steady, and a rare one that has no vector form.
 */
public final class Events {
    /** Which of the scalars that an iteration may leave as they are count as steady. */
    public enum Steady {
        /** Those whose new value is no function of the old. Sums and running indices stay in lanes. */
        REPLACED,
        ALL
    }

    final Search search;
    final Logic logic;
    final Straightening iteration;
    final Logic.Test exit;
    final Logic.Test any;

    /** For each scalar that passes from one iteration to the next and is not steady, the copy of its first value. */
    final Map<Scalar, Scalar> carried = new LinkedHashMap<>();

    final List<Scalar> steady = new ArrayList<>();
    final Set<Scalar> entries = new HashSet<>();
    private final Origin origin;
    private final Map<List<Operand>, Logic.Test> changes = new HashMap<>();

    /** @param limits the comparisons of the counter that hold in every iteration of the lanes, with their outcomes */
    Events(
            Search search,
            Set<Scalar> liveAfter,
            Steady steady,
            IdentityHashMap<Node, Boolean> limits,
            Analyses analyses) {
        this.search = search;
        this.logic = new Logic(search.repeat());
        this.iteration = new Straightening(logic, analyses, limits);
        this.origin = search.repeat().origin().placeOnly();
        Set<Scalar> passed = Liveness.of(List.of(search.repeat())).before(liveAfter);
        passed.retainAll(Trees.assigned(search.body()));
        passed.forEach(scalar -> carried.put(scalar, iteration.enter(scalar, origin)));
        entries.addAll(carried.values());
        iteration.follow(search.body(), Logic.TRUE, false);
        Operand again = search.repeat().again();
        Logic.Test goesOn = iteration.testOf(
                again instanceof Scalar flag ? iteration.valueOf(flag).orElse(flag) : again, origin);
        this.exit = logic.not(goesOn);
        Logic.Test events = logic.or(exit, iteration.troubled());
        for (Scalar scalar : passed) {
            Scalar entry = Objects.requireNonNull(carried.get(scalar));
            Scalar last = iteration.valueOf(scalar).orElse(entry);
            Logic.Test change = change(last, entry);
            if (!logic.implies(goesOn, change)
                    && (steady == Steady.ALL || logic.implies(change, exit) || !isUpdated(last, entry))) {
                events = logic.or(events, change);
                carried.remove(scalar);
                this.steady.add(scalar);
            }
        }
        this.any = events;
    }

    /** The comparisons of the counter with a bound that end the loop, each with its outcome while it does not. */
    static IdentityHashMap<Node, Boolean> limitsOf(Search search, Analyses analyses) {
        Events events = new Events(search, Set.of(), Steady.REPLACED, new IdentityHashMap<>(), analyses);
        IdentityHashMap<Node, Boolean> limits = new IdentityHashMap<>();
        for (Node.Compute test : Trees.all(search.body(), Node.Compute.class)) {
            boolean below = test.operation().equals(Operation.of(Comparison.SLT));
            if ((below || test.operation().equals(Operation.of(Comparison.SGE)))
                    && test.operands().get(0).equals(new Operand.Index(Polynomial.of(search.counter()), Type.I64))
                    && test.operands().get(1) instanceof Operand.Index bound
                    && !bound.value().mentions(search.counter())
                    && Collections.disjoint(Trees.scalarsIn(List.of(bound)), Trees.assigned(search.body()))) {
                Logic.Test holds = events.iteration.testOf(events.iteration.resultOf(test), events.origin);
                if (events.logic.implies(below ? events.logic.not(holds) : holds, events.exit)) {
                    limits.put(test, below);
                }
            }
        }
        return limits;
    }

    /** When the value may differ from the one at the start of the iteration. */
    private Logic.Test change(Operand value, Scalar entry) {
        Logic.Test known = changes.get(List.of(value, entry));
        if (known != null || value.equals(entry)) {
            return Objects.requireNonNullElse(known, Logic.FALSE);
        }
        Line line = iteration.definitionOf(value).orElse(null);
        Logic.Test change = Logic.TRUE;
        if (entry.type().equals(Type.I1)) {
            change = logic.differ(iteration.testOf(value, origin), iteration.testOf(entry, origin));
        } else if (line instanceof Line.Choice choice) {
            change = logic.choose(choice.test(), change(choice.then(), entry), change(choice.otherwise(), entry));
        } else if (line instanceof Line.Statement statement
                && statement.node() instanceof Node.Compute extreme
                && extreme.operands().contains(entry)) {
            Operand rival = extreme.operands()
                    .get(
                            extreme.operands().get(0).equals(entry)
                                    ? extreme.operands().size() - 1
                                    : 0);
            change = mayBeat(extreme.operation())
                    .map(order -> iteration.compare(order, rival, entry, origin))
                    .orElse(Logic.TRUE);
        }
        changes.put(List.of(value, entry), change);
        return change;
    }

    /** For a minimum or a maximum, how a value compares that it may pick in place of the other. A tie may be one of two zeros. */
    private static Optional<Comparison> mayBeat(Operation operation) {
        return Optional.ofNullable(
                switch (operation.callee().replaceFirst("^llvm\\.(\\w+).*", "$1")) {
                    case "smax" -> Comparison.SGT;
                    case "smin" -> Comparison.SLT;
                    case "umax" -> Comparison.UGT;
                    case "umin" -> Comparison.ULT;
                    case "maxnum", "maximum" -> Comparison.F_UGE;
                    case "minnum", "minimum" -> Comparison.F_ULE;
                    default -> null;
                });
    }

    /** Whether one of the values that the scalar may take is computed from the old one, other than as an extreme. */
    private boolean isUpdated(Scalar last, Scalar entry) {
        Set<Operand> holding = new HashSet<>(Set.of(entry));
        Set<Operand> updated = new HashSet<>();
        for (Line line : iteration.lines()) {
            boolean passesOn = !(line instanceof Line.Statement statement)
                    || (statement.node() instanceof Node.Compute compute
                            && mayBeat(compute.operation()).isPresent());
            if (!Collections.disjoint(line.operands(), updated) || !Collections.disjoint(line.operands(), holding)) {
                line.target()
                        .ifPresent(
                                passesOn && Collections.disjoint(line.operands(), updated)
                                        ? holding::add
                                        : updated::add);
            }
        }
        return updated.contains(last);
    }

    /** The scalars that the line reads, the flags of its condition included. */
    Set<Scalar> inputsOf(Line line) {
        Set<Scalar> inputs = Trees.scalarsIn(line.operands());
        inputs.addAll(logic.flagsIn(line.test()));
        return inputs;
    }

    /** These scalars, and all that the iteration computes from them. */
    Set<Scalar> reachedFrom(Set<Scalar> sources, boolean andTheCounter) {
        Set<Scalar> reached = new HashSet<>(sources);
        for (Line line : iteration.lines()) {
            if (!Collections.disjoint(inputsOf(line), reached)
                    || (andTheCounter && Trees.symbolsOf(line.operands()).anyMatch(search.counter()::equals))) {
                line.target().ifPresent(reached::add);
            }
        }
        return reached;
    }
}
