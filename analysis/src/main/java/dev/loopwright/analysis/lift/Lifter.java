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
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Lifts one loop, with all that is inside it, into a nest tree. */
record Lifter(Function function, FlowGraph graph, Aliasing aliasing) {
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
        new KeptLoads(region, statements, obligations, aliasing)
                .check(evaluator.invariants().loads(), live, facts.assuming(obligations.assumptions()));

        Facts assumed = facts.assuming(obligations.assumptions());
        List<Node> unguarded = GuardRemoval.apply(Pruning.of(live, assumed), assumed);
        Substitution merged = Coalescing.of(unguarded, exitValues);
        List<Scalar> results = exitValues.stream().map(merged::rename).toList();
        List<Node> coalesced = DeadStatements.remove(Trees.substitute(unguarded, merged), results);
        List<Node> body = DeadStatements.remove(
                LastValues.sink(new Reloading(aliasing).apply(SplitLoads.join(coalesced, assumed), assumed)), results);
        Nest.Setting setting = new Nest.Setting(
                Pragmas.origin(function, root).location(),
                List.copyOf(known),
                prologue,
                results,
                Footprints.of(body, assumed));
        return Verdict.of(new Nest(setting, obligations.assumptions(), body));
    }
}
