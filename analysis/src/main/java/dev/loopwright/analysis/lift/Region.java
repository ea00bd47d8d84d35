package dev.loopwright.analysis.lift;

import dev.loopwright.ir.Block;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.cfg.FlowGraph;
import dev.loopwright.ir.cfg.LoopForest;
import dev.loopwright.ir.cfg.NaturalLoop;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The control flow of one nest from its preheader on, without the edges that are assumed not to be taken. */
final class Region {
    final Function function;
    final Decisions decisions;
    final FlowGraph graph;
    final LoopForest loops;
    final NaturalLoop root;
    final Calls calls;
    private final Map<Block, Symbol.Counter> counters = new HashMap<>();
    private final Map<Local, Scalar> scalars = new HashMap<>();
    private final Map<Scalar, Local> sources = new HashMap<>();

    Region(Function function, NaturalLoop whole, Decisions decisions) {
        this.function = function;
        this.decisions = decisions;
        Block preheader = whole.entries().get(0);
        this.graph = new FlowGraph(
                preheader,
                block -> decisions
                        .soleSuccessor(block)
                        .map(List::of)
                        .orElseGet(() ->
                                whole.contains(block) || block.equals(preheader) ? block.successors() : List.of()));
        this.loops = new LoopForest(graph);
        this.root = Objects.requireNonNull(loops.loopOf(whole.header()));
        this.calls = new Calls(function, root);
        // Counters sort by age, so outer ones are made first.
        for (NaturalLoop loop : loops.all()) {
            counters.put(loop.header(), new Symbol.Counter(counterName(loop)));
        }
    }

    private static String counterName(NaturalLoop loop) {
        int depth = 0;
        for (NaturalLoop outer = loop.parent(); outer != null; outer = outer.parent()) {
            depth++;
        }
        List<Value> tested = loop.exiting().stream()
                .flatMap(block -> block.terminator().operands().stream())
                .flatMap(Region::operandsOf)
                .flatMap(value -> Stream.concat(Stream.of(value), operandsOf(value)))
                .toList();
        return loop.header().phis().stream()
                .map(Instruction::value)
                .filter(tested::contains)
                .map(phi -> phi.name().replaceAll("[.].*", ""))
                .filter(name -> name.matches("[a-zA-Z_]\\w*") && !name.equals("indvars"))
                .findFirst()
                .orElse(depth < 6 ? "ijklmn".substring(depth, depth + 1) : "i" + depth);
    }

    private static Stream<Value> operandsOf(Value value) {
        return Stream.ofNullable(Instruction.defining(value))
                .filter(definition -> !definition.isPhi())
                .flatMap(definition -> definition.operands().stream());
    }

    /** Counts the loop's iterations from zero. */
    Symbol.Counter counter(NaturalLoop loop) {
        return Objects.requireNonNull(counters.get(loop.header()));
    }

    Scalar scalar(Local value) {
        Scalar scalar = scalars.computeIfAbsent(value, key -> new Scalar(key.name(), key.type()));
        sources.put(scalar, value);
        return scalar;
    }

    /** Whether a symbol may change while the loop runs. */
    boolean variesIn(NaturalLoop loop, Symbol symbol) {
        return symbol instanceof Symbol.Variable variable
                ? sources.containsKey(variable.scalar()) && loop.defines(sources.get(variable.scalar()))
                : symbol instanceof Symbol.Counter
                        && loop.withDescendants().stream().map(this::counter).anyMatch(symbol::equals);
    }

    NaturalLoop loopOf(Block block) {
        return Objects.requireNonNull(loops.loopOf(block));
    }

    Optional<NaturalLoop> headedBy(Block block) {
        return Optional.ofNullable(loops.loopOf(block))
                .filter(loop -> loop.header().equals(block));
    }

    /** The one block that leaves the loop, if it is passed in every iteration and belongs to no inner loop. */
    Optional<Block> soleExiting(NaturalLoop loop) {
        List<Block> exiting = loop.exiting();
        return exiting.stream()
                .findFirst()
                .filter(block -> exiting.size() == 1
                        && loopOf(block).equals(loop)
                        && graph.dominates(block, latch(loop))
                        && block.terminator().operation() instanceof Operation.Branch);
    }

    Block latch(NaturalLoop loop) {
        return loop.latches().get(0);
    }

    Block preheader(NaturalLoop loop) {
        return loop.entries().get(0);
    }

    /** The value of a phi whose remaining edges all bring the same one. */
    Optional<Value> soleIncoming(Instruction phi) {
        List<Value> incoming = graph.predecessors(phi.block()).stream()
                .map(phi::incoming)
                .distinct()
                .toList();
        return incoming.size() == 1 ? Optional.of(incoming.get(0)) : Optional.empty();
    }

    Origin origin(Instruction instruction) {
        return new Origin(function.locate(instruction), instruction.attachments());
    }
}
