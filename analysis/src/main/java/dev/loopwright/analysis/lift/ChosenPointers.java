package dev.loopwright.analysis.lift;

import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.ir.Comparison;
import dev.loopwright.ir.Globals;
import dev.loopwright.ir.Opcode;
import dev.loopwright.ir.Operation;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.Value;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Splits an access through a pointer that each iteration picks from a few arrays, which is what LLVM makes of branches that
 * do the same to different arrays. For a tree that is not coalesced yet.
 *
 * <pre>
 * p = c ? a : b; x = p[i];   =&gt;   if (c) x = a[i]; else x = b[i];
 * </pre>
 */
final class ChosenPointers {
    private static final int MOST_ARRAYS = 8;
    private static final int LONGEST_CHAIN = 16;

    private final Globals globals;
    private final java.util.function.Function<Value, Polynomial> addresses;
    private final Map<Scalar, List<Node>> definitions = new HashMap<>();
    private final Set<Scalar> carried;

    /** For a pointer and an address, whether the one holds the other. */
    private final Map<Scalar, Map<Polynomial, Scalar>> flags = new HashMap<>();

    private ChosenPointers(List<Node> body, Globals globals, java.util.function.Function<Value, Polynomial> addresses) {
        this.globals = globals;
        this.addresses = addresses;
        this.carried = Liveness.of(body).exposed();
        Trees.all(body)
                .forEach(node -> node.assigned()
                        .ifPresent(target -> definitions
                                .computeIfAbsent(target, unused -> new ArrayList<>())
                                .add(node)));
    }

    /** @param addresses reads a pointer that is defined before the nest */
    static List<Node> split(
            List<Node> nodes, Globals globals, java.util.function.Function<Value, Polynomial> addresses) {
        return Trees.rewrite(
                nodes,
                node -> List.of(
                        (node instanceof Node.Loop || node instanceof Node.Repeat)
                                        && isWorthALook(node.bodies().get(0))
                                ? new ChosenPointers(node.bodies().get(0), globals, addresses).splitIn(node)
                                : node));
    }

    private static boolean isWorthALook(List<Node> body) {
        return !Trees.hasLoop(body)
                && Trees.all(body, Node.Memory.class).stream()
                        .anyMatch(each -> each.access().base() instanceof Symbol.Variable);
    }

    private Node splitIn(Node loop) {
        List<Node> body = Trees.rewrite(
                loop.bodies().get(0), node -> List.of(node instanceof Node.Memory memory ? split(memory) : node));
        Node split = loop.withBodies(List.of(Trees.rewrite(body, this::withFlags)));
        return flags.isEmpty()
                ? loop
                : split instanceof Node.Loop counted ? counted.with(LoopHints.Role.MERGED) : split;
    }

    private Node split(Node.Memory memory) {
        Access old = memory.access();
        Set<Polynomial> found = new LinkedHashSet<>();
        if (!(old.base() instanceof Symbol.Variable pointer)
                || !collect(pointer.scalar(), LONGEST_CHAIN, found)
                || found.size() < 2
                || found.size() > MOST_ARRAYS) {
            return memory;
        }
        List<Polynomial> arrays = List.copyOf(found);
        Node rest = at(memory, arrays.get(arrays.size() - 1));
        for (int i = arrays.size() - 2; i >= 0; i--) {
            rest = new Node.If(
                    new Condition.Truth(holds(((Symbol.Variable) old.base()).scalar(), arrays.get(i)), true),
                    List.of(at(memory, arrays.get(i))),
                    List.of(rest),
                    memory.origin().placeOnly().anew());
        }
        return rest;
    }

    private static Node at(Node.Memory memory, Polynomial start) {
        Access old = memory.access();
        Symbol base = start.base().orElseThrow();
        Access access = new Access(
                base, start.minus(Polynomial.of(base)).plus(old.offset()), old.type(), old.size(), old.align());
        return memory instanceof Node.Store store
                ? new Node.Store(access, store.value(), store.origin().anew())
                : new Node.Load(
                        memory.assigned().orElseThrow(), access, memory.origin().anew());
    }

