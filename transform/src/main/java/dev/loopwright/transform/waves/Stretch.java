package dev.loopwright.transform.waves;

import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Some columns of one row, unrolled, with their cells in scalars. A cell is loaded by the first row that touches it,
 * handed on from row to row, and stored by the last row that writes it. So the loop over the rows carries only
 * values that its previous iteration has computed at an earlier step, and a vectorizer shifts those by one lane.
 */
final class Stretch {
    private final int lag;
    private final int steps;
    private final List<Family> families;
    private final Origin origin;
    private final Map<Train, NavigableMap<Integer, Cell>> trains = new LinkedHashMap<>();
    private final List<Node> statements = new ArrayList<>();

    /** The cells of one array on one diagonal, which the rows touch in turn. */
    private record Train(Family family, int diagonal) {}

    /** In a train, its lead says by how many rows it is ahead of the others. */
    private static final class Cell {
        final Access access;
        final Origin origin;
        final Scalar value;
        final Scalar handed;
        boolean isWritten;

        Cell(Access access, Origin origin) {
            this.access = access;
            this.origin = origin;
            this.value = new Scalar("cell", access.type());
            this.handed = new Scalar("above", access.type());
        }

        Node load(Scalar target) {
            return new Node.Load(target, access, origin.anewWith("dbg", "tbaa"));
        }

        Node store(Scalar source) {
            return new Node.Store(access, source, origin.anewWith("dbg", "tbaa"));
        }
    }

    /** A cell that the same row has had in a scalar at the end of the stretch before. */
    record Kept(Node.Load first, Scalar next) {}

    /**
     * The table's own counters stand for the row, and for the first of the columns.
     *
     * @param state the scalars that outlive an iteration
     */
    Stretch(Table table, List<Family> families, int lag, int steps, Set<Scalar> state) {
        this.lag = lag;
        this.steps = steps;
        this.origin = table.columns().origin().placeOnly();
        this.families = families.stream()
                .filter(family -> family.safeWithin().isPresent()
                        && (family.isWritten() || family.movesDown() || (lag > 1 && family.movesAcross())))
                .toList();
        Set<Scalar> local = Trees.assigned(table.cell());
        local.removeAll(state);
        Symbol.Counter column = table.columns().counter();
        for (int step = 0; step < steps; step++) {
            int now = step;
            statements.addAll(Trees.withFresh(
                    local,
                    Trees.rewrite(table.cell(), node -> inScalars(node, now)),
                    Map.of(column, Polynomial.of(column).plus(step))));
        }
        trains.forEach((train, cells) ->
                IntStream.range(cells.firstKey(), cells.lastKey()).forEach(lead -> cellOf(train, lead)));
    }

    private List<Node> inScalars(Node node, int step) {
        for (Family family : families) {
            Family.Offset offset = family.offsetOf(node).orElse(null);
            if (offset != null) {
                Cell cell = cellAt(family, offset, step);
                if (node instanceof Node.Store store) {
                    cell.isWritten = true;
                    Node copy = new Node.Copy(
                            cell.value, store.value(), store.origin().placeOnly());
                    return family.isSurelyWritten() ? List.of(copy) : List.of(store, copy);
                }
                return List.of(new Node.Copy(
                        node.assigned().orElseThrow(), cell.value, node.origin().placeOnly()));
            }
        }
        return List.of(node);
    }

    /** If all rows use the same memory, a cell is that of the row before, one lag further on. */
    private Cell cellAt(Family family, Family.Offset offset, int step) {
        int diagonal = family.movesAcross() ? step + offset.across() + lag * offset.down() : 0;
        return family.movesDown()
                ? cellOf(new Train(family, diagonal), offset.down())
                : cellOf(new Train(family, Math.floorMod(diagonal, lag)), -Math.floorDiv(diagonal, lag));
    }

