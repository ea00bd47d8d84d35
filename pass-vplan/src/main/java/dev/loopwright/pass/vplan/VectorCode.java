package dev.loopwright.pass.vplan;

import dev.loopwright.analysis.cost.LaneRules;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.pass.vplan.plan.Emitter;
import dev.loopwright.pass.vplan.plan.Plan;
import dev.loopwright.pass.vplan.plan.Prices;
import dev.loopwright.pass.vplan.plan.Tail;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/** Lays out the loops that run a chosen plan. */
final class VectorCode {
    private VectorCode() {}

    /** With an explicit length, the loop folds its tail. Otherwise a masked loop follows, or the scalar one. */
    static Node.VectorLoop of(Candidate chosen, Planner planner, Legality legality) {
        Plan plan = chosen.plan();
        Node.Loop loop = plan.loop();
        Prices prices = chosen.prices();
        if (prices.unit().has(VectorUnit.Ability.EXPLICIT_LENGTH)) {
            return new Node.VectorLoop(
                    loop,
                    List.of(Emitter.emit(plan, prices, plan.tail(), loop.lower(), loop.upper(), legality.mostLanes())),
                    legality.mostLanes());
        }
        if (prices.unit() instanceof FixedLength) {
            return withScalarRest(chosen);
        }
        List<Node> code = new ArrayList<>();
        Polynomial reached = whole(chosen, loop.lower(), code);
        boolean masks = LaneRules.masksRest(loop, prices.unit());
        Candidate narrow =
                masks && LaneRules.keepsWidthForRest(loop) ? chosen : planner.forOneRegister(prices.factor());
        if (narrow.prices().factor() < prices.factor() && !masks) {
            reached = whole(narrow, reached, code);
        }
        if (!reached.equals(loop.upper())) {
            code.add(
                    masks
                            ? Emitter.emit(
                                    narrow.plan(),
                                    narrow.prices(),
                                    Tail.MASK,
                                    reached,
                                    loop.upper(),
                                    OptionalInt.empty())
                            : rest(loop, reached));
        }
        return new Node.VectorLoop(loop, code, OptionalInt.of(chosen.prices().factor()));
    }

    /** For short rows, where the next load would wait for a masked store. */
    static Node.VectorLoop withScalarRest(Candidate chosen) {
        Node.Loop loop = chosen.plan().loop();
        List<Node> code = new ArrayList<>();
        Polynomial reached = whole(chosen, loop.lower(), code);
        code.add(rest(loop, reached));
        return new Node.VectorLoop(loop, code, OptionalInt.of(chosen.prices().factor()));
    }

    private static Node rest(Node.Loop loop, Polynomial from) {
        return Trees.rewrite(List.of(loop.withBounds(from, loop.upper())), VectorCode::leftScalar)
                .get(0);
    }

    private static Polynomial whole(Candidate candidate, Polynomial from, List<Node> code) {
        Node.Loop loop = candidate.plan().loop();
        int factor = candidate.prices().factor();
        Polynomial end = loop.lower()
                .plus(loop.trips().max(Polynomial.ZERO).floorDiv(factor).times(factor));
        if (!end.equals(from)) {
            code.add(Emitter.emit(candidate.plan(), candidate.prices(), Tail.NONE, from, end, OptionalInt.empty()));
        }
        return end;
    }

    private static List<Node> leftScalar(Node node) {
        return List.of(
                node instanceof Node.Loop loop
                        ? loop.with(LoopHints.ForLlvm.VECTORIZED).with(LoopHints.ForLlvm.KEEP_COMPACT)
                        : node);
    }
}
