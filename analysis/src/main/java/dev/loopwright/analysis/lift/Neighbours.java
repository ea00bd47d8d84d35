package dev.loopwright.analysis.lift;

import static java.util.Objects.requireNonNull;

import dev.loopwright.analysis.canon.Bracket;
import dev.loopwright.analysis.cost.Traffic;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.cfg.FlowGraph;
import dev.loopwright.ir.cfg.LoopForest;
import dev.loopwright.ir.cfg.NaturalLoop;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the nests that follow each other and pass over the same arrays, and lifts each such run as one tree. */
public final class Neighbours {
    /** More would not be joined in one piece anyway. */
    private static final int LONGEST_RUN = 12;

    private Neighbours() {}

    /** Each run has at least two nests, in the order in which they run. */
    public static List<List<LiftedNest>> among(Function function, List<LiftedNest> nests) {
        FlowGraph graph = FlowGraph.of(function);
        LoopForest forest = new LoopForest(graph);
        List<List<LiftedNest>> runs = new ArrayList<>();
        for (LiftedNest nest : nests.stream()
                .filter(Neighbours::streams)
                .sorted(Comparator.comparingInt(
                        each -> graph.position(each.loop().header())))
                .toList()) {
            List<LiftedNest> run = runs.isEmpty() ? List.of() : runs.get(runs.size() - 1);
            if (!run.isEmpty()
                    && run.size() < LONGEST_RUN
                    && follows(run.get(run.size() - 1), nest, function, graph, forest)) {
                run.add(nest);
            } else {
                runs.add(new ArrayList<>(List.of(nest)));
            }
        }
        return runs.stream().filter(Neighbours::shareAnArray).toList();
    }

    private static boolean streams(LiftedNest lifted) {
        return lifted.otherwise().isEmpty()
                && lifted.site().exits().size() == 1
                && loopOf(lifted).filter(loop -> Traffic.rankOf(loop) > 0).isPresent();
    }

    private static Optional<Node.Loop> loopOf(LiftedNest lifted) {
        return Trees.all(lifted.nest().body(), Node.Loop.class).stream().findFirst();
    }

    private static boolean follows(
            LiftedNest first, LiftedNest second, Function function, FlowGraph graph, LoopForest forest) {
        List<NaturalLoop> loops = Stream.of(first, second)
                .map(each -> requireNonNull(forest.loopOf(each.loop().header())))
                .toList();
        return loopOf(first).map(Traffic::rankOf).equals(loopOf(second).map(Traffic::rankOf))
                && Bracket.between(graph, forest, loops, second.site().exits().get(0))
                        .filter(way -> way.blocks().stream()
                                .filter(block -> !block.equals(way.first())
                                        && !block.equals(way.last())
                                        && loops.stream().noneMatch(loop -> loop.contains(block)))
                                .flatMap(block -> block.instructions().stream())
                                .noneMatch(each -> Statements.isOpaque(function, each)
                                        && !each.operation().calls("llvm.lifetime")
                                        && MathLibrary.of(function, each).isEmpty()))
                        .isPresent();
    }

    /** Two loads of one pointer count as the same array. */
    private static boolean shareAnArray(List<LiftedNest> run) {
        List<Object> arrays = run.stream()
                .flatMap(lifted -> Trees.all(lifted.nest().body(), Node.Memory.class).stream()
                        .map(memory -> memory.access().base())
                        .distinct())
                .flatMap(base -> base instanceof Symbol.Parameter pointer
                        ? Stream.of(sourceOf(pointer.value()))
                        : Stream.empty())
                .toList();
        return run.size() > 1 && Set.copyOf(arrays).size() < arrays.size();
    }

    private static Object sourceOf(Value value) {
        Instruction it = Instruction.defining(value);
        return it != null && (it.operation() instanceof Operation.Load || it.operation() instanceof Operation.Gep)
                ? it.operands().stream().map(Neighbours::sourceOf).toList()
                : value;
    }

    /** The runs as nests. This edits the function, so nests that were lifted from it before are no longer valid. */
    public static List<LiftedNest> lift(Function function, List<List<LiftedNest>> runs) {
        Map<Bracket, SourceLocation> brackets = new LinkedHashMap<>();
        runs.forEach(run -> Bracket.around(
                        function,
                        run.stream().map(each -> each.loop().header()).toList(),
                        run.get(run.size() - 1).site().exits().get(0))
                .ifPresent(bracket -> brackets.put(bracket, run.get(0).nest().location())));
        FlowGraph graph = FlowGraph.of(function);
        LoopForest forest = new LoopForest(graph);
        List<LiftedNest> nests = new ArrayList<>();
        brackets.forEach((bracket, start) -> NestFinder.inBracket(
                        function, graph, requireNonNull(forest.loopOf(bracket.header())))
                .ifPresent(lifted -> nests.add(unwrapped(lifted, start))));
        brackets.keySet().forEach(Bracket::open);
        return nests;
    }

    private static LiftedNest unwrapped(LiftedNest lifted, SourceLocation start) {
        Nest nest = lifted.nest();
        List<Node> body = nest.body().stream()
                .flatMap(node -> node instanceof Node.Loop once && once.trips().is(1)
                        ? Trees.substitute(once.body(), Substitution.of(once.counter(), once.lower())).stream()
                        : Stream.of(node))
                .toList();
        Nest.Setting old = nest.setting();
        Nest.Setting setting = new Nest.Setting(
                start,
                old.known(),
                old.prologue(),
                old.results(),
                old.footprints(),
                old.rows(),
                old.named(),
                old.temporaries());
        return new LiftedNest(
                new Nest(setting, nest.assumptions(), body), lifted.loop(), lifted.site(), Optional.empty());
    }
}
