package dev.loopwright.analysis.lift;

import dev.loopwright.analysis.dependence.Aliasing;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.Block;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.cfg.FlowGraph;
import dev.loopwright.ir.cfg.LoopForest;
import dev.loopwright.ir.cfg.NaturalLoop;
import dev.loopwright.ir.lower.NestSite;
import dev.loopwright.ir.nest.Nest;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Finds the outermost loops that can be lifted. */
public final class NestFinder {
    /** A loop that was not lifted. The loops inside it may still be. */
    public record Refusal(SourceLocation location, Reason reason) {}

    public record Found(List<LiftedNest> nests, List<Refusal> refusals) {}

    private NestFinder() {}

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

    /** For a function that is canonical. */
    public static Found find(Function function) {
        FlowGraph graph = FlowGraph.of(function);
        LoopForest forest = new LoopForest(graph);
        Eligibility eligibility = new Eligibility(function, graph);
        Lifter lifter = new Lifter(function, graph, new Aliasing(function));

        Found found = new Found(new ArrayList<>(), new ArrayList<>());
        Deque<NaturalLoop> pending = new ArrayDeque<>(forest.roots());
        while (!pending.isEmpty()) {
            NaturalLoop loop = pending.pop();
            Verdict<Nest> verdict = eligibility
                    .objection(loop)
                    .map(Verdict::<Nest>refuse)
                    .orElseGet(() -> lifter.lift(loop))
                    .then(nest -> Eligibility.objection(nest)
                            .map(Verdict::<Nest>refuse)
                            .orElse(Verdict.of(nest)));
            verdict.granted().ifPresent(nest -> found.nests().add(new LiftedNest(nest, site(loop))));
            verdict.refusal().ifPresent(reason -> {
                found.refusals().add(new Refusal(Pragmas.origin(function, loop).location(), reason));
                for (int i = loop.children().size() - 1; i >= 0; i--) {
                    pending.push(loop.children().get(i));
                }
            });
        }
        retreatingEdges(graph, false).stream()
                .filter(block -> forest.loopOf(block) == null)
                .map(block -> function.locate(block.terminator()))
                .forEach(jump -> found.refusals().add(new Refusal(jump, Refusals.irreducible(jump))));
        return found;
    }

    private static NestSite site(NaturalLoop loop) {
        Block exit = DeadEnds.ordinaryExits(loop).get(0);
        List<Instruction> latches = loop.withDescendants().stream()
                .flatMap(each -> each.latches().stream())
                .map(Block::terminator)
                .toList();
        return new NestSite(loop.entries().get(0), loop.header(), exit, exit.phis(), latches);
    }
}
