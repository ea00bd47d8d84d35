package dev.loopwright.pass.vplan;

import dev.loopwright.analysis.Proofs;
import dev.loopwright.analysis.cost.LaneRules;
import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.analysis.solve.Polyhedron;
import dev.loopwright.analysis.target.VectorUnit;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.pass.vplan.plan.Emitter;
import dev.loopwright.pass.vplan.plan.Plan;
import dev.loopwright.pass.vplan.plan.Prices;
import dev.loopwright.pass.vplan.plan.Tail;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Lays out the loops that run a chosen plan. */
final class VectorCode {
    private VectorCode() {}

    static Node.VectorLoop of(Candidate chosen, Planner planner, Legality legality, Proofs proofs) {
        Node.Loop loop = chosen.plan().loop();
        return proofs.addResizer(
                over(loop, chosen, planner, legality),
                (lower, upper) -> over(loop.withBounds(lower, upper), chosen, planner, legality));
    }

    /** With an explicit length, the loop folds its tail. Otherwise a masked loop follows, or the scalar one. */
    private static Node.VectorLoop over(Node.Loop loop, Candidate chosen, Planner planner, Legality legality) {
        Plan plan = chosen.plan();
        Prices prices = chosen.prices();
        if (prices.unit().has(VectorUnit.Ability.EXPLICIT_LENGTH)) {
            return new Node.VectorLoop(
                    loop,
                    List.of(Emitter.emit(plan, prices, plan.tail(), loop.lower(), loop.upper(), legality.mostLanes())),
                    legality.mostLanes());
        }
        if (prices.unit() instanceof FixedLength) {
            return withScalarRest(loop, chosen);
        }
        List<Node> code = new ArrayList<>();
        boolean masks = LaneRules.masksRest(loop, prices.unit());
        Candidate narrow =
                masks && LaneRules.keepsWidthForRest(loop) ? chosen : planner.forOneRegister(prices.factor());
        Polynomial start = masks ? aligned(loop, narrow, code) : loop.lower();
        Polynomial reached = whole(chosen, loop.withBounds(start, loop.upper()), start, code);
        if (narrow.prices().factor() < prices.factor() && !masks) {
            reached = whole(narrow, loop, reached, code);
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
    static Node.VectorLoop withScalarRest(Node.Loop loop, Candidate chosen) {
        List<Node> code = new ArrayList<>();
        Polynomial reached = whole(chosen, loop, loop.lower(), code);
        code.add(rest(loop, reached));
        return new Node.VectorLoop(loop, code, OptionalInt.of(chosen.prices().factor()));
    }

    private static Node rest(Node.Loop loop, Polynomial from) {
        return Trees.rewrite(List.of(loop.withBounds(from, loop.upper())), VectorCode::leftScalar)
                .get(0);
    }

    /** Runs the iterations before the last store reaches a whole register. A sum would then depend on the address, so none may be carried. */
    private static Polynomial aligned(Node.Loop loop, Candidate narrow, List<Node> code) {
        Optional<Access> stored = Trees.all(loop.body(), Node.Store.class).stream()
                .map(Node.Store::access)
                .filter(cell -> cell.isAffine()
                        && Polyhedron.slope(cell.offset(), loop.counter()) == cell.size()
                        && Integer.bitCount(cell.size()) == 1)
                .reduce((earlier, later) -> later);
        if (!loop.hints().has(LoopHints.Role.ALIGNED)
                || stored.isEmpty()
                || !Liveness.carriedBy(loop).isEmpty()
                || !narrow.plan().results().isEmpty()) {
            return loop.lower();
        }
        Access first = stored.get().substitute(Substitution.of(loop.counter(), loop.lower()));
        Scalar address = new Scalar("address", Type.I32);
        code.add(new Node.Compute(
                address,
                Operation.of(Opcode.PTRTOINT),
                List.of(first.pointer()),
                loop.origin().placeOnly()));
        Polynomial element = Polynomial.of(new Symbol.Variable(address, false)).floorDiv(first.size());
        int lanes = narrow.prices().factor();
        Polynomial start = loop.lower()
                .plus(element.ceilDiv(lanes).times(lanes).minus(element))
                .min(loop.upper());
        code.add(Emitter.emit(narrow.plan(), narrow.prices(), Tail.MASK, loop.lower(), start, OptionalInt.empty()));
        return start;
    }

    private static Polynomial whole(Candidate candidate, Node.Loop loop, Polynomial from, List<Node> code) {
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
