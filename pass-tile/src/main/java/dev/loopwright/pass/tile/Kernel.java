package dev.loopwright.pass.tile;

import dev.loopwright.analysis.Analyses;
import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The work of one row and one lane: a reduction into scalars, between statements that start and finish it.
 *
 * @param mustRun the loops that have to run at least once, since an accumulator was moved out of them
 */
record Kernel(List<Node> prologue, Node.Loop reduction, List<Node> epilogue, List<Node.Loop> mustRun) {
    /** {@code place} is inside the lanes. */
    static Optional<Kernel> of(List<Node> body, Place place, Analyses analyses, List<Assumption> assumptions) {
        int[] loops = IntStream.range(0, body.size())
                .filter(i -> Trees.hasLoop(body.subList(i, i + 1)))
                .toArray();
        if (loops.length != 1
                || !(body.get(loops[0]) instanceof Node.Loop reduction)
                || !Trees.all(body).stream().allMatch(Kernel::isPlain)) {
            return Optional.empty();
        }
        Kernel kernel =
                new Kernel(body.subList(0, loops[0]), reduction, body.subList(loops[0] + 1, body.size()), List.of());
        List<Access> stored = Trees.all(reduction.body(), Node.Store.class).stream()
                .map(Node.Store::access)
                .distinct()
                .toList();
        if (!stored.isEmpty()) {
            Optional<Dependences> dependences =
                    analyses.dependences(reduction, place).granted();
            if (dependences.isEmpty()
                    || !dependences.get().all().stream()
                            .allMatch(each ->
                                    each.source().access().equals(each.sink().access()))) {
                return Optional.empty();
            }
            assumptions.addAll(dependences.get().assumptions());
        }
        Optional<Kernel> promoted = Optional.of(kernel);
        for (Access access : stored) {
            promoted = promoted.flatMap(each -> each.promote(access));
        }
        return promoted.filter(each -> !each.accumulators().isEmpty());
    }

    private static boolean isPlain(Node node) {
        return node instanceof Node.Loop
                || node instanceof Node.If
                || node instanceof Node.Memory
                || node instanceof Node.Compute
                || node instanceof Node.Copy;
    }

    /** Keeps an element that the reduction updates in a scalar while the reduction runs. */
    private Optional<Kernel> promote(Access access) {
        List<Node.Loop> loops = Trees.all(List.of(reduction), Node.Loop.class);
        boolean conditional = Trees.all(reduction.body(), Node.If.class).stream()
                .anyMatch(branch -> stores(Trees.all(List.of(branch)), access));
        if (!Strides.isAffine(access)
                || conditional
                || loops.stream().anyMatch(loop -> access.offset().mentions(loop.counter()))) {
            return Optional.empty();
        }
        Scalar sum = new Scalar("sum", access.type());
        Origin origin = reduction.origin().placeOnly();
        List<Node> body = Trees.rewrite(reduction.body(), node -> {
            if (node instanceof Node.Load load && load.access().equals(access)) {
                return List.of(new Node.Copy(load.target(), sum, load.origin()));
            }
            return List.of(
                    node instanceof Node.Store store && store.access().equals(access)
                            ? new Node.Copy(sum, store.value(), store.origin())
                            : node);
        });
        // The moved accesses keep their type-based aliasing information.
        Origin typed = Trees.all(reduction.body(), Node.Store.class).stream()
                .filter(store -> store.access().equals(access))
                .map(Node::origin)
                .findFirst()
                .orElse(origin);
        List<Node> finish = new ArrayList<>(List.of(new Node.Store(access, sum, typed)));
        Optional<Scalar> twin = twinOf(access);
        twin.ifPresent(scalar -> finish.add(new Node.Copy(scalar, sum, origin)));
        boolean safe = twin.map(scalar -> startsAs(scalar, access)).orElse(true)
                && (stores(prologue, access) || stores(epilogue, access));
        return Optional.of(new Kernel(
                Trees.concat(prologue, List.of(new Node.Load(sum, access, typed))),
                reduction.withBody(body),
                Trees.concat(finish, epilogue),
                safe ? mustRun : loops));
    }

    /** A scalar that hands the last stored value to the epilogue, and would take a second register for it. */
    private Optional<Scalar> twinOf(Access access) {
        List<Node> body = reduction.body();
        return body.get(body.size() - 1) instanceof Node.Store last
                        && last.access().equals(access)
                        && last.value() instanceof Scalar value
                        && Liveness.of(body).killed().contains(value)
                        && Liveness.of(epilogue).exposed().contains(value)
                ? Optional.of(value)
                : Optional.empty();
    }

    private static boolean stores(List<Node> nodes, Access access) {
        return nodes.stream()
                .anyMatch(node ->
                        node instanceof Node.Store store && store.access().equals(access));
    }

    Set<Scalar> accumulators() {
        return Liveness.carriedBy(reduction);
    }

    /** The scalars that the reduction or the epilogue take over from what came before them. */
    List<Scalar> state() {
        Set<Scalar> assigned = Trees.assigned(statements());
        return Liveness.of(Trees.concat(List.of(reduction.withBounds(Polynomial.ZERO, Polynomial.ZERO)), epilogue))
                .exposed()
                .stream()
                .filter(assigned::contains)
                .toList();
    }

    List<Node> statements() {
        return Trees.concat(prologue, Trees.concat(List.of(reduction), epilogue));
    }

    /** The same work for another row, in scalars of its own. */
    Kernel forRow(Symbol.Counter counter, Polynomial row) {
        Map<Scalar, Scalar> fresh = new HashMap<>();
        Trees.assigned(statements()).forEach(scalar -> fresh.put(scalar, new Scalar(scalar.name(), scalar.type())));
        Substitution substitution = new Substitution(Map.of(counter, row), fresh);
        return new Kernel(
                Trees.substitute(prologue, substitution),
                (Node.Loop) Trees.substitute(reduction, substitution),
                Trees.substitute(epilogue, substitution),
                mustRun);
    }

    /** Whether the scalar holds the cell's value when the reduction starts. */
    private boolean startsAs(Scalar scalar, Access access) {
        return !prologue.isEmpty()
                && prologue.get(prologue.size() - 1) instanceof Node.Load load
                && load.target().equals(scalar)
                && load.access().equals(access);
    }
}
