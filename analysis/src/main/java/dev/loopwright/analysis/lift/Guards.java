package dev.loopwright.analysis.lift;

import static java.util.Objects.requireNonNull;

import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.solve.Shadow;
import dev.loopwright.ir.Block;
import dev.loopwright.ir.cfg.FlowGraph;
import dev.loopwright.ir.cfg.NaturalLoop;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The branches that decide whether an inner loop runs. */
final class Guards {
    private static final int MOST_KNOWN = 12;
    private static final int FARTHEST_DOMINATOR = 60;

    private Guards() {}

    private static List<NaturalLoop> loopsBehind(Region region, Block block, Block successor) {
        return !region.root.contains(successor)
                        || region.graph.predecessors(successor).size() > 1
                ? List.of()
                : region.loopOf(block).withDescendants().stream()
                        .filter(loop -> region.graph.dominates(successor, loop.header()))
                        .toList();
    }

    static boolean guardsLoop(Region region, Block block) {
        List<Block> successors = region.graph.successors(block);
        return successors.size() == 2
                && successors.stream()
                        .anyMatch(successor ->
                                !loopsBehind(region, block, successor).isEmpty());
    }

    /**
     * Assumes each invariant branch that goes one way whenever the loop behind it has work, and each one that picks
     * LLVM's copy of a loop for a stride of one. Returns whether there was any.
     */
    static boolean assumeOrdinaryPaths(Region region, Evaluator evaluator) {
        Map<Block, Block> assumed = new LinkedHashMap<>();
        for (Block block : region.root.blocks()) {
            if (guardsLoop(region, block)
                    && !region.decisions.unassumed.contains(block)
                    && region.loopOf(block).blocks().containsAll(block.successors())) {
                block.successors().stream()
                        .filter(successor -> isOrdinary(region, evaluator, block, successor))
                        .findFirst()
                        .ifPresent(successor -> assumed.put(block, successor));
            }
        }
        region.decisions.assumedBranches.putAll(assumed);
        return !assumed.isEmpty();
    }

    private static boolean isOrdinary(Region region, Evaluator evaluator, Block block, Block successor) {
        List<NaturalLoop> behind = loopsBehind(region, block, successor);
        Optional<List<Comparisons.Reading>> readings = Comparisons.readEdge(evaluator, block, successor);
        if (behind.isEmpty()
                || readings.isEmpty()
                || !readings.get().stream()
                        .flatMap(reading -> reading.all().stream())
                        .allMatch(Guards::isInvariant)) {
            return false;
        }
        List<Condition.Sign> signs =
                readings.get().stream().map(Comparisons.Reading::sign).toList();
        if (block.successors().stream()
                .noneMatch(arm -> loopsBehind(region, block, arm).isEmpty())) {
            Condition.Sign sign = signs.get(0);
            if (signs.size() == 1
                    && sign.relation() == Condition.Relation.NON_ZERO
                    && sign.value().plus(1).asSymbol().isPresent()) {
                return true;
            }
        }
        Facts busy = Facts.NONE.and(behind.stream()
                .flatMap(loop -> evaluator.recurrences().count(loop).stream())
                .map(count -> Condition.atLeast(count.stays().value(), Polynomial.ZERO))
                .filter(sign -> !Facts.NONE.refutes(sign))
                .toList());
        return signs.stream().allMatch(busy::proves);
    }

    private static boolean isInvariant(Condition.Sign sign) {
        return Extents.isInvariant(sign.value());
    }

    /** What makes an assumed branch go its way. Empty if that cannot be tested before the nest after all. */
    static Optional<List<Condition.Sign>> assumed(Evaluator evaluator, Block block, Block successor) {
        return Comparisons.readEdge(evaluator, block, successor)
                .map(readings -> readings.stream()
                        .flatMap(reading -> reading.all().stream())
                        .toList())
                .filter(signs -> signs.stream().allMatch(Guards::isInvariant));
    }

    /** Conditions under which the nest is sure to reach a block. */
    static Optional<List<Condition.Sign>> reaching(Region region, Evaluator evaluator, Block block) {
        Predicate<Block> precedes =
                branch -> region.graph.contains(branch) && region.graph.position(branch) < region.graph.position(block);
        Map<Block, Block> assumed = region.decisions.assumedBranches;
        List<Optional<List<Condition.Sign>>> earlier = Stream.concat(
                        assumed.keySet().stream()
                                .filter(precedes)
                                .map(branch -> assumed(evaluator, branch, requireNonNull(assumed.get(branch)))),
                        region.decisions.checks.keySet().stream()
                                .filter(precedes)
                                .map(check -> DeadEnds.passing(region, evaluator, check)))
                .toList();
        if (earlier.contains(Optional.empty())) {
            return Optional.empty();
        }
        List<Condition.Sign> before =
                earlier.stream().flatMap(signs -> signs.orElseThrow().stream()).toList();
        return inFirstIteration(region, evaluator, block, before)
                .or(() -> inSomeIteration(region, evaluator, block, before));
    }

    /** For a block behind tests of the counters, such as those of a border. */
    private static Optional<List<Condition.Sign>> inSomeIteration(
            Region region, Evaluator evaluator, Block block, List<Condition.Sign> before) {
        if (!before.stream().allMatch(Guards::isInvariant)) {
            return Optional.empty();
        }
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
            Optional<Block> exiting = region.soleExiting(loop);
            if (exiting.isEmpty() || !region.graph.dominates(inner, region.latch(loop))) {
                return Optional.empty();
            }
            if (!region.graph.dominates(inner, exiting.get())) {
                Optional<List<Comparisons.Reading>> entered = Comparisons.readEdge(
                        evaluator,
                        exiting.get(),
                        exiting.get().successors().stream()
                                .filter(loop::contains)
                                .findFirst()
                                .orElseThrow());
                if (entered.isEmpty()) {
                    return Optional.empty();
                }
                conditions = conditions.provided(entered.get().stream()
                        .flatMap(reading -> reading.all().stream())
                        .toList());
            }
            conditions = conditions.substitute(region.counter(loop), Polynomial.ZERO);
            inner = loop.header();
        }
        return Optional.of(conditions.obligations())
                .filter(signs -> signs.stream().allMatch(sign -> isInvariant(sign) && !Facts.NONE.refutes(sign)));
    }

    /** What the branches on the way to a nest have established. */
    static List<Condition.Sign> known(FlowGraph graph, Evaluator evaluator, Block preheader) {
        List<Condition.Sign> known = new ArrayList<>();
        Block block = preheader;
        for (int distance = 0;
                distance < FARTHEST_DOMINATOR && known.size() < MOST_KNOWN && graph.position(block) > 0;
                distance++) {
            if (graph.predecessors(block).size() == 1) {
                Comparisons.readEdge(evaluator, graph.dominator(block), block).orElse(List.of()).stream()
                        .filter(reading -> reading.obligations().isEmpty() && isInvariant(reading.sign()))
                        .forEach(reading -> known.add(reading.sign()));
            }
            block = graph.dominator(block);
        }
        return known;
    }
}
