package dev.loopwright.pass.vplan.stop;

import dev.loopwright.analysis.Analyses;
import dev.loopwright.analysis.cost.LaneRules;
import dev.loopwright.analysis.flow.Speculation;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.pass.vplan.build.Stopping;
import dev.loopwright.pass.vplan.build.Unsupported;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Decides how the statements that find the next event can run in lanes that lie past it, where the original never gets. */
final class Foresight {
    private static final int LONGEST_STRIDE = 256;

    private final Events events;
    private final Logic logic;
    private final Analyses analyses;
    private final Set<Scalar> varying;

    /** What may be another value in the lanes after an event. */
    private final Set<Scalar> doubtful;

    private final boolean allDoubtful;
    private final Map<Scalar, Stopping.Probe> probes = new HashMap<>();
    private final List<Node> echoes = new ArrayList<>();

    Foresight(Events events, Analyses analyses) {
        this.events = events;
        this.logic = events.logic;
        this.analyses = analyses;
        this.varying = events.reachedFrom(Set.copyOf(events.carried.values()), true);
        this.doubtful = events.reachedFrom(events.entries, false);
        this.allDoubtful = !events.exit.equals(Logic.FALSE)
                || stores(events.iteration.lines()).anyMatch(store -> logic.implies(store.test(), events.any));
    }

    Map<Scalar, Stopping.Probe> probes() {
        return probes;
    }

    /**
     * For each load that has moved ahead of a store of its own iteration, one that reads the same an iteration later. If
     * the two meet, that makes a dependence which lanes do not keep.
     */
    List<Node> echoes() {
        return echoes;
    }

    private static Stream<Line.Statement> stores(List<Line> lines) {
        return lines.stream()
                .flatMap(line -> line instanceof Line.Statement statement && statement.node() instanceof Node.Store
                        ? Stream.of(statement)
                        : Stream.empty());
    }

    /** Returns the condition under which the statement is to run. */
    Logic.Test admit(Line.Statement statement) {
        Node node = statement.node();
        if (node instanceof Node.Opaque) {
            throw Unsupported.because("NoVectorForm", "{Statement} has no vector form that gives the same bits", node);
        } else if (node instanceof Node.Load load) {
            List<Line> lines = events.iteration.lines();
            stores(lines.subList(0, lines.indexOf(statement)))
                    .filter(store -> !logic.implies(store.test(), events.any)
                            && analyses.aliasing().mayMeetAtOnce(load, (Node.Store) store.node()))
                    .findAny()
                    .ifPresent(store -> moveAhead(load));
        }
        Scalar target = node.assigned().orElseThrow();
        boolean always = statement.test().equals(Logic.TRUE);
        if (Speculation.isHarmless(node)
                || !(allDoubtful || doubtful.contains(target))
                || (always && !varying.contains(target))) {
            return statement.test();
        } else if (!(node instanceof Node.Load load)
                || !Collections.disjoint(Trees.scalarsIn(node.operands()), varying)
                || !LaneRules.isOfWholeElements(load.access())) {
            throw mayFault(node);
        }
        return probe((Node.Load) node, statement.test());
    }

    private Logic.Test probe(Node.Load load, Logic.Test when) {
        long stride = load.access()
                .address()
                .stride(events.search.counter())
                .map(step -> step.asLong().orElse(Integer.MAX_VALUE))
                .orElse((long) Integer.MAX_VALUE);
        // The scalar loop has just run an iteration, and has gone on.
        boolean readLast = logic.implies(logic.not(when), events.exit) && !isComputed(load.operands());
        boolean untilFault = stride == load.access().size()
                && analyses.target().vectors().orElseThrow().has(VectorUnit.Ability.FAULT_ONLY_FIRST)
                // Its mask must not need the lane before, which may be what it loads.
                && !(readLast
                        && !Collections.disjoint(
                                logic.flagsIn(when), events.reachedFrom(Set.copyOf(events.carried.values()), false)));
        if (stride == 0 && readLast) {
            return Logic.TRUE;
        } else if (stride == 0
                || Math.abs(stride) > LONGEST_STRIDE
                || !(untilFault || readLast || when.equals(Logic.TRUE))) {
            throw mayFault(load);
        } else if (!analyses.target().mayReadUnusedBytes()) {
            throw Unsupported.because(
                    "UnsafeLoad",
                    "in lanes, {Statement} would read bytes that the original does not, which a sanitizer or tagged memory reports",
                    load);
        }
        probes.put(
                load.target(),
                untilFault
                        ? Stopping.Probe.UNTIL_FAULT
                        : when.equals(Logic.TRUE) ? Stopping.Probe.IN_PAGE : Stopping.Probe.IN_LAST_PAGE);
        return untilFault ? when : Logic.TRUE;
    }

    private static Unsupported mayFault(Node node) {
        return Unsupported.because(
                "UnsafeLoad",
                "{Statement} decides how far the loop goes, and might fault in a lane past that point",
                node);
    }

    private void moveAhead(Node.Load load) {
        if (!Collections.disjoint(Trees.scalarsIn(load.operands()), varying)) {
            throw Unsupported.because(
                    "Dependence",
                    "{Statement} decides how far the loop goes, and may read what its iteration has just stored",
                    load);
        }
        Symbol counter = events.search.counter();
        echoes.add(new Node.Load(
                new Scalar("echo", load.target().type()),
                load.access()
                        .substitute(
                                Substitution.of(counter, Polynomial.of(counter).plus(-1))),
                load.origin().anew()));
    }

    private boolean isComputed(List<Operand> operands) {
        return Trees.scalarsIn(operands).stream()
                .anyMatch(scalar -> events.iteration.definitionOf(scalar).isPresent());
    }
}
