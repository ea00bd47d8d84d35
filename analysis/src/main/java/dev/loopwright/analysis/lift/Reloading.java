package dev.loopwright.analysis.lift;

import dev.loopwright.analysis.dependence.Aliasing;
import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Undoes the forwarding of memory through a scalar. Where a scalar holds {@code a[first - 1]} before a loop and
 * {@code a[i]} at the end of each iteration, each iteration loads {@code a[i - 1]} instead, and carries nothing.
 */
record Reloading(Aliasing aliasing) {
    /** An operand has the value that lies in the memory of an access, at least where some conditions hold. */
    private record Mirror(Operand holder, Node.Memory memory, List<Condition.Sign> where) {
        Mirror(Operand holder, Node.Memory memory) {
            this(holder, memory, List.of());
        }
    }

    /** @param before the values from before the nest that memory still holds, with the loads that gave them */
    List<Node> apply(List<Node> nodes, Map<Operand, Node.Load> before, Facts facts) {
        List<Node> result = new ArrayList<>();
        List<Mirror> mirrors = new ArrayList<>();
        before.forEach((value, load) -> mirrors.add(new Mirror(value, load)));
        for (Node node : nodes) {
            Node inner = facts.mapBodies(node, (body, within) -> apply(body, Map.of(), within));
            Node reloaded = inner instanceof Node.Loop loop ? reload(loop, mirrors, facts) : inner;
            result.add(reloaded);
            advance(mirrors, reloaded, facts);
        }
        return result;
    }

    private Node.Loop reload(Node.Loop loop, List<Mirror> onEntry, Facts facts) {
        Set<Scalar> carried = Liveness.carriedBy(loop);
        if (onEntry.stream().noneMatch(mirror -> carried.contains(mirror.holder()))) {
            return loop;
        }
        List<Mirror> atEnd = new ArrayList<>();
        loop.body().forEach(node -> advance(atEnd, node, facts.inside(loop)));
        Set<Scalar> assigned = Trees.assigned(loop.body());
        for (Mirror mirror : atEnd) {
            if (mirror.holder() instanceof Scalar scalar
                    && mirror.where().isEmpty()
                    && carried.contains(scalar)
                    && Collections.disjoint(scalarsOf(mirror), assigned)) {
                Access previous = mirror.memory()
                        .access()
                        .substitute(Substitution.of(
                                loop.counter(), Polynomial.of(loop.counter()).plus(-1)));
                Polynomial first = previous.address().substitute(loop.counter(), loop.lower());
                Optional<Mirror> start = onEntry.stream()
                        .filter(each -> each.holder().equals(scalar)
                                && each.memory().access().address().equals(first)
                                && each.where().stream().allMatch(facts.inside(loop)::proves))
                        .findFirst();
                if (start.isPresent()) {
                    Access access = new Access(
                            previous.base(),
                            previous.offset(),
                            previous.type(),
                            previous.size(),
                            Math.min(
                                    previous.align(),
                                    start.get().memory().access().align()));
                    Origin origin = mirror.memory().origin();
                    boolean sameKind = origin.attachments()
                            .get("tbaa")
                            .equals(start.get().memory().origin().attachments().get("tbaa"));
                    Node load = new Node.Load(
                            scalar, access, sameKind ? origin.anewWith("dbg", "tbaa") : origin.placeOnly());
                    return reload(loop.withBody(Trees.concat(List.of(load), loop.body())), onEntry, facts);
                }
            }
        }
        return loop;
    }

    private static Set<Scalar> scalarsOf(Mirror mirror) {
        return Trees.scalarsIn(List.of(mirror.memory().access().pointer()));
    }

    private void advance(List<Mirror> mirrors, Node node, Facts facts) {
        List<Mirror> gained = new ArrayList<>();
        if (node instanceof Node.Copy copy) {
            mirrors.stream()
                    .filter(mirror -> mirror.holder().equals(copy.source()))
                    .forEach(mirror -> gained.add(new Mirror(copy.target(), mirror.memory(), mirror.where())));
        } else if (node instanceof Node.Memory memory) {
            gained.add(new Mirror(
                    node instanceof Node.Store store
                            ? store.value()
                            : node.assigned().orElseThrow(),
                    memory));
        } else if (node instanceof Node.If guard
                && guard.condition() instanceof Condition.Sign sign
                && Trees.scalarsIn(sign.operands()).isEmpty()
                && guard.then().size() == 1
                && guard.then().get(0) instanceof Node.Load load) {
            gained.add(new Mirror(load.target(), load, List.of(sign)));
        }
        Set<Scalar> assigned = Trees.assigned(List.of(node));
        List<Node.Store> stores = Trees.all(List.of(node), Node.Store.class);
        boolean unknown = Trees.all(List.of(node), Node.Opaque.class).stream()
                .anyMatch(call -> call.effect() == Node.Opaque.Effect.ANY);
        mirrors.removeIf(mirror -> unknown
                || !Collections.disjoint(Trees.scalarsIn(List.of(mirror.holder())), assigned)
                || stores.stream()
                        .anyMatch(store -> mayOverwrite(store, mirror.memory(), node instanceof Node.Store, facts)));
        mirrors.addAll(gained);
        mirrors.removeIf(mirror -> !Collections.disjoint(scalarsOf(mirror), assigned));
        if (mirrors.size() > 64) {
            mirrors.remove(0);
        }
    }

    private boolean mayOverwrite(Node.Store store, Node.Memory other, boolean comparable, Facts facts) {
        Access written = store.access();
        Access kept = other.access();
        if (!written.base().equals(kept.base())) {
            return aliasing.mayOverlap(store, other);
        }
        return !comparable
                || !(facts.provesAtLeast(written.offset(), kept.offset().plus(kept.size()))
                        || facts.provesAtLeast(kept.offset(), written.offset().plus(written.size())));
    }
}
