package dev.loopwright.transform;

import dev.loopwright.analysis.Analyses;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Where the statements of a schedule stand, and what they were when the pass came to them.
 *
 * @param orders the outcome of each search for a band's order in this nest
 * @param scratch the scratch memory around the statements
 * @param waysBack as in {@link History}, from the steps before
 */
record Site(
        Analyses analyses,
        Nest lifted,
        Map<Object, BestOrder> orders,
        String pass,
        Place place,
        List<Node> start,
        Set<Symbol.Buffer> scratch,
        Map<Symbol.Buffer, Optional<List<Node>>> waysBack) {
    Site part(List<Node> nodes, Place where, Set<Symbol.Buffer> around, History since) {
        return new Site(analyses, lifted, orders, pass, where, nodes, around, History.over(waysBack, since.waysBack()));
    }

    /** Whether the statements are still the user's. */
    boolean isAsLifted() {
        List<Node> original = Trees.all(lifted.body());
        return start.stream().allMatch(node -> original.stream().anyMatch(each -> Trees.same(each, node)))
                || Trees.all(start, Node.Loop.class).stream()
                        .allMatch(loop -> loop.hints().has(LoopHints.Role.SMALL));
    }
}
