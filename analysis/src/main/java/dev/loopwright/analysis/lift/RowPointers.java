package dev.loopwright.analysis.lift;

import static java.util.Objects.requireNonNull;

import dev.loopwright.analysis.dependence.Footprints;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.solve.Shadow;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Rows;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Rewrites the accesses through pointers that a loop takes from a table as accesses to {@link Rows}. */
final class RowPointers {
    /** @param sure whether only the loops and the signs in the facts decide that it runs */
    private record Slot(Node.Load load, Facts facts, boolean sure) {}

    private final Obligations obligations;
    private final Map<Symbol, Symbol> bases = new LinkedHashMap<>();
    private final Map<Symbol, List<Slot>> slots = new HashMap<>();
    private final Map<Symbol, Rows.Table> tables = new LinkedHashMap<>();

    RowPointers(Obligations obligations) {
        this.obligations = obligations;
    }

    /**
     * For a tree in which each scalar still has one definition. The loads of the pointers stay, and most of them die.
     *
     * @param hoisted the loads before the nest, by the parameters that they give
     * @return empty if there is no such access, or if some table's rows cannot be listed before the nest
     */
    Optional<List<Node>> rewrite(List<Node> nodes, Map<Symbol, Node.Load> hoisted, Facts facts) {
        walk(nodes, new HashMap<>(), facts, true);
        Map<Symbol, Slot> known = new HashMap<>();
        hoisted.forEach((pointer, load) -> {
            if (bases.containsKey(load.access().base()) && load.access().type().equals(Type.PTR)) {
                known.put(pointer, new Slot(load, facts, true));
            }
        });
        slots.clear();
        List<Node> rewritten = walk(nodes, known, facts, true);
        return !bases.isEmpty() && bases.keySet().stream().allMatch(table -> describe(table, rewritten, facts))
                ? Optional.of(rewritten)
                : Optional.empty();
    }

    private List<Node> walk(List<Node> nodes, Map<Symbol, Slot> known, Facts facts, boolean sure) {
        List<Node> result = new ArrayList<>();
        for (Node node : nodes) {
            Slot source = node instanceof Node.Copy copy && copy.source() instanceof Scalar scalar
                    ? known.get(pointerIn(scalar))
                    : null;
            Node inRow = node instanceof Node.Memory memory
                    ? inRow(memory, known.get(memory.access().base()))
                    : node;
            Trees.assigned(List.of(node)).forEach(scalar -> known.remove(pointerIn(scalar)));
            if (inRow instanceof Node.Load load && isOfARow(load.access())) {
                source = new Slot(load, facts, sure);
            }
            if (source != null) {
                known.put(pointerIn(node.assigned().orElseThrow()), source);
            }
            boolean steady = node instanceof Node.Loop
                    || (node instanceof Node.If branch && branch.condition() instanceof Condition.Sign);
            result.add(
                    facts.mapBodies(inRow, (body, within) -> walk(body, new HashMap<>(known), within, sure && steady)));
        }
        return result;
    }

    private static Symbol pointerIn(Scalar scalar) {
        return new Symbol.Variable(scalar, false);
    }

    private static boolean isOfARow(Access access) {
        return access.type().equals(Type.PTR)
                && access.isAffine()
                && access.align() == access.size()
                && !Rows.standsForRows(access.base())
                && access.offset().mentionsAny(Symbol.Counter.class::isInstance);
    }

    private Node inRow(Node.Memory memory, @Nullable Slot slot) {
        if (slot == null) {
            return memory;
        }
        Access pointer = slot.load.access();
        Access old = memory.access();
        slots.computeIfAbsent(pointer.base(), unused -> new ArrayList<>()).add(slot);
        return memory.with(new Access(
                bases.computeIfAbsent(pointer.base(), table -> Rows.baseOf((Symbol.Parameter) table, pointer.size())),
                pointer.offset().times(Polynomial.of(Rows.PITCH)).plus(old.offset()),
                old.type(),
                old.size(),
                old.align()));
    }

