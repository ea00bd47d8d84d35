package dev.loopwright.pass.vplan.stop;

import dev.loopwright.analysis.flow.DeadStatements;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.pass.vplan.build.Stopping;
import dev.loopwright.pass.vplan.build.Unsupported;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the lines of an iteration as statements: first those that find an event, and then the others, as they run without one. */
final class Separation {
    private final Events events;
    private final Logic logic;
    private final Foresight foresight;
    private final Logic.Test quiet;
    private final Origin origin;
    private final Map<Logic.Test, Operand> flags =
            new HashMap<>(Map.of(Logic.TRUE, Operand.of(Value.of(true)), Logic.FALSE, Operand.of(Value.of(false))));
    private final List<Node> nodes = new ArrayList<>();

    Separation(Events events, Foresight foresight) {
        this.events = events;
        this.logic = events.logic;
        this.foresight = foresight;
        this.quiet = logic.not(events.any);
        this.origin = events.search.repeat().origin().placeOnly();
    }

    Uneventful result(Optional<Polynomial> limit) {
        if (events.any.isConstant()) {
            throw Unsupported.because(
                    "Recurrence",
                    "{Statement} has no iteration that stands out from the others",
                    events.search.repeat());
        }
        Set<Scalar> needed = neededByTest();
        Map<Boolean, List<Line>> lines = events.iteration.lines().stream()
                .collect(Collectors.partitioningBy(
                        line -> line.target().filter(needed::contains).isPresent()));
        lines.getOrDefault(true, List.of())
                .forEach(line -> write(
                        line, line instanceof Line.Statement statement ? foresight.admit(statement) : line.test()));
        Scalar event = new Scalar("event", Type.I1);
        nodes.add(new Node.Copy(event, flagOf(events.any), origin));
        List<Node> test = List.copyOf(nodes);
        nodes.clear();
        lines.getOrDefault(false, List.of()).forEach(line -> write(line, logic.within(quiet, line.test())));
        events.carried.keySet().forEach(scalar -> nodes.add(new Node.Copy(scalar, lastValueOf(scalar), origin)));
        Set<Scalar> carried = new LinkedHashSet<>(events.carried.keySet());
        List<Node> work = DeadStatements.remove(List.copyOf(nodes), carried);
        events.steady.forEach(scalar -> nodes.add(new Node.Copy(scalar, lastValueOf(scalar), origin)));
        List<Node> effects = DeadStatements.remove(
                nodes, Stream.concat(carried.stream(), events.steady.stream()).toList());
        return new Uneventful(
                test,
                work,
                effects,
                new Stopping(event, foresight.probes()),
                limit,
                carried,
                events.any.equals(events.exit),
                foresight.echoes());
    }

    /** A lane's test may read what the lane before it passes on. */
    private Set<Scalar> neededByTest() {
        Map<Scalar, Scalar> passedOn = new HashMap<>();
        events.carried.forEach((scalar, entry) ->
                Trees.scalarsIn(List.of(lastValueOf(scalar))).forEach(last -> passedOn.put(entry, last)));
        Set<Scalar> needed = new HashSet<>();
        for (Deque<Scalar> waiting = new ArrayDeque<>(logic.flagsIn(events.any)); !waiting.isEmpty(); ) {
            Scalar next = waiting.pop();
            if (needed.add(next)) {
                events.iteration.definitionOf(next).ifPresent(line -> waiting.addAll(events.inputsOf(line)));
                Optional.ofNullable(passedOn.get(next)).ifPresent(waiting::add);
            }
        }
        return needed;
    }

    private Operand lastValueOf(Scalar scalar) {
        Operand value = events.iteration
                .valueOf(scalar)
                .map(Operand.class::cast)
                .orElse(Operand.of(Value.poison(scalar.type())));
        while (events.iteration.definitionOf(value).orElse(null) instanceof Line.Choice choice
                && logic.within(quiet, choice.test()).isConstant()) {
            value = logic.within(quiet, choice.test()).equals(Logic.TRUE) ? choice.then() : choice.otherwise();
        }
        return value;
    }

    private void write(Line line, Logic.Test test) {
        if (line instanceof Line.Choice choice) {
            nodes.add(
                    test.isConstant() || choice.result().type().equals(Type.I1)
                            ? new Node.Copy(
                                    choice.result(),
                                    !test.isConstant()
                                            ? flagOf(test)
                                            : test.equals(Logic.TRUE) ? choice.then() : choice.otherwise(),
                                    choice.origin())
                            : new Node.Compute(
                                    choice.result(),
                                    Operation.of(Opcode.SELECT),
                                    List.of(flagOf(test), choice.then(), choice.otherwise()),
                                    choice.origin()));
            return;
        }
        Node node = ((Line.Statement) line).node();
        if (test.equals(Logic.TRUE)) {
            nodes.add(node);
            return;
        }
        line.target()
                .ifPresent(target -> nodes.add(new Node.Copy(target, Operand.of(Value.poison(target.type())), origin)));
        if (!test.equals(Logic.FALSE)) {
            nodes.add(new Node.If(new Condition.Truth(flagOf(test), true), List.of(node), List.of(), origin));
        }
    }

    private Operand flagOf(Logic.Test test) {
        Operand known = flags.get(test);
        if (known != null) {
            return known;
        }
        Logic.Test high = test.given(test.rank, true);
        Logic.Test low = test.given(test.rank, false);
        Scalar flag = logic.flagOf(test);
        if (!high.equals(Logic.TRUE) || !low.equals(Logic.FALSE)) {
            List<Operand> operands = List.of(flag, flagOf(high), flagOf(low));
            flag = new Scalar("holds", Type.I1);
            nodes.add(new Node.Compute(flag, Operation.of(Opcode.SELECT), operands, origin));
        }
        flags.put(test, flag);
        return flag;
    }
}
