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
import dev.loopwright.ir.cfg.FlowGraph;
import dev.loopwright.ir.cfg.NaturalLoop;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Rows;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Lifts one loop, with all that is inside it, into a nest tree.
 *
 * @param withRows whether to take arrays of row pointers as {@link Rows}, and to refuse a nest that has none
 */
record Lifter(Function function, FlowGraph graph, Aliasing aliasing, boolean withRows) {
    private static final int MOST_ATTEMPTS = 40;

    /** The loop has passed {@link Eligibility}. */
    Verdict<Nest> lift(NaturalLoop loop) {
        Decisions decisions = new Decisions(DeadEnds.in(loop));
        for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
            Region region = new Region(function, loop, decisions);
            Evaluator evaluator = new Evaluator(region);
            try {
                if (!Guards.assumeOrdinaryPaths(region, evaluator)) {
                    return attempt(region, new Evaluator(region));
                }
            } catch (Decisions.Revised e) {
                // The next attempt starts from the revised decisions.
            }
        }
        return Verdict.refuse(Refusals.tooLarge("too many loops that cannot be counted"));
    }

    private Verdict<Nest> attempt(Region region, Evaluator evaluator) {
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
                    Refusals.uncounted(function.locate(root.exiting().get(0).terminator())));
        }
        if (!tree.untestableChecks().isEmpty()) {
            return Verdict.refuse(Refusals.untestableCheck(
                    function.locate(tree.untestableChecks().get(0).terminator())));
        }
        List<Scalar> exitValues =
                root.exits().get(0).phis().stream().map(tree::incoming).toList();
        List<Node> live = DeadStatements.remove(raw, exitValues);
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
                    List<Node> marked = new Savings(region).mark(body.nodes, kept.tested());
                    List<Node> unguarded = new LocalArrays(region, exitValues)
                            .inScalars(GuardRemoval.apply(Pruning.of(marked, assumed), assumed));
                    Substitution merged = Coalescing.of(unguarded, exitValues);
                    List<Scalar> results =
                            exitValues.stream().map(merged::rename).toList();
                    Collapsed collapsed = new Collapsed(obligations);
                    List<Node> nodes = collapsed.apart(tidied(Trees.substitute(unguarded, merged), results, assumed));
                    Nest.Setting setting = new Nest.Setting(
                            Pragmas.origin(function, root).location(),
                            List.copyOf(known),
                            prologue,
                            results,
                            Footprints.of(nodes, assumed),
                            body.rows,
                            collapsed.named());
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

    private List<Node> tidied(List<Node> nodes, List<Scalar> results, Facts facts) {
        List<Node> joined = SplitLoads.join(DeadStatements.remove(nodes, results), facts);
        List<Node> plain =
                DeadStatements.remove(LastValues.sink(new Reloading(aliasing).apply(joined, facts)), results);
        return new Rolling(plain, results).apply(plain, facts);
    }
}
