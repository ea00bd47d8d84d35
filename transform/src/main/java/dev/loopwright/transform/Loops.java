package dev.loopwright.transform;

import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** Small questions about loops that several transformations ask. */
final class Loops {
    private Loops() {}

    /** Whether the operands have one value throughout the statements. */
    static boolean areSteadyIn(List<Node> nodes, List<Operand> operands) {
        List<Node.Loop> loops = Trees.all(nodes, Node.Loop.class);
        return Collections.disjoint(Trees.scalarsIn(operands), Trees.assigned(nodes))
                && operands.stream()
                        .noneMatch(operand -> operand instanceof Operand.Index index
                                && loops.stream().anyMatch(loop -> index.value().mentions(loop.counter())));
    }

    static boolean holds(List<Node> nodes, Symbol.Counter counter) {
        return Trees.all(nodes, Node.Loop.class).stream()
                .anyMatch(loop -> loop.counter().equals(counter));
    }

    /** A loop reads its bounds once, so its pieces could not read them again if the body changed them. */
    static Verdict<Schedule> withSteadyBounds(Schedule schedule, Node.Loop loop) {
        return Collections.disjoint(Trees.scalarsIn(loop.operands()), Trees.assigned(schedule.body()))
                ? Verdict.of(schedule)
                : Verdict.refuse(Refusals.VALUE_BETWEEN);
    }

    /** The loops from the outermost one in the statements down to that of the counter, if each is the only one in its body. */
    static Optional<List<Node.Loop>> pathTo(Symbol.Counter counter, List<Node> nodes) {
        List<Node.Loop> path = new ArrayList<>();
        List<Node> body = nodes;
        while (true) {
            List<Node> holders =
                    body.stream().filter(node -> Trees.hasLoop(List.of(node))).toList();
            if (holders.size() != 1 || !(holders.get(0) instanceof Node.Loop loop)) {
                return Optional.empty();
            }
            path.add(loop);
            if (loop.counter().equals(counter)) {
                return Optional.of(path);
            }
            body = loop.body();
        }
    }

    /** 1 if the value never falls as the counter grows, -1 if it never rises, 0 if it is steady; empty if unknown. */
    static OptionalInt trend(Polynomial value, Symbol counter) {
        Set<Integer> trends = new HashSet<>();
        for (Polynomial.Summand term : value.terms()) {
            if (Polynomial.of(term.monomial(), BigInteger.ONE).mentions(counter)) {
                if (term.monomial().degree() > 1) {
                    return OptionalInt.empty();
                }
                int sign = term.coefficient().signum();
                // Every derived symbol grows with each of its arguments.
                List<Polynomial> arguments = term.monomial().factors().get(0).arguments();
                for (OptionalInt inner : arguments.isEmpty()
                        ? List.of(OptionalInt.of(1))
                        : arguments.stream()
                                .map(argument -> trend(argument, counter))
                                .toList()) {
                    if (inner.isEmpty()) {
                        return inner;
                    }
                    trends.add(sign * inner.getAsInt());
                }
            }
        }
        trends.remove(0);
        return trends.size() > 1
                ? OptionalInt.empty()
                : OptionalInt.of(trends.stream().findAny().orElse(0));
    }

    /** Whether at most one of the loop's bounds moves with the counter, and in one direction. */
    static boolean isRectangleOrTriangle(Node.Loop loop, Symbol counter) {
        return hasTrends(loop, counter)
                && !(loop.lower().mentions(counter) && loop.upper().mentions(counter));
    }

    static boolean hasTrends(Node.Loop loop, Symbol counter) {
        return trend(loop.lower(), counter).isPresent()
                && trend(loop.upper(), counter).isPresent();
    }

    /** The loop over the iterations that it runs for any value of the counter from {@code first} to {@code last}. */
    static Node.Loop widest(Node.Loop loop, Symbol counter, Polynomial first, Polynomial last) {
        return loop.withBounds(at(loop.lower(), counter, first, last), at(loop.upper(), counter, last, first));
    }

    /** The loop over the iterations that it runs for all of those values. */
    static Node.Loop narrowest(Node.Loop loop, Symbol counter, Polynomial first, Polynomial last) {
        return loop.withBounds(at(loop.lower(), counter, last, first), at(loop.upper(), counter, first, last));
    }

    private static Polynomial at(Polynomial value, Symbol counter, Polynomial ifRising, Polynomial ifFalling) {
        return value.substitute(counter, trend(value, counter).orElseThrow() >= 0 ? ifRising : ifFalling);
    }

    /** The same load or store, in other memory. */
    static Node moved(Node.Memory memory, Access place, Origin origin) {
        return memory instanceof Node.Store store
                ? new Node.Store(place, store.value(), origin)
                : new Node.Load(memory.assigned().orElseThrow(), place, origin);
    }

    static List<Assumption> running(Node.Loop loop) {
        return List.of(new Assumption(Assumption.Kind.SIZE, Condition.less(loop.lower(), loop.upper())));
    }
}
