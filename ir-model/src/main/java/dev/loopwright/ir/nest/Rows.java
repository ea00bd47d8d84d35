package dev.loopwright.ir.nest;

import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Label;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;
import java.util.Optional;

/**
 * The arrays of row pointers in a nest. The tree treats the rows of each as one array with a vast pitch: {@code a[i][j]} is
 * at {@code PITCH * (8*i) + 4*j} from a base that stands for all of them. Lowering loads the pointers again, and first checks
 * that no row which is written meets any other row, or any of the spans.
 *
 * @param spans the other memory that the nest touches
 */
public record Rows(List<Table> tables, List<Span> spans) {
    public static final Rows NONE = new Rows(List.of(), List.of());

    /** Larger than any row. No analysis knows its value, and a test of it is decided when it is compiled. */
    public static final Symbol PITCH =
            new Symbol.Parameter(new Value.Literal(Type.I64, Long.toString(1L << 60)), false);

    /** The check keeps each row of a written table in stack memory. */
    public static final int MOST_WRITTEN = 1 << 14;

    private static final Operation ALL_ROWS = new Operation.Verbatim("rows", "", List.of("rows"), List.of());

    /**
     * @param firstSlot the address of the first pointer, which the original is sure to read, as it is the last
     * @param step the bytes from one pointer to the next
     * @param columns what the nest may touch of each row
     */
    public record Table(Access firstSlot, int step, Polynomial count, Nest.Footprint columns, boolean written) {}

    public record Span(Polynomial address, Polynomial bytes, boolean written) {}

    /** An address as the place of its row's pointer, and the offset from that pointer. */
    public record Split(Access slot, Polynomial column) {}

    /** A new base for all rows of a table. To the rules of aliasing it is a pointer that came from memory. */
    public static Symbol baseOf(Symbol.Parameter table, int pointerBytes) {
        Local all = new Local(
                table.value() instanceof Local local
                        ? local.name()
                        : table.value().toString().substring(1),
                Type.PTR);
        all.setLabel(table.value() instanceof Local pointer ? pointer.label() : Label.NONE);
        return new Symbol.Parameter(
                new Instruction(all, ALL_ROWS, List.of(table.value(), Value.of(Type.I32, pointerBytes)), List.of())
                        .value(),
                false);
    }

    public static boolean standsForRows(Symbol base) {
        return definitionOf(base).isPresent();
    }

    private static Optional<Instruction> definitionOf(Symbol base) {
        return Optional.ofNullable(
                        base instanceof Symbol.Parameter pointer ? Instruction.defining(pointer.value()) : null)
                .filter(definition -> definition.operation().equals(ALL_ROWS));
    }

    /** Empty for an ordinary address. */
    public static Optional<Split> split(Polynomial address) {
        return address.base()
                .flatMap(base -> definitionOf(base).map(all -> {
                    Polynomial.Division parts =
                            address.minus(Polynomial.of(base)).dividedBy(Polynomial.of(PITCH));
                    int size = (int) ((Value.Int) all.operand(1)).value();
                    return new Split(
                            new Access(
                                    new Symbol.Parameter(all.operand(0), false),
                                    parts.quotient(),
                                    Type.PTR,
                                    size,
                                    size),
                            parts.remainder());
                }));
    }
}
