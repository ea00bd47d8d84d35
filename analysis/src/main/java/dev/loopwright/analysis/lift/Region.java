package dev.loopwright.analysis.lift;

import dev.loopwright.ir.Block;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.cfg.FlowGraph;
import dev.loopwright.ir.cfg.LoopForest;
import dev.loopwright.ir.cfg.NaturalLoop;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.Comparator;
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
    final Wording wording;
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
        this.wording = new Wording(function.globals());
        // Counters sort by age, so outer ones are made first.
        for (NaturalLoop loop : loops.all()) {
            counters.put(loop.header(), new Symbol.Counter("i" + depthOf(loop)));
        }
    }

    private static int depthOf(NaturalLoop loop) {
        return (int) Stream.iterate(loop, Objects::nonNull, NaturalLoop::parent).count();
    }

    /**
     * The integers that the source has names for, and first those that decide the exit. They are phis of the header or,
     * where LLVM has moved the step to the top, one addition away from them.
     */
    static List<Local> variablesOf(NaturalLoop loop) {
        List<Value> tested = loop.exiting().stream()
                .flatMap(block -> block.terminator().operands().stream())
                .flatMap(Region::operandsOf)
                .flatMap(value -> Stream.concat(Stream.of(value), operandsOf(value)))
                .toList();
        return loop.header().phis().stream()
                .map(Instruction::value)
                .filter(phi -> phi.type() instanceof Type.Int && Evaluator.isNumeric(phi.type()))
                .sorted(Comparator.comparing(phi -> !tested.contains(phi)))
                .flatMap(phi -> Stream.concat(
                        Stream.of(phi),
                        loop.header().instructions().stream()
                                .filter(step -> step.operation().is(Opcode.ADD)
                                        && step.operand(0).equals(phi)
                                        && step.operand(1) instanceof Value.Int)
                                .map(Instruction::value)))
                .filter(value -> value.label().isFromSource())
                .toList();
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
        Scalar scalar = scalars.computeIfAbsent(value, Scalar::like);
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
