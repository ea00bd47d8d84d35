package dev.loopwright.analysis.lift;

import dev.loopwright.analysis.canon.Bracket;
import dev.loopwright.analysis.dependence.Aliasing;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.Block;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.cfg.FlowGraph;
import dev.loopwright.ir.cfg.LoopForest;
import dev.loopwright.ir.cfg.NaturalLoop;
import dev.loopwright.ir.lower.NestSite;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the outermost loops that can be lifted. */
public final class NestFinder {
    /** A loop that was not lifted. The loops inside it may still be. */
    public record Refusal(SourceLocation location, Reason reason, Optional<NaturalLoop> loop) {}

    public record Found(List<LiftedNest> nests, List<Refusal> refusals) {}

    private final Function function;
    private final FlowGraph graph;
    private final Aliasing aliasing;
    private final Map<NaturalLoop, Optional<LiftedNest>> nestsOfRows = new HashMap<>();

    private NestFinder(Function function, FlowGraph graph) {
        this.function = function;
        this.graph = graph;
        this.aliasing = new Aliasing(function);
    }

    /** Whether the function has a cycle, be it a loop or not. */
    public static boolean hasCycle(Function function) {
        return !retreatingEdges(FlowGraph.of(function), true).isEmpty();
    }

    private static List<Block> retreatingEdges(FlowGraph graph, boolean ofLoopsToo) {
        return graph.order().stream()
                .filter(block -> graph.successors(block).stream()
                        .anyMatch(next -> graph.position(next) <= graph.position(block)
                                && (ofLoopsToo || !graph.dominates(next, block))))
                .toList();
    }

    public static SourceLocation startOf(Function function, NaturalLoop loop) {
        return Pragmas.origin(function, loop).location();
    }

    /** For a function that is canonical. */
    public static Found find(Function function) {
        FlowGraph graph = FlowGraph.of(function);
        LoopForest forest = new LoopForest(graph);
        Found found = new Found(new ArrayList<>(), new ArrayList<>());
        NestFinder finder = new NestFinder(function, graph);
        forest.roots().forEach(loop -> finder.find(loop, true, found));
        retreatingEdges(graph, false).stream()
                .filter(block -> forest.loopOf(block) == null)
                .map(block -> function.locate(block.terminator()))
                .forEach(jump -> found.refusals()
                        .add(new Refusal(jump.or(function.start()), Refusals.irreducible(jump), Optional.empty())));
        return found;
    }

    private Found find(NaturalLoop loop, boolean triesRows, Found found) {
        Optional<LiftedNest> ofRows = triesRows ? withRows(loop) : Optional.empty();
        Verdict<LiftedNest> verdict = ofRows.map(Verdict::of)
                .orElseGet(() -> lift(loop, false)
                        .then(nest -> triesRows
                                        && loop.withDescendants().stream()
                                                .skip(1)
                                                .anyMatch(
                                                        inner -> withRows(inner).isPresent())
                                ? Verdict.refuse(Refusals.tableChanges())
                                : Verdict.of(nest)));
        verdict.granted()
                .ifPresent(nest -> found.nests()
                        .add(new LiftedNest(
                                nest.nest(),
                                loop,
                                nest.site(),
                                ofRows.map(unused ->
                                        () -> find(loop, false, new Found(new ArrayList<>(), new ArrayList<>()))))));
        verdict.refusal().ifPresent(reason -> {
            found.refusals().add(new Refusal(startOf(function, loop), reason, Optional.of(loop)));
            loop.children().forEach(child -> find(child, triesRows, found));
        });
        return found;
    }

    private Optional<LiftedNest> withRows(NaturalLoop loop) {
        return nestsOfRows.computeIfAbsent(
                loop, unused -> mayReadRows(loop) ? lift(loop, true).granted() : Optional.empty());
    }

    private boolean mayReadRows(NaturalLoop loop) {
        return !loop.children().isEmpty()
                && !new Calls(function, loop).touchMemory()
                && loop.instructions().stream()
                        .anyMatch(each -> each.operation() instanceof Operation.Load
                                && each.value().type().equals(Type.PTR)
                                && loop.defines(each.operand(0)));
    }

    /** A check that cannot be ruled out beforehand is one more way out of a search. */
    private Verdict<LiftedNest> lift(NaturalLoop loop, boolean withRows) {
        Eligibility eligibility = new Eligibility(function, graph);
        Optional<Reason> objection = eligibility.objection(loop);
        if (objection.isPresent()) {
            return Verdict.refuse(objection.get());
        }
        Map<Block, Block> checks = DeadEnds.in(loop);
        Verdict<LiftedNest> lifted = lift(loop, withRows, checks);
        return lifted.refusal().isPresent() && !checks.isEmpty() && eligibility.mayBeSearch(loop)
                ? lift(loop, withRows, Map.of()).fold(Verdict::of, unused -> lifted)
                : lifted;
    }

    private Verdict<LiftedNest> lift(NaturalLoop loop, boolean withRows, Map<Block, Block> checks) {
        return lift(loop, withRows, checks, Map.of(), DeadEnds.exitsBeside(checks, loop));
    }

    /** Lifts what stands in a {@link Bracket}, for the inputs that pass through all of it. */
    static Optional<LiftedNest> inBracket(Function function, FlowGraph graph, NaturalLoop once) {
        Block latch = once.latches().get(0);
        Map<Block, Block> checks = new LinkedHashMap<>();
        once.children().forEach(child -> checks.putAll(DeadEnds.in(child)));
        Map<Block, Block> guards = new LinkedHashMap<>();
        once.exiting().stream()
                .filter(block -> !block.equals(latch) && !checks.containsKey(block))
                .forEach(block -> block.successors().stream()
                        .filter(once::contains)
                        .forEach(onward -> guards.put(block, onward)));
        if (Eligibility.isTooLarge(once)
                || new Calls(function, once).touchMemory()
                || guards.keySet().stream()
                        .anyMatch(block -> !(block.terminator().operation() instanceof Operation.Branch)
                                || once.children().stream().anyMatch(child -> child.contains(block)))) {
            return Optional.empty();
        }
        return new NestFinder(function, graph)
                .lift(once, false, checks, guards, latch.successors().subList(1, 2))
                .granted();
    }

    private Verdict<LiftedNest> lift(
            NaturalLoop loop, boolean withRows, Map<Block, Block> checks, Map<Block, Block> guards, List<Block> exits) {
        List<Instruction> latches = loop.withDescendants().stream()
                .flatMap(each -> each.latches().stream())
                .map(Block::terminator)
                .toList();
        NestSite site = new NestSite(loop.entries().get(0), loop.header(), exits, latches);
        return new Lifter(function, graph, aliasing, withRows)
                .lift(loop, checks, guards, exits)
                .then(nest -> Eligibility.objection(nest)
                        .map(Verdict::<LiftedNest>refuse)
                        .orElse(Verdict.of(new LiftedNest(nest, loop, site, Optional.empty()))));
    }
}
