package dev.loopwright.analysis.lift;

import dev.loopwright.analysis.dependence.Aliasing;
import dev.loopwright.analysis.dependence.Footprints;
import dev.loopwright.analysis.flow.Coalescing;
import dev.loopwright.analysis.flow.DeadStatements;
import dev.loopwright.analysis.flow.Pruning;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.Block;
import dev.loopwright.ir.Function;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.cfg.FlowGraph;
import dev.loopwright.ir.cfg.NaturalLoop;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Rows;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Lifts one loop, with all that is inside it, into a nest tree.
 *
 * @param withRows whether to take arrays of row pointers as {@link Rows}, and to refuse a nest that has none
 */
record Lifter(Function function, FlowGraph graph, Aliasing aliasing, boolean withRows) {
    private static final int MOST_ATTEMPTS = 40;

    /**
     * The loop has passed {@link Eligibility}.
     *
     * @param checks the {@link DeadEnds} to rule out before the nest
     * @param guards other branches that may leave it, each with the successor that stays
     */
    Verdict<Nest> lift(NaturalLoop loop, Map<Block, Block> checks, Map<Block, Block> guards, List<Block> exits) {
        Decisions decisions = new Decisions(checks);
        decisions.assumedBranches.putAll(guards);
        for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
            Region region = new Region(function, loop, decisions);
            Evaluator evaluator = new Evaluator(region);
            try {
                if (!Guards.assumeOrdinaryPaths(region, evaluator)) {
                    return attempt(region, new Evaluator(region), exits);
                }
            } catch (Decisions.Revised e) {
                // The next attempt starts from the revised decisions.
            }
        }
        return Verdict.refuse(Refusals.tooLarge("too many loops that cannot be counted"));
    }

    private Verdict<Nest> attempt(Region region, Evaluator evaluator, List<Block> exits) {
        NaturalLoop root = region.root;

        List<Condition.Sign> known = Guards.known(graph, evaluator, region.preheader(root));
        Facts facts = Facts.NONE.and(known);
        Obligations obligations = new Obligations(facts);
        for (Map.Entry<Block, Block> branch : new LinkedHashMap<>(region.decisions.assumedBranches).entrySet()) {
            if (region.graph.contains(branch.getKey())
                    && Guards.assumed(evaluator, branch.getKey(), branch.getValue())
                            .filter(signs -> obligations.meet(signs, facts, Assumption.Kind.ENTERED))
                            .isEmpty()) {
                region.decisions.unassumed.add(branch.getKey());
                region.decisions.assumedBranches.remove(branch.getKey());
                throw new Decisions.Revised();
            }
        }
        Statements statements = new Statements(region, evaluator, obligations);
        TreeBuilder tree = new TreeBuilder(region, evaluator, statements, obligations);
        List<Node> raw = tree.build(facts);
        if (region.decisions.uncounted.contains(root.header())) {
            return Verdict.refuse(
                    root.exiting().size() > 1
                            ? Eligibility.earlyExit(function, root, root.exiting())
                            : Eligibility.uncounted(function, root));
        }
        if (!tree.untestableChecks().isEmpty()) {
            return Verdict.refuse(Refusals.untestableCheck(
                    function.locate(tree.untestableChecks().get(0).terminator())));
        }
        List<Scalar> exitValues = tree.results(exits);
        List<Node> split = ChosenPointers.split(
                CommonAccesses.merge(Turns.unroll(
                        DeadStatements.remove(raw, exitValues), exitValues, statements, obligations.facts())),
                function.globals(),
                pointer -> statements.access(pointer, Type.I8, 1, facts).address());
        List<Node> live = DeadStatements.remove(split, exitValues);
        Map<Operand, Node.Load> preloaded = preloaded(region, statements, facts);
        List<Nest.Hoisted> prologue = evaluator.invariants().prologue();
        prologue.forEach(step -> obligations.add(step.reachedWhen().stream()
                .map(sign -> new Assumption(Assumption.Kind.ENTERED, sign))
                .toList()));
        obligations.add(evaluator.positiveDivisors());
        KeptLoads kept = new KeptLoads(
                region,
                statements,
                obligations,
                aliasing,
                evaluator.invariants().loads());
        return (withRows
                        ? inRows(live, exitValues, kept, obligations)
                        : Optional.of(new Body(kept.checkedIn(live), Rows.NONE)))
                .map(body -> {
                    if (region.calls.exist()
                            && !region.calls.touchMemory()
                            && Trees.all(Trees.concat(kept.all(), body.nodes), Node.Memory.class).stream()
                                    .anyMatch(aliasing::mayBeErrno)) {
                        return Verdict.<Nest>refuse(region.calls.refusal());
                    }
                    Facts assumed = obligations.facts();
                    List<Node> marked = region.wording.apply(new Savings(region).mark(body.nodes, kept.tested()));
                    List<Node> unguarded = new LocalArrays(region, exitValues)
                            .inScalars(GuardRemoval.apply(Pruning.of(marked, assumed), assumed));
                    Substitution merged = Coalescing.of(unguarded, exitValues);
                    List<Scalar> results =
                            exitValues.stream().map(merged::rename).toList();
                    Collapsed collapsed = new Collapsed(obligations);
                    List<Node> nodes =
                            collapsed.apart(tidied(Trees.substitute(unguarded, merged), results, preloaded, assumed));
                    Nest.Setting setting = new Nest.Setting(
                            Pragmas.origin(function, root).location(),
                            List.copyOf(known),
                            prologue,
                            results,
                            Footprints.of(nodes, assumed),
                            body.rows,
                            collapsed.named(),
                            Temporaries.in(nodes, function, root));
                    return Verdict.of(new Nest(setting, obligations.assumptions(), nodes));
                })
                .orElse(Verdict.refuse(Refusals.noRows()));
    }

    private record Body(List<Node> nodes, Rows rows) {}

    private static Optional<Body> inRows(
            List<Node> nodes, List<Scalar> results, KeptLoads kept, Obligations obligations) {
        RowPointers rows = new RowPointers(obligations);
        return rows.rewrite(nodes, kept.byParameter(), obligations.facts())
                .map(rewritten -> kept.checkedIn(DeadStatements.remove(rewritten, results)))
                .filter(body -> rows.pointers().entrySet().stream()
                        .allMatch(table -> kept.areKept(table.getKey(), table.getValue(), body)))
                .flatMap(body ->
                        rows.check(body, kept.all(), obligations.facts()).map(check -> new Body(body, check)));
    }

    /** What the root's phis start with, where that has just been loaded. */
    private static Map<Operand, Node.Load> preloaded(Region region, Statements statements, Facts facts) {
        List<Value> starts = region.root.header().phis().stream()
                .map(phi -> phi.incoming(region.preheader(region.root)))
                .filter(start -> Stream.ofNullable(Instruction.defining(start))
                        .anyMatch(it -> it.operation() instanceof Operation.Load))
                .toList();
        Map<Operand, Node.Load> loads = new LinkedHashMap<>();
        for (Instruction it : starts.isEmpty() ? List.<Instruction>of() : Invariants.loadsJustBefore(region)) {
            if (starts.contains(it.value())) {
                loads.put(
                        Operand.of(it.value()),
                        new Node.Load(
                                region.scalar(it.value()),
                                statements.access(
                                        it.operand(0),
                                        it.value().type(),
                                        ((Operation.Load) it.operation()).align(),
                                        facts),
                                statements.origin(it)));
            }
        }
        return loads;
    }

    private List<Node> tidied(List<Node> nodes, List<Scalar> results, Map<Operand, Node.Load> preloaded, Facts facts) {
        List<Node> joined = SplitLoads.join(DeadStatements.remove(nodes, results), facts);
        List<Node> loaded = DeadStatements.remove(
                LastValues.sink(new Reloading(aliasing).apply(joined, preloaded, facts)), results);
        List<Node> plain = DeadStatements.remove(ShortCircuits.join(loaded, results), results);
        return new Rolling(plain, results, aliasing).apply(plain, facts);
    }
}
