package dev.loopwright.transform;

import dev.loopwright.analysis.cost.Works;
import dev.loopwright.analysis.dependence.Dependence;
import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.analysis.flow.Influence;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.flow.Reduction;
import dev.loopwright.analysis.target.Work;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** Which units of a loop must run before which. */
final class UnitGraph {
    private final Units units;
    private final List<BitSet> successors = new ArrayList<>();
    /** The units on a dependence that keeps iterations from running side by side. */
    private final List<int[]> backward = new ArrayList<>();

    private final BitSet serial = new BitSet();
    /** Units cheap and pure enough to repeat in every loop that needs them. */
    private final BitSet repeatable = new BitSet();

    private final Map<Scalar, BitSet> writers = new LinkedHashMap<>();
    private final Map<Scalar, BitSet> users = new HashMap<>();

    /**
     * @param expandable whether a scalar may pass from one loop to another through memory
     * @param expandsBetweenStatements whether it may do so although neither of the units is a loop
     */
    UnitGraph(
            Node.Loop loop,
            Units units,
            Dependences dependences,
            Place place,
            Predicate<Scalar> expandable,
            boolean expandsBetweenStatements) {
        this.units = units;
        List<Integer> unitOfAccess = new ArrayList<>();
        for (int unit = 0; unit < size(); unit++) {
            successors.add(new BitSet());
            List<Node> node = List.of(units.nodes().get(unit));
            unitOfAccess.addAll(
                    Collections.nCopies(Trees.all(node, Node.Memory.class).size(), unit));
            for (Scalar scalar : Trees.assigned(node)) {
                writers.computeIfAbsent(scalar, unused -> new BitSet()).set(unit);
                users.computeIfAbsent(scalar, unused -> new BitSet()).set(unit);
            }
            for (Scalar scalar : Trees.read(node)) {
                users.computeIfAbsent(scalar, unused -> new BitSet()).set(unit);
            }
        }
        BitSet dependent = new BitSet();
        for (Dependence dependence : dependences.all()) {
            int source = unitOfAccess.get(dependence.sourcePosition());
            int sink = unitOfAccess.get(dependence.sinkPosition());
            successors.get(source).set(sink);
            dependent.set(source);
            dependent.set(sink);
            if (dependence.isOutermost() && dependence.sourcePosition() >= dependence.sinkPosition()) {
                backward.add(new int[] {source, sink});
            }
        }
        findRepeatable(dependent, place.liveAfter());
        linkCalls();
        writers.keySet().forEach(scalar -> link(scalar, expandable.test(scalar), expandsBetweenStatements));
        for (Scalar scalar : units.carried()) {
            if (Influence.feedsItself(loop, scalar)
                    && Reduction.of(loop, scalar, place.liveAfter())
                            .filter(Reduction::isReorderable)
                            .isEmpty()) {
                serial.or(writersOf(scalar));
            }
        }
    }

    /** Calls cannot run in lanes. Those that may set different values of {@code errno} stay in one loop. */
    private void linkCalls() {
        BitSet ordered = new BitSet();
        for (int unit = 0; unit < size(); unit++) {
            for (Node node : Trees.all(units.nodes().subList(unit, unit + 1))) {
                if (node instanceof Node.Opaque call && call.effect() != Node.Opaque.Effect.SAME_ERRNO) {
                    ordered.set(unit);
                } else if (node instanceof Node.Opaque
                        && !Trees.read(List.of(node)).isEmpty()) {
                    serial.set(unit);
                }
            }
        }
        serial.or(ordered);
        ordered.stream().forEach(unit -> successors.get(unit).or(ordered));
    }

    private void findRepeatable(BitSet dependent, Set<Scalar> liveAfter) {
        for (int unit = 0; unit < size(); unit++) {
            Node node = units.nodes().get(unit);
            boolean cheap = node instanceof Node.Compute compute
                    ? !Set.of(Work.DIVIDE, Work.CALL)
                            .contains(Works.of(
                                    compute.operation(), compute.target().type()))
                    : node instanceof Node.Copy || (node instanceof Node.Load && !dependent.get(unit));
            if (cheap) {
                Scalar target = node.assigned().orElseThrow();
                repeatable.set(
                        unit,
                        writersOf(target).cardinality() == 1
                                && !units.carried().contains(target)
                                && !liveAfter.contains(target)
                                && Trees.scalarsIn(node.operands()).stream()
                                        .allMatch(
                                                read -> writersOf(read).stream().allMatch(repeatable::get)));
            }
        }
    }

    private void link(Scalar scalar, boolean expandable, boolean expandsBetweenStatements) {
        BitSet written = writersOf(scalar);
        if (written.intersects(repeatable)) {
            return;
        }
        BitSet touching = Objects.requireNonNull(users.get(scalar));
        boolean inseparable = !expandable || units.carried().contains(scalar);
        written.stream()
                .forEach(writer -> touching.stream()
                        .filter(other -> other != writer)
                        .forEach(other -> {
                            successors.get(Math.min(writer, other)).set(Math.max(writer, other));
                            if (inseparable
                                    || (!expandsBetweenStatements
                                            && written.cardinality() == 1
                                            && !isLoop(writer)
                                            && !isLoop(other))) {
                                successors.get(Math.max(writer, other)).set(Math.min(writer, other));
                            }
                        }));
    }

    int size() {
        return units.nodes().size();
    }

    BitSet successorsOf(int unit) {
        return successors.get(unit);
    }

    boolean isRepeatable(int unit) {
        return repeatable.get(unit);
    }

    boolean isLoop(int unit) {
        return Trees.hasLoop(units.nodes().subList(unit, unit + 1));
    }

    /** Whether a loop of just these units would have to run one iteration after the other. */
    boolean isSerial(BitSet group) {
        return group.intersects(serial) || backward.stream().anyMatch(edge -> group.get(edge[0]) && group.get(edge[1]));
    }

    /** The group's units, with the repeatable ones that they need. */
    List<Node> bodyOf(BitSet group) {
        BitSet all = (BitSet) group.clone();
        for (int unit = all.length() - 1; unit >= 0; unit = all.previousSetBit(unit - 1)) {
            for (Scalar read : Trees.read(units.nodes().subList(unit, unit + 1))) {
                writersOf(read).stream().filter(repeatable::get).forEach(all::set);
            }
        }
        return Units.rejoin(all.stream().mapToObj(units.nodes()::get).toList());
    }

    /** The scalars that pass from one of the groups to another. */
    List<Scalar> crossing(List<BitSet> groups) {
        return writers.keySet().stream()
                .filter(scalar -> !writersOf(scalar).intersects(repeatable))
                .filter(scalar -> groups.stream()
                                .filter(Objects.requireNonNull(users.get(scalar))::intersects)
                                .count()
                        > 1)
                .toList();
    }

    private BitSet writersOf(Scalar scalar) {
        return writers.getOrDefault(scalar, new BitSet());
    }
}