    /** Adds the addresses that the pointer may hold. False if there may be others. */
    private boolean collect(Operand pointer, int steps, Set<Polynomial> found) {
        if (!(pointer instanceof Scalar scalar)) {
            addressOf(pointer).ifPresent(found::add);
            return addressOf(pointer).isPresent() || pointer.equals(Operand.of(Value.poison(Type.PTR)));
        }
        return steps > 0
                && !carried.contains(scalar)
                && definitions.containsKey(scalar)
                && definitions.get(scalar).stream()
                        .map(this::sourcesOf)
                        .allMatch(sources -> !sources.isEmpty()
                                && sources.stream().allMatch(source -> collect(source, steps - 1, found)));
    }

    private Optional<Polynomial> addressOf(Operand pointer) {
        if (pointer instanceof Operand.Index index) {
            return Optional.of(index.value())
                    .filter(address -> !address.mentionsAny(Symbol.Variable.class::isInstance));
        }
        return Optional.of(((Operand.Invariant) pointer).value())
                .filter(value -> !(value instanceof Value.Literal))
                .map(addresses);
    }

    /** What the statement picks its result from. A switch may have become a table. */
    private List<Operand> sourcesOf(Node definition) {
        if (definition instanceof Node.Load load
                && load.access().base() instanceof Symbol.Parameter table
                && table.value() instanceof Value.Global global
                && load.access().align() == load.access().size()) {
            return Optional.of(globals.pointersIn(global.name()))
                    .filter(all -> all.size() <= MOST_ARRAYS)
                    .orElse(List.of())
                    .stream()
                    .map(Operand::of)
                    .toList();
        }
        return definition instanceof Node.Copy
                ? definition.operands()
                : definition instanceof Node.Compute compute
                                && compute.operation().is(Opcode.SELECT)
                        ? compute.operands().subList(1, 3)
                        : List.of();
    }

    private Operand holds(Operand pointer, Polynomial address) {
        if (!(pointer instanceof Scalar scalar)) {
            return Operand.of(
                    Value.of(addressOf(pointer).filter(address::equals).isPresent()));
        }
        Scalar flag = flags.computeIfAbsent(scalar, unused -> new LinkedHashMap<>())
                .computeIfAbsent(address, unused -> new Scalar("chosen", Type.I1));
        definitions
                .getOrDefault(scalar, List.of())
                .forEach(definition -> sourcesOf(definition).forEach(source -> holds(source, address)));
        return flag;
    }

    private List<Node> withFlags(Node node) {
        List<Node> nodes = new ArrayList<>(List.of(node));
        Origin origin = node.origin().placeOnly();
        Map<Polynomial, Scalar> wanted =
                new LinkedHashMap<>(node.assigned().map(flags::get).orElse(Map.of()));
        wanted.forEach((address, flag) -> {
            List<Operand> sources = sourcesOf(node).stream()
                    .map(source -> holds(source, address))
                    .toList();
            if (node instanceof Node.Load load) {
                nodes.addAll(lookUp(flag, sources, load.access(), origin));
            } else {
                nodes.add(
                        node instanceof Node.Copy
                                ? new Node.Copy(flag, sources.get(0), origin)
                                : new Node.Compute(
                                        flag,
                                        Operation.of(Opcode.SELECT),
                                        List.of(node.operands().get(0), sources.get(0), sources.get(1)),
                                        origin));
            }
        });
        return nodes;
    }

    private static List<Node> lookUp(Scalar flag, List<Operand> entries, Access slot, Origin origin) {
        List<Node> nodes = new ArrayList<>(List.of(new Node.Copy(flag, Operand.of(Value.of(false)), origin)));
        for (int i = 0; i < entries.size(); i++) {
            if (entries.get(i).equals(Operand.of(Value.of(true)))) {
                Scalar here = new Scalar("case", Type.I1);
                nodes.add(new Node.Compute(
                        here,
                        Operation.of(Comparison.EQ),
                        List.of(
                                new Operand.Index(slot.offset().floorDiv(slot.size()), Type.I32),
                                Operand.of(Type.I32, i)),
                        origin));
                nodes.add(new Node.Compute(flag, Operation.of(Opcode.OR), List.of(flag, here), origin));
            }
        }
        return nodes;
    }
}
