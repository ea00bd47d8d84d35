package dev.loopwright.transform.bulk;

import dev.loopwright.analysis.dependence.Relation;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.solve.Polyhedron;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.transform.pieces.Ties;
import java.util.ArrayList;
import java.util.List;

/** Proves that the steps which all of a tile's results have need nothing from that tile, nor from a later one. */
record Finality(Arrangement arrangement, Window tile, Facts facts) {

    /** For any number of rows, since more of them have no more steps in common. */
    static boolean holds(Arrangement arrangement, int lanes, Facts facts) {
        Window any = new Window(
                Polynomial.of(new Symbol.Counter("top")), 1, Polynomial.of(new Symbol.Counter("left")), lanes);
        Finality finality = new Finality(arrangement, any, facts);
        return arrangement.ties().all().stream()
                .noneMatch(tie -> arrangement
                        .frameOf(tie.to())
                        .filter(frame -> finality.breaks(tie, frame))
                        .isPresent());
    }

    private boolean breaks(Ties.Tie tie, Frame frame) {
        Node.Memory sink = tie.dependence().sink();
        Relation relation = tie.relation();
        List<Polynomial> at = frame.at();
        if (Arrangement.isChain(tie, frame.sum())) {
            // Placement has shown that neither row nor lane falls.
            return tie.mayFall(
                            at.get(0).plus(at.get(1)).negated(),
                            at.get(0).plus(at.get(1)).negated())
                    || tie.mayFall(at.get(2), at.get(2));
        } else if (Arrangement.isCell(sink, frame.sum())
                ? arrangement.early().contains(tie.from())
                : !frame.sum().operands().contains(sink)) {
            return false;
        }
        Polyhedron steps = arrangement.stepBounds();
        Polynomial end = tile.commonUpTo(steps, facts);
        List<Polynomial> source = arrangement.placeOf(tie.from());
        // Later rows count too, since they read the operands that were packed for this tile.
        List<Condition.Sign> harmful = new ArrayList<>(List.of(
                Condition.atLeast(relation.atSource(source.get(0)), tile.firstRow()),
                Condition.atLeast(relation.atSource(source.get(1)), tile.firstLane()),
                Condition.less(relation.atSink(at.get(1)), tile.firstLane().plus(tile.lanes())),
                Condition.less(relation.atSink(at.get(2)), end)));
        if (frame.sum().inAnyOrder().isPresent()) {
            harmful.add(Condition.atLeast(relation.atSink(at.get(2)), tile.commonFrom(steps.beside(Frame.ROW), facts)));
        }
        arrangement
                .frameOf(tie.from())
                .filter(from -> from.sum().inAnyOrder().isEmpty()
                        && from.sum().operands().contains(tie.dependence().source()))
                .ifPresent(from -> harmful.add(
                        Condition.atLeast(relation.atSource(from.at().get(2)), end)));
        return relation.allows(harmful);
    }
}
