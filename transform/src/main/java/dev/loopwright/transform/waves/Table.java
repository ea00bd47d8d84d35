package dev.loopwright.transform.waves;

import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** A loop over rows around one loop over columns, with plain statements before and after that. */
record Table(Node.Loop rows, List<Node> prologue, Node.Loop columns, List<Node> epilogue) {
    /** The three kinds of statement in a row. */
    enum Part {
        PROLOGUE,
        CELL,
        EPILOGUE
    }

    /** Empty unless all rows have the same columns. */
    static Optional<Table> of(Node.Loop rows) {
        List<Node> body = rows.body();
        int at = (int)
                body.stream().takeWhile(node -> !Trees.hasLoop(List.of(node))).count();
        return at < body.size()
                        && body.get(at) instanceof Node.Loop columns
                        && !Trees.hasLoop(columns.body())
                        && !Trees.hasLoop(body.subList(at + 1, body.size()))
                        && !columns.boundsMention(rows.counter())
                        && Trees.scalarsIn(rows.operands()).isEmpty()
                        && Trees.scalarsIn(columns.operands()).isEmpty()
                        && Trees.all(body).stream()
                                .noneMatch(node -> node instanceof Node.Opaque
                                        || node instanceof Node.Scratch
                                        || node instanceof Node.Version)
                ? Optional.of(new Table(rows, body.subList(0, at), columns, body.subList(at + 1, body.size())))
                : Optional.empty();
    }

    List<Node> cell() {
        return columns.body();
    }

    List<Node> part(Part part) {
        return switch (part) {
            case PROLOGUE -> prologue;
            case CELL -> cell();
            case EPILOGUE -> epilogue;
        };
    }

    Table map(BiFunction<Part, List<Node>, List<Node>> change) {
        return new Table(
                rows,
                change.apply(Part.PROLOGUE, prologue),
                columns.withBody(change.apply(Part.CELL, cell())),
                change.apply(Part.EPILOGUE, epilogue));
    }

    /** The statements of one row. */
    List<Node> row() {
        return Trees.concat(Trees.concat(prologue, List.of(columns)), epilogue);
    }

    Node.Loop loop() {
        return rows.withBody(row());
    }

    /** The column at which an access runs, by its position among those of the row. */
    Polynomial columnOf(int position) {
        int before = Trees.all(prologue, Node.Memory.class).size();
        return position < before
                ? columns.lower()
                : position < before + Trees.all(cell(), Node.Memory.class).size()
                        ? Polynomial.of(columns.counter())
                        : columns.upper().plus(-1);
    }
}
