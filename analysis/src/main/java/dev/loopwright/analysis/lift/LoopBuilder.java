package dev.loopwright.analysis.lift;

import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.Block;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.cfg.NaturalLoop;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Interval;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds the node of one loop: a counted loop if its trip count is known on entry, else a repeat. */
record LoopBuilder(
        Region region, Evaluator evaluator, Statements statements, Obligations obligations, TreeBuilder tree) {
    /** The loop, and the edges that leave it. */
    List<Node> build(NaturalLoop loop, Facts facts) {
        Optional<Recurrences.Count> count = evaluator.recurrences().count(loop);
        if (count.isPresent() && isTestable(loop, count.get().stays(), facts)) {
            return counted(loop, count.get(), facts);
        } else if (count.isEmpty()
                && loop.children().isEmpty()
                && !region.calls.exist()
                && !region.decisions.uncounted.contains(loop.header())) {
            return search(loop, facts);
        } else if (region.decisions.uncounted.add(loop.header())
                && evaluator.recurrences().isReliedOn(loop)) {
            throw new Decisions.Revised();
        }
        return List.of(repeat(loop, facts));
    }

    private Node.Repeat repeat(NaturalLoop loop, Facts facts) {
        Origin origin = Pragmas.origin(region.function, loop);
        List<Node> body = new ArrayList<>(List.of(tree.setFlag(loop.header(), false, origin)));
        tree.contents(loop.header(), facts, body);
        SourceLocation exitTest = region.function.locate(
                loop.exiting().stream().findFirst().orElse(loop.header()).terminator());
        return new Node.Repeat(
                withoutFalseCarries(loop, body, origin),
                tree.flag(loop.header()),
                Pragmas.of(region.function.metadata(), loop),
                exitTest,
                origin);
    }

    /**
     * A loop that walks through memory until the data ends it. It counts in a scalar, which its last statement steps.
     *
     * <pre>
     * i = 0; do { go = i &lt; n &amp;&amp; a[i] != x; i = i + 1; } while (go);
     * </pre>
     */
    private List<Node> search(NaturalLoop loop, Facts facts) {
        Symbol.Counter counter = region.counter(loop);
        List<Polynomial> ends = new ArrayList<>();
        for (Limits.Limit limit : new Limits(region, evaluator, loop).find()) {
            if (isTestable(loop, limit.stays(), facts)) {
                statements.restate(limit, counter, facts.simplify(limit.stays().value()));
                tree.assumeBehind(
                        limit.exiting(),
                        Condition.less(
                                Polynomial.of(counter),
                                facts.simplify(limit.stays().value())));
                ends.add(clamped(limit.stays().value(), facts));
            }
        }
        List<Assumption> before = obligations.assumptions();
        Polynomial last = ends.stream()
                .reduce(Polynomial::min)
                .orElse(Polynomial.of(Interval.signed(60).most()));
        Node.Repeat repeat = repeat(loop, facts.inside(new Facts.Range(counter, Polynomial.ZERO, last.plus(1))));
        // What is assumed of all iterations of an endless range never holds.
        if ((ends.isEmpty() && !obligations.assumptions().equals(before))
                || Trees.all(repeat.body(), Node.Load.class).stream()
                        .noneMatch(load -> Trees.mentions(load, counter))) {
            region.decisions.uncounted.add(loop.header());
            throw new Decisions.Revised();
        }
        noteVariable(loop, Polynomial.ZERO, facts);
        Scalar at = new Scalar(region.wording.nameOf(counter), Type.I64);
        Polynomial now = Polynomial.of(new Symbol.Variable(at, false));
        Origin origin = repeat.origin().placeOnly();
        List<Node> body = Trees.concat(
                Trees.substitute(repeat.body(), Substitution.of(counter, now)),
                List.of(new Node.Copy(at, new Operand.Index(now.plus(1), Type.I64), origin)));
        return List.of(
                new Node.Copy(at, Operand.of(Type.I64, 0), origin),
                new Node.Repeat(
                        body,
                        repeat.again(),
                        repeat.hints().with(LoopHints.Role.SEARCH),
                        repeat.exitTest(),
                        repeat.origin()));
    }

    private boolean isTestable(NaturalLoop loop, Term stays, Facts facts) {
        Symbol.Counter counter = region.counter(loop);
        Map<Boolean, List<Condition.Sign>> byCounter = stays.within(Interval.signed(60)).obligations().stream()
                .collect(Collectors.partitioningBy(sign -> sign.value().mentions(counter)));
        if (!obligations.meet(byCounter.getOrDefault(false, List.of()), facts, Assumption.Kind.NO_WRAP)
                || !statements.fitsAddresses(stays.value(), facts)) {
            return false;
        }
        Facts atTest = facts.inside(new Facts.Range(
                counter, Polynomial.ZERO, clamped(stays.value(), facts).plus(1)));
        return obligations.meet(byCounter.getOrDefault(true, List.of()), atTest, Assumption.Kind.NO_WRAP);
    }

    private Polynomial clamped(Polynomial stays, Facts facts) {
        return facts.assuming(obligations.assumptions()).simplify(stays.max(Polynomial.ZERO));
    }

    private List<Node> counted(NaturalLoop loop, Recurrences.Count count, Facts facts) {
        Symbol.Counter counter = region.counter(loop);
        Block exiting = count.exiting();
        Polynomial stays = facts.simplify(count.stays().value());
        boolean testsLast = testsLast(loop, exiting);
        if (testsLast && Extents.isInvariant(stays)) {
            obligations.meet(List.of(Condition.atLeast(stays, Polynomial.ZERO)), facts, Assumption.Kind.ENTERED);
        }
        Polynomial last = clamped(stays, facts);
        Polynomial trips = testsLast ? last.plus(1) : stays;
        Facts atTest = facts.inside(new Facts.Range(counter, Polynomial.ZERO, last.plus(1)));
        Facts inside = facts.inside(new Facts.Range(counter, Polynomial.ZERO, trips));
        TreeBuilder.Iteration iteration = tree.iteration(loop, exiting, atTest, inside);
        Origin origin = Pragmas.origin(region.function, loop);
        List<Node> body =
                withoutFalseCarries(loop, Trees.concat(iteration.beforeTest(), iteration.afterTest()), origin);
        Node.Loop node = new Node.Loop(
                counter, Polynomial.ZERO, trips, body, Pragmas.of(region.function.metadata(), loop), origin);

        // A loop that tests first runs the part before its test once more than the rest.
        List<Node> leaving = new ArrayList<>(testsLast ? List.of() : iteration.beforeTest());
        List<Node> edge = tree.edge(exiting, loop.exits().get(0), atTest);
        leaving.addAll(testsLast ? Trees.substitute(edge, carriers(loop)) : edge);
        return Trees.concat(
                List.of(shifted(node, loop, facts)), Trees.substitute(leaving, Substitution.of(counter, last)));
    }

    /** Whether nothing but harmless steps lies between the exit test and the next iteration. */
    private boolean testsLast(NaturalLoop loop, Block exiting) {
        return exiting.equals(region.latch(loop))
                || loop.blocks().stream()
                        .filter(block -> !block.equals(exiting) && region.graph.dominates(exiting, block))
                        .allMatch(block -> block.instructions().stream()
                                .allMatch(each -> each.isDebug()
                                        || (each.equals(block.terminator())
                                                && each.operands().isEmpty())));
    }

    /** After the last iteration, what it passed to the next one is still at hand. Reading that keeps a sum in one scalar. */
    private Substitution carriers(NaturalLoop loop) {
        Map<Scalar, Scalar> carriers = new HashMap<>();
        for (Instruction phi : loop.header().phis()) {
            if (phi.incoming(region.latch(loop)) instanceof Local next && loop.defines(next)) {
                carriers.put(region.scalar(next), tree.incoming(phi));
            }
        }
        return Substitution.ofScalars(carriers);
    }

    /** Under flags, a scalar may seem to be read before it is assigned. Only those of the header's phis really are. */
    private List<Node> withoutFalseCarries(NaturalLoop loop, List<Node> body, Origin origin) {
        Set<Scalar> seeming = new LinkedHashSet<>(Liveness.of(body).exposed());
        seeming.retainAll(Trees.assigned(body));
        loop.header().phis().forEach(phi -> seeming.remove(tree.incoming(phi)));
        return Trees.concat(
                seeming.stream()
                        .map(scalar -> new Node.Copy(scalar, Operand.of(Value.poison(scalar.type())), origin))
                        .toList(),
                body);
    }

    /** Counts as the source does, so that a triangle's bounds read {@code j = i + 1; j < n} and its subscripts {@code j}. */
    private Node.Loop shifted(Node.Loop node, NaturalLoop loop, Facts facts) {
        Symbol counter = node.counter();
        List<Polynomial> starts = new ArrayList<>();

        for (Instruction phi : loop.header().phis()) {
            if (phi.value().type() instanceof Type.Int
                    && Evaluator.isNumeric(phi.value().type())) {
                Term term = valueOf(phi.value());

                long step = term.value()
                        .stride(counter)
                        .map(stride -> stride.asLong().orElse(0))
                        .orElse(0L);
                Polynomial start = facts.simplify(term.value().substitute(counter, Polynomial.ZERO));
                if (step == 1 || (step == -1 && start.mentionsAny(Symbol.Counter.class::isInstance))) {
                    starts.add(start.times(step));
                }
            }
        }
        Optional<Polynomial> best = Stream.concat(starts.stream(), Stream.of(Polynomial.ZERO))
                .filter(start -> Statements.isLinear(start) && !slides(node, start))
                .min(Comparator.comparingLong(start -> complexity(shift(node, start))));
        Polynomial first = best.filter(start -> obligations.meet(Term.of(start).within(Interval.signed(60)), facts)
                        && statements.fitsAddresses(start, facts))
                .orElse(Polynomial.ZERO);
        noteVariable(loop, first, facts);
        return shift(node, first);
    }

    private Term valueOf(Local integer) {
        return evaluator.evaluate(integer, View.modular(integer.type().bits()));
    }

    private void noteVariable(NaturalLoop loop, Polynomial first, Facts facts) {
        Symbol.Counter counter = region.counter(loop);
        for (Local variable : Region.variablesOf(loop)) {
            Polynomial value = valueOf(variable).value();
            Polynomial step = value.stride(counter).orElse(Polynomial.ZERO);
            if (!step.isZero()) {
                Polynomial start = facts.simplify(value.substitute(counter, Polynomial.ZERO));
                region.wording.note(counter, variable.label().text(), start, step, step.is(1) && start.equals(first));
                return;
            }
        }
    }

    /** A window has the same steps wherever it stands, so it counts from its own start. */
    private static boolean slides(Node.Loop loop, Polynomial start) {
        return Extents.isInvariant(loop.trips())
                && start.factors().stream()
                        .anyMatch(symbol -> symbol instanceof Symbol.Counter
                                && start.stride(symbol)
                                        .filter(Polynomial::isConstant)
                                        .filter(step -> step.asLong().orElse(0) <= 2)
                                        .isPresent());
    }

    private static Node.Loop shift(Node.Loop loop, Polynomial start) {
        return start.isZero()
                ? loop
                : (Node.Loop) Trees.mapBodies(
                        loop.withBounds(start, loop.upper().plus(start)),
                        body -> Trees.substitute(
                                body,
                                Substitution.of(
                                        loop.counter(),
                                        Polynomial.of(loop.counter()).minus(start))));
    }

    /** The terms of all addresses that change within the nest. */
    private static long complexity(Node.Loop loop) {
        return Trees.all(loop.body(), Node.Memory.class).stream()
                .mapToLong(node -> node.access().offset().terms().stream()
                        .map(Polynomial.Summand::monomial)
                        .filter(term ->
                                term.factors().stream().anyMatch(factor -> !(factor instanceof Symbol.Parameter)))
                        .count())
                .sum();
    }
}
