package dev.loopwright.transform.waves;

import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.analysis.verdict.Mentions;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.transform.Advice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Takes out of a table what passes through all its cells in order, such as a floating-point sum or the place of the
 * best score. That runs after each band, on values that the band has kept.
 */
final class Replay {
    private final Table table;
    private final Set<Scalar> ordered;
    private final Dependences dependences;

    /** The statements for the wavefront, and those for afterwards. */
    record Halves(Table wave, List<Node> row) {}

    private Replay(Table table, Set<Scalar> ordered, Dependences dependences) {
        this.table = table;
        this.ordered = ordered;
        this.dependences = dependences;
    }

    /** Refuses if the carried scalars have a say in what is loaded or stored. */
    static Verdict<Replay> of(Table table, Set<Scalar> carried, Dependences dependences) {
        Replay replay = new Replay(table, new HashSet<>(carried), dependences);
        for (boolean grows = true; grows; ) {
            grows = replay.ordered.addAll(Trees.assigned(replay.statements()));
        }
        return Trees.all(replay.statements()).stream()
                .filter(node -> node instanceof Node.Memory
                        || !replay.inputsOf(node).stream().allMatch(Slots::canKeep))
                .findFirst()
                .map(node -> Verdict.<Replay>refuse(Mentions.with(
                        Message.named("CarriedValue")
                                .text(
                                        "{Statement} needs a value that passes from the end of one row to the start of the next"),
                        "Statement",
                        node)))
                .orElse(Verdict.of(replay));
    }

    private List<Node> statements() {
        return Arrays.stream(Table.Part.values())
                .flatMap(part -> table.part(part).stream())
                .filter(this::isOrdered)
                .toList();
    }

    private boolean isOrdered(Node node) {
        return !Collections.disjoint(ordered, Trees.read(List.of(node)))
                || !Collections.disjoint(ordered, Trees.assigned(List.of(node)));
    }

    private Set<Scalar> inputsOf(Node node) {
        Set<Scalar> inputs = Trees.read(List.of(node));
        inputs.retainAll(Trees.assigned(table.row()));
        inputs.removeAll(ordered);
        return inputs;
    }

    /** The table without the ordered statements. */
    Table rest() {
        return table.map(
                (part, nodes) -> nodes.stream().filter(node -> !isOrdered(node)).toList());
    }

    /** @param lane the row's place in its band */
    Halves split(Slots slots, Polynomial lane) {
        Map<Table.Part, List<Node>> later = new HashMap<>();
        Table wave = table.map(
                (part, nodes) -> split(part, slots, lane, later.computeIfAbsent(part, unused -> new ArrayList<>())));
        List<Node> row = table.map((part, unused) -> Objects.requireNonNull(later.get(part)))
                .row();
        return new Halves(
                wave,
                ordered.isEmpty()
                        ? List.of()
                        : Trees.mapEachLoop(row, loop -> onlyChooses(loop) ? Advice.inLanes(loop, 0) : loop));
    }

    /** A running extreme seldom changes, and the lanes run from one change to the next. */
    private static boolean onlyChooses(Node.Loop loop) {
        return Trees.all(loop.body(), Node.Compute.class).stream()
                .map(Node.Compute::operation)
                .allMatch(operation -> operation instanceof Operation.Compare
                        || operation.is(Opcode.SELECT)
                        || operation.callee().matches("llvm\\.[su]?m(in|ax).*"));
    }

    private List<Node> split(Table.Part part, Slots slots, Polynomial lane, List<Node> later) {
        boolean inCell = part == Table.Part.CELL;
        Node.Loop columns = table.columns();
        Polynomial column = inCell ? Polynomial.of(columns.counter()).minus(columns.lower()) : Polynomial.ZERO;
        List<Node> now = new ArrayList<>();
        Map<Scalar, Scalar> copies = new HashMap<>();
        Map<Operand, Node.Store> inTable = new HashMap<>();
        for (Node node : table.part(part)) {
            if (!isOrdered(node)) {
                now.add(node);
                Trees.assigned(List.of(node)).forEach(scalar -> {
                    copies.remove(scalar);
                    inTable.remove(scalar);
                });
                if (node instanceof Node.Store store && isFinal(store)) {
                    inTable.put(store.value(), store);
                }
                continue;
            }
            for (Scalar input : inputsOf(node)) {
                if (copies.putIfAbsent(input, input.twin()) == null) {
                    Scalar copy = Objects.requireNonNull(copies.get(input));
                    Node.Store store = inTable.get(input);
                    if (store != null) {
                        later.add(new Node.Load(
                                copy, store.access(), store.origin().anewWith("dbg", "tbaa")));
                    } else {
                        Slots.Slot slot = slots.add(input, inCell ? columns.trips() : Polynomial.ONE);
                        now.addAll(slot.store(input, lane, column));
                        later.addAll(slot.load(copy, lane, column));
                    }
                }
            }
            later.add(Trees.substitute(node, new Substitution(Map.of(), Map.copyOf(copies))));
        }
        return now;
    }

    private boolean isFinal(Node.Store store) {
        return store.access().isAffine()
                && dependences.all().stream()
                        .noneMatch(each -> each.source().origin().statement()
                                        == store.origin().statement()
                                && each.sink() instanceof Node.Store);
    }
}
