package dev.loopwright.transform.waves;

import dev.loopwright.analysis.flow.DeadStatements;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.transform.Advice;
import dev.loopwright.transform.Interior;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the code for one band of rows: a ramp in, the stretches that all rows run side by side, and a ramp out. */
final class Wave {
    private static final Polynomial ONLY = Polynomial.ZERO;

    private final Table table;
    private final Margins margins;
    private final int lag;
    private final Skew.Shape shape;
    private final Polynomial first;
    private final Symbol.Counter lane;

    /** @param first the band's first row */
    Wave(Table table, Margins margins, int lag, Skew.Shape shape, Polynomial first, Symbol.Counter lane) {
        this.table = table;
        this.margins = margins;
        this.lag = lag;
        this.shape = shape;
        this.first = first;
        this.lane = lane;
    }

    /** The columns of a row that lie outside the stretches, at least. */
    int ramps() {
        return margins.left() + margins.right() + lag * (shape.rows() - 1);
    }

    /**
     * @param inner the cell as it is within the margins
     * @param state the scalars that each row has for itself
     * @param totals those that all rows add to
     */
    List<Node> nodes(Table inner, Set<Scalar> state, Set<Scalar> totals, Slots slots) {
        Node.Loop columns = table.columns();
        Polynomial row = Polynomial.of(lane);
        Polynomial count = columns.trips().plus(-ramps()).floorDiv(shape.steps());
        Stretch stretch = new Stretch(
                inner,
                Family.in(inner),
                lag,
                shape.steps(),
                Stream.concat(state.stream(), totals.stream()).collect(Collectors.toSet()));
        List<Node> restore = new ArrayList<>();
        List<Node> save = new ArrayList<>();
        List<Node> saveChanged = new ArrayList<>();
        for (Scalar scalar : state) {
            Slots.Slot slot = slots.add(scalar, Polynomial.ONE);
            restore.addAll(slot.load(scalar, row, ONLY));
            save.addAll(slot.store(scalar, row, ONLY));
            if (Trees.assigned(inner.cell()).contains(scalar)) {
                saveChanged.addAll(slot.store(scalar, row, ONLY));
            }
        }
        List<Node> fill = new ArrayList<>();
        List<Node> loads = new ArrayList<>(stretch.loads());
        for (Stretch.Kept kept : stretch.kept()) {
            Slots.Slot slot = slots.add(kept.next(), Polynomial.ONE);
            fill.addAll(
                    Trees.concat(List.of(kept.first()), slot.store(kept.first().target(), row, ONLY)));
            loads.addAll(slot.load(kept.first().target(), row, ONLY));
            saveChanged.addAll(slot.store(kept.next(), row, ONLY));
        }
        List<Node> sideBySide = concat(List.of(restore, loads, stretch.body(), saveChanged));
        Node.Loop stretches = Node.Loop.of(
                "stretch",
                Polynomial.ZERO,
                count,
                columns,
                index -> DeadStatements.remove(
                        concat(List.of(
                                at(stretch.start(), Polynomial.ZERO, index),
                                List.of(Advice.inLanes(eachRow(at(sideBySide, row, index)), shape.vectors())
                                        .with(LoopHints.Role.TILED)),
                                at(stretch.finish(), Polynomial.of(shape.rows()), index))),
                        totals));
        Node.Loop rampIn = forEachRow(concat(List.of(
                table.prologue(), List.of(columns.withBounds(columns.lower(), columnOf(row, Polynomial.ZERO))), save)));
        Node.Loop rampOut = forEachRow(concat(List.of(
                restore, List.of(columns.withBounds(columnOf(row, count), columns.upper())), table.epilogue())));
        return Stream.of(
                        Interior.small(rampIn),
                        Interior.small(eachRow(at(fill, row, Polynomial.ZERO))),
                        stretches.with(LoopHints.Role.TILED),
                        Interior.small(rampOut))
                .filter(loop -> !loop.body().isEmpty())
                .map(Node.class::cast)
                .toList();
    }

    /** Runs statements of the table for each row of the band in turn. */
    Node.Loop forEachRow(List<Node> nodes) {
        return eachRow(
                Trees.substitute(nodes, Substitution.of(table.rows().counter(), first.plus(Polynomial.of(lane)))));
    }

    private Node.Loop eachRow(List<Node> body) {
        return new Node.Loop(
                lane,
                Polynomial.ZERO,
                Polynomial.of(shape.rows()),
                body,
                LoopHints.NONE,
                table.rows().origin());
    }

    private Polynomial columnOf(Polynomial row, Polynomial stretch) {
        return table.columns()
                .lower()
                .plus(margins.left() + lag * (shape.rows() - 1L))
                .minus(row.times(lag))
                .plus(stretch.times(shape.steps()));
    }

    private List<Node> at(List<Node> nodes, Polynomial row, Polynomial stretch) {
        return Trees.substitute(
                nodes,
                new Substitution(
                        Map.of(
                                table.rows().counter(),
                                first.plus(row),
                                table.columns().counter(),
                                columnOf(row, stretch)),
                        Map.of()));
    }

    private static List<Node> concat(List<List<Node>> parts) {
        return parts.stream().flatMap(List::stream).toList();
    }
}
