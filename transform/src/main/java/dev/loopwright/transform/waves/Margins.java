package dev.loopwright.transform.waves;

import dev.loopwright.analysis.flow.Borders;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.transform.Interior;
import java.util.List;
import java.util.Optional;

/** How many rows and columns at each side of a table run as they were written. */
record Margins(int top, int bottom, int left, int right) {
    static final Margins NONE = new Margins(0, 0, 0, 0);

    private static final int WIDEST = 16;

    /** Those that keep the tests of borders out of the rest. The last column is one, so that each row ends on its own. */
    static Margins of(Table table, Facts facts) {
        Node.Loop rows = table.rows();
        Node.Loop columns = table.columns();
        Optional<Borders.Interior> down = Borders.of(rows.withBody(List.of(columns)), facts);
        Optional<Borders.Interior> across = Borders.of(columns, facts.inside(rows));
        return new Margins(
                width(down.map(inner -> inner.first().minus(rows.lower()))),
                width(down.map(inner -> rows.upper().minus(inner.end()))),
                width(across.map(inner -> inner.first().minus(columns.lower()))),
                Math.max(1, width(across.map(inner -> columns.upper().minus(inner.end())))));
    }

    private static int width(Optional<Polynomial> distance) {
        return distance.map(each -> each.asLong().orElse(0))
                .filter(each -> each > 0 && each <= WIDEST)
                .orElse(0L)
                .intValue();
    }

    /** Those that leave room for the iteration at such a distance. */
    static Margins reaching(Family.Offset offset) {
        return new Margins(
                Math.max(0, -offset.down()),
                Math.max(0, offset.down()),
                Math.max(0, -offset.across()),
                Math.max(0, offset.across()));
    }

    Margins max(Margins other) {
        return new Margins(
                Math.max(top, other.top),
                Math.max(bottom, other.bottom),
                Math.max(left, other.left),
                Math.max(right, other.right));
    }

    Margins plus(Margins other) {
        return new Margins(top + other.top, bottom + other.bottom, left + other.left, right + other.right);
    }

    /** The cells within the margins, without what stands around each row. */
    Table inside(Table table, Facts facts) {
        Node.Loop rows = table.rows()
                .withBounds(table.rows().lower().plus(top), table.rows().upper().plus(-bottom));
        Node.Loop columns = table.columns()
                .withBounds(
                        table.columns().lower().plus(left),
                        table.columns().upper().plus(-right));
        return new Table(
                rows,
                List.of(),
                columns.withBody(
                        Interior.within(table.cell(), facts.inside(rows).inside(columns))),
                List.of());
    }
}
