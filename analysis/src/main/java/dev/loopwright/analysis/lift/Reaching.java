package dev.loopwright.analysis.lift;

import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.solve.Shadow;
import dev.loopwright.ir.Block;
import dev.loopwright.ir.cfg.NaturalLoop;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds tests before a nest that show the original to reach one of its blocks, so that a load or a call can move out. */
final class Reaching {
    private Reaching() {}

    /** Conditions under which the nest is sure to reach a block. */
    static Optional<List<Condition.Sign>> conditions(Region region, Evaluator evaluator, Block block) {
        Predicate<Block> precedes =
                branch -> region.graph.contains(branch) && region.graph.position(branch) < region.graph.position(block);
        Stream<Optional<List<Condition.Sign>>> passed = region.decisions.checks.keySet().stream()
                .filter(precedes)
                .map(check -> DeadEnds.passing(region, evaluator, check));
        return allOf(Stream.concat(assumed(region, evaluator, precedes), passed))
                .flatMap(before -> inFirstIteration(region, evaluator, block, before)
                        .or(() -> region.decisions.checks.isEmpty()
                                ? allOf(assumed(region, evaluator, region.graph::contains))
                                        .flatMap(all -> inSomeIteration(region, evaluator, block, all))
                                : Optional.empty()));
    }

    private static Stream<Optional<List<Condition.Sign>>> assumed(
            Region region, Evaluator evaluator, Predicate<Block> wanted) {
        return region.decisions.assumedBranches.entrySet().stream()
                .filter(branch -> wanted.test(branch.getKey()))
                .map(branch -> Guards.assumed(evaluator, branch.getKey(), branch.getValue()));
    }

    /** Empty if any of them is. */
    private static Optional<List<Condition.Sign>> allOf(Stream<Optional<List<Condition.Sign>>> conditions) {
        List<Optional<List<Condition.Sign>>> each = conditions.toList();
        return each.contains(Optional.empty())
                ? Optional.empty()
                : Optional.of(each.stream()
                        .flatMap(signs -> signs.orElseThrow().stream())
                        .toList());
    }

    /** For a block behind tests of the counters, such as those of a border. Whole iterations may come before it, so none may fail or take another way. */
    private static Optional<List<Condition.Sign>> inSomeIteration(
            Region region, Evaluator evaluator, Block block, List<Condition.Sign> before) {
        List<Condition.Sign> conditions = new ArrayList<>(before);
        Deque<Facts.Range> ranges = new ArrayDeque<>();
        for (Block at = block; region.root.contains(at); at = region.graph.dominator(at)) {
            NaturalLoop loop = region.loopOf(at);
            Block from = region.graph.dominator(at);
            if (at.equals(loop.header())) {
                Optional<Term> stays = evaluator
                        .recurrences()
                        .count(loop)
                        .map(Recurrences.Count::stays)
                        .filter(term -> !term.obligationsMention(region.counter(loop)::equals));
                if (stays.isEmpty()) {
                    return Optional.empty();
                }
                ranges.addFirst(new Facts.Range(
                        region.counter(loop),
                        Polynomial.ZERO,
                        stays.get().value().plus(1)));
                conditions.addAll(stays.get().obligations());
            } else if (!region.graph.dominates(at, region.latch(loop))
                    || loop.exiting().contains(from)) {
                boolean direct = region.graph.predecessors(at).size() == 1
                        && region.loopOf(from).equals(loop);
                Optional<List<Comparisons.Reading>> edge =
                        region.graph.successors(from).size() == 1
                                ? Optional.of(List.of())
                                : Comparisons.readEdge(evaluator, from, at);
                if (!direct || edge.isEmpty()) {
                    return Optional.empty();
                }
                edge.get().forEach(reading -> conditions.addAll(reading.all()));
            }
        }
        Facts facts = Facts.NONE;
        for (Facts.Range range : ranges) {
            facts = facts.inside(range);
        }
        return Shadow.of(Polynomial.ZERO, facts.and(conditions))
                .map(Shadow::needs)
                .filter(signs -> signs.stream().noneMatch(Facts.NONE::refutes))
                .map(signs ->
                        signs.stream().filter(sign -> !Facts.NONE.proves(sign)).toList());
    }

    private static Optional<List<Condition.Sign>> inFirstIteration(
            Region region, Evaluator evaluator, Block block, List<Condition.Sign> before) {
        Term conditions = Term.of(Polynomial.ZERO).provided(before);
        Block inner = block;
        for (NaturalLoop loop = region.loopOf(block); loop != null; loop = loop.parent()) {
            if (!region.graph.dominates(inner, region.latch(loop))) {
                return Optional.empty();
            }
            for (Block exiting : loop.exiting()) {
                if (!region.graph.dominates(inner, exiting)) {
                    Optional<List<Comparisons.Reading>> entered =
                            region.loopOf(exiting).equals(loop)
                                    ? Comparisons.readEdge(
                                            evaluator,
                                            exiting,
                                            exiting.successors().stream()
                                                    .filter(loop::contains)
                                                    .findFirst()
                                                    .orElseThrow())
                                    : Optional.empty();
                    if (entered.isEmpty()) {
                        return Optional.empty();
                    }
                    conditions = conditions.provided(entered.get().stream()
                            .flatMap(reading -> reading.all().stream())
                            .toList());
                }
            }
            conditions = conditions.substitute(region.counter(loop), Polynomial.ZERO);
            inner = loop.header();
        }
        return Optional.of(conditions.obligations())
                .filter(signs ->
                        signs.stream().allMatch(sign -> Guards.isInvariant(sign) && !Facts.NONE.refutes(sign)));
    }
}
