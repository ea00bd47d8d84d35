package dev.loopwright.transform;

import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What has been done to some statements.
 *
 * @param assumptions those that the whole nest must check
 * @param waysBack for each expansion, the statements from before it; empty once they no longer stand for it
 */
record History(
        List<Step> steps,
        List<Finding> findings,
        List<Assumption> assumptions,
        Map<Symbol.Buffer, Optional<List<Node>>> waysBack) {
    static final History NONE = new History(List.of(), List.of(), List.of(), Map.of());

    History then(History later) {
        if (later.equals(NONE)) {
            return this;
        }
        return new History(
                concat(steps, later.steps),
                concat(findings, later.findings),
                concat(assumptions, later.assumptions),
                over(waysBack, later.waysBack));
    }

    History plus(Step step) {
        return then(new History(List.of(step), List.of(), List.of(), Map.of()));
    }

    History plus(Finding finding) {
        return then(new History(List.of(), List.of(finding), List.of(), Map.of()));
    }

    History assuming(List<Assumption> more) {
        return then(new History(List.of(), List.of(), more, Map.of()));
    }

    History withWayBack(Symbol.Buffer buffer, Optional<List<Node>> before) {
        return then(new History(List.of(), List.of(), List.of(), Map.of(buffer, before)));
    }

    /** All of it as part of one expansion. */
    History within(Symbol.Buffer buffer) {
        return new History(
                steps.stream().map(step -> step.within(buffer)).toList(),
                findings.stream().map(finding -> finding.within(buffer)).toList(),
                assumptions,
                waysBack);
    }

    /** Closes the way back from each expansion that a step has rewritten from outside, as by renaming a counter in it. */
    History closingChanged(List<Node> before, List<Node> after) {
        List<Node.Scratch> old = Trees.all(before, Node.Scratch.class);
        History closed = this;
        for (Node.Scratch scratch : old.isEmpty() ? old : Trees.all(after, Node.Scratch.class)) {
            if (!old.contains(scratch)) {
                closed = closed.withWayBack(scratch.buffer(), Optional.empty());
            }
        }
        return closed;
    }

    static boolean isLive(Set<Symbol.Buffer> scratch, List<Node> nest) {
        return scratch.isEmpty()
                || Trees.all(nest, Node.Scratch.class).stream()
                        .map(Node.Scratch::buffer)
                        .toList()
                        .containsAll(scratch);
    }

    static <T> List<T> concat(List<T> first, List<T> second) {
        return second.isEmpty()
                ? first
                : Stream.concat(first.stream(), second.stream()).toList();
    }

    static <K, V> Map<K, V> over(Map<K, V> earlier, Map<K, V> later) {
        if (later.isEmpty()) {
            return earlier;
        }
        Map<K, V> both = new HashMap<>(earlier);
        both.putAll(later);
        return both;
    }

    static <T> Set<T> with(Set<T> set, T member) {
        return Stream.concat(set.stream(), Stream.of(member)).collect(Collectors.toSet());
    }
}
