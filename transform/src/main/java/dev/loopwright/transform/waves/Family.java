package dev.loopwright.transform.waves;

import dev.loopwright.analysis.dependence.Dependence;
import dev.loopwright.analysis.dependence.Relation;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The accesses of a table's cell that move together through one array, a few rows and columns apart. */
final class Family {
    private static final int REACH = 8;

    private final Table table;
    private final Access first;
    private final Polynomial pitch;
    private final Polynomial step;
    private final Map<Access, Offset> offsets = new LinkedHashMap<>();

    /** In iterations of the two loops. */
    record Offset(int down, int across) {
        Offset minus(Offset other) {
            return new Offset(down - other.down, across - other.across);
        }

        int length() {
            return Math.abs(down) + Math.abs(across);
        }
    }

    private Family(Table table, Access first, Polynomial pitch, Polynomial step) {
        this.table = table;
        this.first = first;
        this.pitch = pitch;
        this.step = step;
    }

    /** An access whose address does not move evenly is in none. */
    static List<Family> in(Table table) {
        return in(table, REACH);
    }

    /** For rows that hand nothing to each other. */
    static List<Family> withinRows(Table table) {
        return in(table, 0);
    }

    private static List<Family> in(Table table, int rows) {
        List<Family> all = new ArrayList<>();
        for (Node.Memory memory : Trees.all(table.cell(), Node.Memory.class)) {
            Access access = memory.access();
            if (access.isAffine() && all.stream().noneMatch(family -> family.adopt(access, rows))) {
                strideOf(access, table.rows(), table)
                        .flatMap(pitch -> strideOf(access, table.columns(), table)
                                .map(step -> new Family(table, access, pitch, step)))
                        .filter(family -> family.adopt(access, rows))
                        .ifPresent(all::add);
            }
        }
        return all;
    }

    private static Optional<Polynomial> strideOf(Access access, Node.Loop loop, Table table) {
        return access.offset()
                .stride(loop.counter())
                .filter(stride -> !stride.mentions(table.rows().counter())
                        && !stride.mentions(table.columns().counter()));
    }

    private boolean adopt(Access access, int rows) {
        Polynomial gap = access.offset().minus(first.offset());
        if (!access.base().equals(first.base()) || !access.type().equals(first.type())) {
            return false;
        }
        IntStream.rangeClosed(-rows, rows)
                .boxed()
                .flatMap(down -> IntStream.rangeClosed(-REACH, REACH).mapToObj(across -> new Offset(down, across)))
                .filter(offset -> gap.equals(bytesTo(offset)))
                .min(Comparator.comparingInt(Offset::length))
                .ifPresent(offset -> offsets.put(access, offset));
        return offsets.containsKey(access);
    }

    private Polynomial bytesTo(Offset offset) {
        return pitch.times(offset.down).plus(step.times(offset.across));
    }

    Optional<Offset> offsetOf(Node node) {
        return node instanceof Node.Memory memory
                ? Optional.ofNullable(offsets.get(memory.access()))
                : Optional.empty();
    }

    Access at(Offset offset) {
        return new Access(
                first.base(),
                first.offset().plus(bytesTo(offset)),
                first.type(),
                first.size(),
                offsets.keySet().stream().mapToInt(Access::align).reduce(first.size(), Math::min));
    }

    List<Node.Memory> members() {
        return Trees.all(table.cell(), Node.Memory.class).stream()
                .filter(each -> offsets.containsKey(each.access()))
                .toList();
    }

    boolean movesDown() {
        return !pitch.isZero();
    }

    boolean movesAcross() {
        return !step.isZero();
    }

    boolean isWritten() {
        return members().stream().anyMatch(Node.Store.class::isInstance);
    }

    /** Whether each cell that an iteration may write, it does write. */
    boolean isSurelyWritten() {
        Set<Offset> sure = sure(table.cell(), Node.Store.class);
        return members().stream()
                .filter(Node.Store.class::isInstance)
                .allMatch(store -> sure.contains(offsets.get(store.access())));
    }

    /**
     * The margins within which some iteration is sure to touch each of the cells, so that they may be loaded whatever the conditions. Empty if there are none.
     */
    Optional<Margins> safeWithin() {
        Set<Offset> sure = sure(table.cell(), Node.Memory.class);
        return sure.isEmpty()
                ? Optional.empty()
                : offsets.values().stream()
                        .map(offset -> Margins.reaching(sure.stream()
                                .map(offset::minus)
                                .min(Comparator.comparingInt(Offset::length))
                                .orElseThrow()))
                        .reduce(Margins::max);
    }

    private Set<Offset> sure(List<Node> nodes, Class<? extends Node.Memory> kind) {
        Set<Offset> sure = new LinkedHashSet<>();
        for (Node node : nodes) {
            if (node instanceof Node.If branch) {
                sure(branch.then(), kind).stream()
                        .filter(sure(branch.otherwise(), kind)::contains)
                        .forEach(sure::add);
            } else if (kind.isInstance(node)) {
                offsetOf(node).ifPresent(sure::add);
            }
        }
        return sure;
    }

    /** Whether the two accesses are members, and meet only where their offsets say so. */
    boolean explains(Dependence dependence) {
        return safeWithin().isPresent()
                && offsetOf(dependence.source())
                        .flatMap(from -> offsetOf(dependence.sink()).map(from::minus))
                        .filter(gap -> (!movesDown() || isAlways(dependence.relation(), table.rows(), gap.down))
                                && (!movesAcross() || isAlways(dependence.relation(), table.columns(), gap.across)))
                        .isPresent();
    }

    private static boolean isAlways(Relation relation, Node.Loop loop, int distance) {
        Polynomial error = relation.distance(loop.counter()).plus(-distance);
        return Stream.of(error, error.negated())
                .noneMatch(side -> relation.allows(List.of(Condition.less(Polynomial.ZERO, side))));
    }
}