    private Cell cellOf(Train train, int lead) {
        return trains.computeIfAbsent(train, unused -> new TreeMap<>())
                .computeIfAbsent(
                        lead,
                        unused -> new Cell(
                                train.family.at(new Family.Offset(lead, train.diagonal - lag * lead)),
                                train.family.members().get(0).origin()));
    }

    /** The loads, each of a cell that no row before has touched in this stretch. */
    List<Node> loads() {
        return sorted().filter(train -> keptFor(train).isEmpty())
                .map(this::front)
                .map(cell -> cell.load(cell.value))
                .toList();
    }

    /** What stands in for the other loads, as far as the statements read them. */
    List<Kept> kept() {
        Set<Scalar> needed = Liveness.of(body()).exposed();
        sorted().flatMap(train -> keptFor(train).stream()).forEach(cell -> needed.add(cell.value));
        return sorted().filter(train -> needed.contains(front(train).value))
                .flatMap(train ->
                        keptFor(train)
                                .map(cell -> new Kept((Node.Load) front(train).load(front(train).value), cell.value))
                                .stream())
                .toList();
    }

    private Optional<Cell> keptFor(Train train) {
        int lead = cellsOf(train).lastKey();
        return Optional.ofNullable(trains.get(new Train(train.family, train.diagonal + steps)))
                .filter(cells -> train.family.movesDown()
                        && cells.headMap(lead).values().stream().noneMatch(cell -> cell.isWritten))
                .map(cells -> cells.get(lead))
                .filter(cell -> Slots.canKeep(cell.value));
    }

    /** One iteration of the loop over the rows, after its loads. */
    List<Node> body() {
        List<Node> nodes = new ArrayList<>();
        sorted().flatMap(this::behindFront).forEach(cell -> nodes.add(new Node.Copy(cell.value, cell.handed, origin)));
        nodes.addAll(statements);
        sorted().flatMap(train -> written(train).values().stream().limit(1))
                .forEach(cell -> nodes.add(cell.store(cell.value)));
        sorted().map(this::cellsOf)
                .forEach(cells -> cells.tailMap(cells.firstKey(), false)
                        .forEach((lead, cell) -> nodes.add(
                                new Node.Copy(cells.lowerEntry(lead).getValue().handed, cell.value, origin))));
        return nodes;
    }

    /** What the first row finds of the rows before it. */
    List<Node> start() {
        return sorted().flatMap(this::behindFront)
                .map(cell -> cell.load(cell.handed))
                .toList();
    }

    /** What the last rows have written for the rows after them, as the first of those sees it. */
    List<Node> finish() {
        return sorted().map(this::written)
                .flatMap(cells -> cells.values().stream().limit(Math.max(0, cells.size() - 1)))
                .map(cell -> cell.store(cell.handed))
                .toList();
    }

    /** From the last row that writes a cell to the first. Empty if the stores have stayed where they were. */
    private NavigableMap<Integer, Cell> written(Train train) {
        NavigableMap<Integer, Cell> cells = cellsOf(train);
        List<Integer> leads = cells.entrySet().stream()
                .filter(each -> each.getValue().isWritten && train.family.isSurelyWritten())
                .map(Map.Entry::getKey)
                .toList();
        return leads.isEmpty()
                ? new TreeMap<>()
                : new TreeMap<>(cells.subMap(leads.get(0), true, leads.get(leads.size() - 1), true));
    }

    private Cell front(Train train) {
        return cellsOf(train).lastEntry().getValue();
    }

    private Stream<Cell> behindFront(Train train) {
        return cellsOf(train).headMap(cellsOf(train).lastKey()).values().stream();
    }

    private NavigableMap<Integer, Cell> cellsOf(Train train) {
        return Objects.requireNonNull(trains.get(train));
    }

    /** Neighbours in memory follow each other, so that they can move as one. */
    private Stream<Train> sorted() {
        return trains.keySet().stream()
                .sorted(Comparator.<Train>comparingInt(train -> families.indexOf(train.family))
                        .thenComparingInt(Train::diagonal));
    }
}
