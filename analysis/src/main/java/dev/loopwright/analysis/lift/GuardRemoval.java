package dev.loopwright.analysis.lift;

import dev.loopwright.analysis.flow.Speculation;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Interval;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Takes a loop out of a condition that fails only when the loop is empty, as LLVM puts around each loop that it rotates. */
final class GuardRemoval {
    private GuardRemoval() {}

    /** For a tree that is not coalesced yet, in which a harmless statement can overwrite nothing. */
    static List<Node> apply(List<Node> nodes, Facts facts) {
        List<Node> result = new ArrayList<>();
        for (Node node : nodes) {
            Node inner = facts.mapBodies(node, GuardRemoval::apply);
            Optional<List<Node>> unguarded =
                    inner instanceof Node.If branch && branch.condition() instanceof Condition.Sign sign
                            ? unguard(
                                            sign,
                                            branch.then(),
                                            branch.otherwise(),
                                            branch.origin().placeOnly(),
                                            facts)
                                    .or(() -> unguard(
                                            sign.negated(),
                                            branch.otherwise(),
                                            branch.then(),
                                            branch.origin().placeOnly(),
                                            facts))
                            : Optional.empty();
            result.addAll(unguarded.orElse(List.of(inner)));
        }
        return result;
    }

    private static Optional<List<Node>> unguard(
            Condition.Sign guard, List<Node> guarded, List<Node> skipped, Origin origin, Facts facts) {
        List<Node> before =
                guarded.stream().takeWhile(node -> !(node instanceof Node.Loop)).toList();
        // A flag is the one kind of scalar that holds a value from before the condition.
        if (before.size() == guarded.size()
                || Trees.hasLoop(skipped)
                || Trees.all(guarded).stream().anyMatch(GuardRemoval::raisesFlag)) {
            return Optional.empty();
        }
        Node.Loop loop = (Node.Loop) guarded.get(before.size());
        boolean redundant = Collections.disjoint(Trees.scalarsIn(loop.operands()), Trees.assigned(before))
                && facts.and(guard.negated()).provesAtLeast(loop.lower(), loop.upper())
                && isBounded(loop.lower(), facts)
                && isBounded(loop.upper(), facts);
        if (!redundant) {
            return Optional.empty();
        }
        List<Node> result = new ArrayList<>();
        for (Node node : before) {
            if (Speculation.isHarmless(node)) {
                result.add(node);
            } else {
                Trees.assigned(List.of(node))
                        .forEach(scalar ->
                                result.add(new Node.Copy(scalar, Operand.of(Value.poison(scalar.type())), origin)));
                result.add(new Node.If(guard, List.of(node), List.of(), origin));
            }
        }
        result.add(loop);
        List<Node> after = guarded.subList(before.size() + 1, guarded.size());
        if (agreeWhenEmpty(before, after, skipped)) {
            result.addAll(after);
        } else {
            result.addAll(unguard(guard, after, skipped, origin, facts)
                    .orElse(List.of(new Node.If(guard, after, skipped, origin))));
        }
        return Optional.of(result);
    }

    private static boolean raisesFlag(Node node) {
        return node instanceof Node.Copy copy && copy.source().equals(Operand.of(Value.of(true)));
    }

    private static boolean isBounded(Polynomial bound, Facts facts) {
        Interval allowed = Interval.signed(62);
        return allowed.contains(facts.interval(bound))
                || (facts.provesAtLeast(bound, Polynomial.of(allowed.least()))
                        && facts.provesAtLeast(Polynomial.of(allowed.most()), bound));
    }

    /** Whether the copies around an empty loop give the values that skipping it gives. */
    private static boolean agreeWhenEmpty(List<Node> before, List<Node> after, List<Node> skipped) {
        if (!Stream.concat(after.stream(), skipped.stream()).allMatch(Node.Copy.class::isInstance)) {
            return false;
        }
        Map<Operand, Operand> around = sources(Trees.concat(before, after));
        Map<Operand, Operand> instead = sources(skipped);
        return instead.entrySet().stream().allMatch(entry -> entry.getValue().equals(around.get(entry.getKey())));
    }

    private static Map<Operand, Operand> sources(List<Node> nodes) {
        Map<Operand, Operand> sources = new HashMap<>();
        for (Node node : nodes) {
            if (node instanceof Node.Copy copy) {
                sources.put(copy.target(), sources.getOrDefault(copy.source(), copy.source()));
            }
        }
        return sources;
    }
}
