package dev.loopwright.analysis.lift;

import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.ir.Block;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.cfg.FlowGraph;
import dev.loopwright.ir.cfg.NaturalLoop;
import dev.loopwright.ir.lower.LoopIds;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Whether a loop can be the outermost one of a nest. */
record Eligibility(Function function, FlowGraph graph) {
    static final int DEEPEST = 10;
    static final int MOST_LOOPS = 100;
    static final int MOST_BLOCKS = 600;
    static final int MOST_INSTRUCTIONS = 6_000;
    private static final int LONGEST_STEP = 4;

    /** Judges the control flow, before lifting. */
    Optional<Reason> objection(NaturalLoop root) {
        List<NaturalLoop> loops = root.withDescendants();
        if (isTooLarge(root)) {
            return Optional.of(Refusals.tooLarge("more than " + DEEPEST + " levels, " + MOST_LOOPS + " loops, "
                    + MOST_BLOCKS + " blocks or " + MOST_INSTRUCTIONS + " instructions"));
        } else if (loops.stream().anyMatch(loop -> Pragmas.has(function.metadata(), loop, LoopIds.FALLBACK))) {
            return Optional.of(Refusals.fallback());
        } else if (loops.stream().anyMatch(loop -> Pragmas.has(function.metadata(), loop, "llvm.loop.isvectorized"))) {
            return Optional.of(Refusals.vectorized());
        }
        return new Calls(function, root).objection().or(() -> unusualFlow(root));
    }

    static boolean isTooLarge(NaturalLoop root) {
        return root.withDescendants().size() > MOST_LOOPS
                || root.blocks().size() > MOST_BLOCKS
                || depth(root) > DEEPEST
                || root.instructions().stream().filter(each -> !each.isDebug()).count() > MOST_INSTRUCTIONS;
    }

    private static int depth(NaturalLoop loop) {
        return 1 + loop.children().stream().mapToInt(Eligibility::depth).max().orElse(0);
    }

    private Optional<Reason> unusualFlow(NaturalLoop root) {
        for (Block block : root.blocks()) {
            if (graph.successors(block).stream()
                    .anyMatch(next -> root.contains(next)
                            && graph.position(next) <= graph.position(block)
                            && !graph.dominates(next, block))) {
                return Optional.of(Refusals.irreducible(function.locate(block.terminator())));
            }
        }
        Map<Block, Block> checks = DeadEnds.in(root);
        List<Block> exiting = DeadEnds.exitingBeside(checks, root);
        if (exiting.isEmpty()) {
            return Optional.of(Refusals.endless());
        } else if ((exiting.size() > 1 || DeadEnds.exitsBeside(checks, root).size() > 1) && !mayBeSearch(root)) {
            return Optional.of(earlyExit(function, root, exiting));
        }
        boolean plainEntry =
                root.entries().size() == 1 && root.entries().get(0).successors().size() == 1;
        return plainEntry ? Optional.empty() : Optional.of(Refusals.unwinding());
    }

    /** Whether the loop may be lifted with all its ways out. */
    boolean mayBeSearch(NaturalLoop root) {
        return root.children().isEmpty() && !new Calls(function, root).exist();
    }

    static Reason earlyExit(Function function, NaturalLoop root, List<Block> exiting) {
        Block early = exiting.stream()
                .filter(block -> !block.equals(root.header()) && !root.latches().contains(block))
                .findFirst()
                .orElse(exiting.get(0));
        return Refusals.earlyExit(
                function.locate(early.terminator()), !root.children().isEmpty());
    }

    /** Judges the tree. Checks can only precede a nest whose arrays and sizes are fixed, so a loop that changes them is left out. */
    static Optional<Reason> objection(Nest nest) {
        for (Node.Loop root : nest.body().stream()
                .filter(Node.Loop.class::isInstance)
                .map(Node.Loop.class::cast)
                .toList()) {
            for (Node.Loop inner : Trees.all(root.body(), Node.Loop.class)) {
                Set<Scalar> own = Trees.assigned(inner.body());
                Predicate<Symbol> foreign =
                        symbol -> symbol instanceof Symbol.Variable variable && !own.contains(variable.scalar());
                boolean deep = Trees.hasLoop(inner.body());
                for (Node node : Trees.all(List.of(inner))) {
                    if ((node instanceof Node.Memory memory
                                    && (foreign.test(memory.access().base())
                                            || (deep && memory.access().offset().mentionsAny(foreign))))
                            || (deep
                                    && node instanceof Node.Loop loop
                                    && loop.trips().mentionsAny(foreign))) {
                        return Optional.of(Refusals.varying(node));
                    }
                }
            }
        }
        return Optional.empty();
    }

    /** A loop that walks a list or waits for a value has no counter that could be mended. */
    static Reason uncounted(Function function, NaturalLoop root) {
        Instruction exit = root.exiting().get(0).terminator();
        boolean hasCounter = exit.operands().stream()
                .flatMap(test -> Stream.ofNullable(Instruction.defining(test)))
                .flatMap(test -> test.operands().stream())
                .anyMatch(side -> isStepped(side, root, LONGEST_STEP));
        return Refusals.uncounted(function.locate(exit), hasCounter);
    }

    private static boolean isStepped(Value value, NaturalLoop root, int depth) {
        Instruction step = Instruction.defining(value);
        if (step == null || depth == 0 || !root.defines(value)) {
            return false;
        } else if (step.isPhi()) {
            return step.operands().stream()
                    .map(Instruction::defining)
                    .anyMatch(next -> next != null
                            && next.operation().is(Opcode.ADD)
                            && next.operands().contains(value));
        }
        return Stream.of(Opcode.ADD, Opcode.ZEXT, Opcode.SEXT, Opcode.TRUNC, Opcode.AND)
                        .anyMatch(step.operation()::is)
                && step.operands().stream().anyMatch(operand -> isStepped(operand, root, depth - 1));
    }
}
