package dev.loopwright.analysis.lift;

import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.Block;
import dev.loopwright.ir.Comparison;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.cfg.NaturalLoop;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Odds;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Builds the tree of a region along its dominator tree. A block with one predecessor stands in that one's branch. A
 * join follows its dominator, under a flag unless every path reaches it. Each phi gets a second scalar that its edges
 * assign, since all phis of a block change at once; coalescing later removes most of them.
 */
final class TreeBuilder {
    private final Region region;
    private final Statements statements;
    private final LoopBuilder loops;
    private final Map<Instruction, Scalar> incoming = new HashMap<>();
    private final Map<Block, Scalar> flags = new HashMap<>();
    private final Set<Block> exitTests = new HashSet<>();
    private final Map<Block, Condition.Sign> passedLimits = new HashMap<>();
    private final List<Block> untestableChecks = new ArrayList<>();

    TreeBuilder(Region region, Evaluator evaluator, Statements statements, Obligations obligations) {
        this.region = region;
        this.statements = statements;
        this.loops = new LoopBuilder(region, evaluator, statements, obligations, this);
    }

    /** The nest, from the edge that enters it to the edge that leaves it. */
    List<Node> build(Facts facts) {
        List<Node> nodes = new ArrayList<>(edge(region.preheader(region.root), region.root.header(), facts));
        region.root
                .exits()
                .forEach(exit -> nodes.add(setFlag(
                        exit,
                        false,
                        region.origin(region.root.header().terminator()).placeOnly())));
        nodes.addAll(loops.build(region.root, facts));
        return nodes;
    }

    /** What the code after the nest needs, in the order that {@link NestSite} describes. */
    List<Scalar> results(List<Block> exits) {
        return Stream.concat(
                        exits.stream().flatMap(exit -> exit.phis().stream()).map(this::incoming),
                        exits.stream().skip(1).map(this::flag))
                .toList();
    }

    Scalar incoming(Instruction phi) {
        return incoming.computeIfAbsent(phi, key -> Scalar.like(phi.value()));
    }

    /** Whether the block was jumped to. For a header, that is whether its loop goes on. */
    Scalar flag(Block block) {
        return flags.computeIfAbsent(block, key -> new Scalar("reached", Type.I1));
    }

    Node setFlag(Block block, boolean value, Origin origin) {
        return new Node.Copy(flag(block), Operand.of(Value.of(value)), origin);
    }

    /** Notes what holds where the block goes on in its loop. */
    void assumeBehind(Block exiting, Condition.Sign limit) {
        passedLimits.put(exiting, limit);
    }

    /** One iteration of a counted loop, split at its exit test. */
    record Iteration(List<Node> beforeTest, List<Node> afterTest) {}

    Iteration iteration(NaturalLoop loop, Block exiting, Facts atTest, Facts afterTest) {
        exitTests.add(exiting);
        List<Node> before = new ArrayList<>();
        contents(loop.header(), atTest, before);
        List<Node> after = new ArrayList<>();
        follow(
                exiting,
                exiting.successors().stream().filter(loop::contains).findFirst().orElseThrow(),
                afterTest,
                after);
        return new Iteration(before, after);
    }

    /** A block and what it dominates within its loop. */
    void contents(Block block, Facts facts, List<Node> out) {
        Origin origin = region.origin(block.terminator()).placeOnly();
        for (Instruction instruction : block.instructions()) {
            if (instruction.isPhi()) {
                out.add(new Node.Copy(region.scalar(instruction.value()), incoming(instruction), origin));
            } else if (!instruction.equals(block.terminator())) {
                out.addAll(statements.of(instruction, facts));
            }
        }
        if (exitTests.contains(block)) {
            return;
        }
        NaturalLoop loop = region.loopOf(block);
        List<Block> joins = region.graph.children(block).stream()
                .filter(child -> loop.contains(child) && !isInline(block, child))
                .toList();
        joins.forEach(join -> out.add(setFlag(join, false, origin)));
        branch(block, facts, origin, out);
        joins(block, loop, joins, facts, origin, out);
    }

    private void joins(Block from, NaturalLoop loop, List<Block> joins, Facts facts, Origin origin, List<Node> out) {
        for (Block join : joins) {
            if (isSure(from, join, loop)) {
                enter(join, facts, out);
            } else {
                List<Node> guarded = new ArrayList<>();
                enter(join, facts, guarded);
                out.add(new Node.If(new Condition.Truth(flag(join), true), guarded, List.of(), origin.anew()));
            }
        }
    }