    /** The check may read only between two pointers that the original is sure to read. */
    private boolean describe(Symbol table, List<Node> nodes, Facts facts) {
        List<Slot> all = requireNonNull(slots.get(table));
        Optional<Shadow> hull = Optional.empty();
        for (Slot slot : all) {
            Optional<Shadow> own =
                    slot.sure && hull.filter(each -> covers(each, slot)).isEmpty()
                            ? Shadow.of(slot.load.access().offset(), slot.facts)
                            : Optional.empty();
            if (own.isPresent() && obligations.meet(own.get().needs(), facts, Assumption.Kind.ENTERED)) {
                hull = Optional.of(
                        hull.map(earlier -> earlier.joinedWith(own.get(), facts.assuming(obligations.assumptions())))
                                .orElse(own.get()));
            }
        }
        Symbol base = requireNonNull(bases.get(table));
        Nest.Footprint columns = Footprints.of(withoutRowNumbers(nodes), facts.assuming(obligations.assumptions()))
                .get(base);
        Shadow range = hull.orElse(null);
        if (range == null || columns == null || !all.stream().allMatch(slot -> covers(range, slot))) {
            return false;
        }
        Access first = all.get(0).load.access();
        long step = all.stream()
                .map(slot -> slot.load
                        .access()
                        .offset()
                        .minus(first.offset())
                        .content()
                        .gcd(slot.load.access().offset().withoutConstant().content()))
                .reduce(BigInteger.ZERO, BigInteger::gcd)
                .longValue();
        if (step < first.size() || step > Short.MAX_VALUE) {
            return false;
        }
        Polynomial count = range.most().minus(range.least()).floorDiv(step).plus(1);
        boolean written = Trees.all(nodes, Node.Store.class).stream()
                .anyMatch(store -> store.access().base().equals(base));
        tables.put(
                table,
                new Rows.Table(
                        new Access(table, range.least(), Type.PTR, first.size(), 1),
                        (int) step,
                        count,
                        columns,
                        written));
        obligations.add(columns.needs());
        return obligations.meet(
                List.of(
                        Condition.less(columns.first(), columns.end()),
                        Condition.atLeast(Polynomial.of(written ? Rows.MOST_WRITTEN : Integer.MAX_VALUE), count)),
                facts,
                Assumption.Kind.ENTERED);
    }

    private boolean covers(Shadow hull, Slot slot) {
        Polynomial offset = slot.load.access().offset();
        return obligations.proves(
                List.of(Condition.atLeast(offset, hull.least()), Condition.atLeast(hull.most(), offset)), slot.facts);
    }

    private static List<Node> withoutRowNumbers(List<Node> nodes) {
        return Trees.substitute(nodes, Substitution.of(Rows.PITCH, Polynomial.ZERO));
    }

    /** The loads of each table's pointers, with the bytes that the check reads of it. */
    Map<List<Node.Load>, Nest.Footprint> pointers() {
        Map<List<Node.Load>, Nest.Footprint> all = new LinkedHashMap<>();
        tables.forEach((base, table) -> all.put(
                requireNonNull(slots.get(base)).stream()
                        .map(Slot::load)
                        .distinct()
                        .toList(),
                footprintOf(table)));
        return all;
    }

    private static Nest.Footprint footprintOf(Rows.Table table) {
        Access first = table.firstSlot();
        return new Nest.Footprint(
                first.offset(),
                first.offset().plus(table.count().plus(-1).times(table.step())).plus(first.size()),
                List.of());
    }

    /** What the check must hold against the rows. Empty if some of that has no bounds. */
    Optional<Rows> check(List<Node> body, List<Node.Load> hoisted, Facts facts) {
        List<Node> all = Trees.concat(hoisted, body);
        Map<Symbol, Nest.Footprint> footprints = Footprints.of(all, facts);
        Set<Symbol> written = Trees.all(body, Node.Store.class).stream()
                .map(store -> store.access().base())
                .collect(Collectors.toSet());
        Set<Rows.Span> spans = new LinkedHashSet<>();
        tables.forEach((base, table) -> spans.add(span(base, footprintOf(table), false)));
        for (Node.Memory memory : Trees.all(all, Node.Memory.class)) {
            Symbol base = memory.access().base();
            Nest.Footprint footprint = footprints.get(base);
            if (!Rows.standsForRows(base)) {
                if (footprint == null) {
                    return Optional.empty();
                }
                obligations.add(footprint.needs());
                spans.add(span(base, footprint, written.contains(base)));
            }
        }
        return Optional.of(new Rows(List.copyOf(tables.values()), List.copyOf(spans)));
    }

    private static Rows.Span span(Symbol base, Nest.Footprint footprint, boolean written) {
        return new Rows.Span(
                footprint.first().plus(Polynomial.of(base)),
                footprint.end().minus(footprint.first()).max(Polynomial.ONE),
                written);
    }
}