    private void enter(Block block, Facts facts, List<Node> out) {
        Optional<NaturalLoop> headed = region.headedBy(block);
        if (headed.isEmpty()) {
            contents(block, facts, out);
            return;
        }
        NaturalLoop loop = headed.get();
        NaturalLoop parent = Objects.requireNonNull(loop.parent());
        Origin origin = region.origin(block.terminator()).placeOnly();
        List<Block> after = loop.blocks().stream()
                .flatMap(inner -> region.graph.children(inner).stream())
                .filter(child -> !loop.contains(child) && parent.contains(child))
                .sorted(Comparator.comparingInt(region.graph::position))
                .toList();
        after.forEach(join -> out.add(setFlag(join, false, origin)));
        out.addAll(loops.build(loop, facts));
        joins(block, parent, after, facts, origin, out);
    }

    private boolean isInline(Block from, Block to) {
        return region.loopOf(from).contains(to)
                && !region.graph.dominates(to, from)
                && region.graph.predecessors(to).stream()
                        .allMatch(other -> other.equals(from) || region.graph.dominates(to, other))
                && from.successors().stream().filter(to::equals).count() == 1;
    }

    /** Whether each path from a block reaches the join before the loop's iteration ends. */
    private boolean isSure(Block from, Block join, NaturalLoop loop) {
        Set<Block> seen = new HashSet<>(List.of(join));
        Deque<Block> pending = new ArrayDeque<>(List.of(from));
        while (!pending.isEmpty()) {
            for (Block next : region.graph.successors(pending.pop())) {
                if (!loop.contains(next) || next.equals(loop.header())) {
                    return false;
                }
                if (seen.add(next)) {
                    pending.push(next);
                }
            }
        }
        return true;
    }

    private void branch(Block block, Facts facts, Origin origin, List<Node> out) {
        Instruction end = block.terminator();
        if (region.decisions.checks.containsKey(block) && !statements.assumePassed(block, facts)) {
            untestableChecks.add(block);
        }
        if (region.graph.successors(block).size() == 1) {
            follow(block, region.graph.successors(block).get(0), facts, out);
        } else if (end.operation() instanceof Operation.Branch) {
            out.add(fork(block, facts, origin));
        } else {
            List<Node> rest = arm(block, 0, facts);
            for (int i = end.blocks().size() - 1; i > 0; i--) {
                Scalar matches = new Scalar("case", Type.I1);
                rest = List.of(
                        new Node.Compute(
                                matches,
                                Operation.of(Comparison.EQ),
                                List.of(statements.operand(end.operand(0), facts), Operand.of(end.operand(i))),
                                origin),
                        new Node.If(new Condition.Truth(matches, true), arm(block, i, facts), rest, origin.anew()));
            }
            out.addAll(rest);
        }
    }

    /** Several comparisons of counters become one branch inside the other, if failing any of them only skips work. */
    private Node fork(Block block, Facts facts, Origin origin) {
        Odds odds = BranchWeights.of(region.function.metadata(), block.terminator());
        for (int taken = 0; taken < 2; taken++) {
            Block passed = block.successors().get(taken);
            boolean skips = !isInline(block, block.successors().get(1 - taken));

            List<Condition.Sign> signs = skips ? statements.conjunction(block, passed, facts) : List.of();
            if (!signs.isEmpty()) {
                List<Node> nodes = arm(block, taken, facts.and(signs));
                for (int i = signs.size() - 1; i >= 0; i--) {
                    nodes = List.of(new Node.If(signs.get(i), nodes, arm(block, 1 - taken, facts), origin.anew()));
                }
                return nodes.get(0);
            }
        }
        Condition condition = statements.condition(block, facts);
        Facts otherwise = condition instanceof Condition.Sign sign ? facts.and(sign.negated()) : facts;
        return new Node.If(
                condition,
                arm(block, 0, facts.and(condition)),
                arm(block, 1, otherwise),
                origin.anew().with(odds));
    }

    private List<Node> arm(Block block, int successor, Facts facts) {
        List<Node> arm = new ArrayList<>();
        follow(block, block.successors().get(successor), facts, arm);
        return arm;
    }

    private void follow(Block from, Block to, Facts facts, List<Node> out) {
        out.addAll(edge(from, to, facts));
        if (isInline(from, to)) {
            enter(to, facts.and(Stream.ofNullable(passedLimits.get(from)).toList()), out);
        }
    }

    /** What happens on an edge: the phis' values are set aside, and the target's flag is raised. */
    List<Node> edge(Block from, Block to, Facts facts) {
        Origin origin = region.origin(from.terminator()).placeOnly();
        List<Node> nodes = new ArrayList<>();
        to.phis()
                .forEach(phi ->
                        nodes.add(new Node.Copy(incoming(phi), statements.operand(phi.incoming(from), facts), origin)));
        nodes.add(setFlag(to, true, origin));
        return nodes;
    }

    /** Those of the {@link DeadEnds} that the assumptions do not rule out. The tree is wrong if there is one. */
    List<Block> untestableChecks() {
        return untestableChecks;
    }
}
