package dev.loopwright.transform;

import static java.util.stream.Collectors.joining;

import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.verdict.Mentions;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.PublicApi;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.PseudoC;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Scalar;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Keeps the cells that a loop updates in scalars while it runs.
 *
 * <pre>
 * for (k) c[i] += x;     =&gt;     s = c[i]; for (k) s += x; c[i] = s;
 * </pre>
 *
 * Unless the statements around the loop store to the cell anyway, this adds a test that the loop runs.
 */
@PublicApi
public final class Promote {
    private Promote() {}

    /** For statements of which exactly one is a loop. */
    public static Verdict<Schedule> apply(Schedule schedule) {
        Optional<Kernel> found = Kernel.of(schedule.body());
        if (found.isEmpty()) {
            return Verdict.refuse(Refusals.workBetween(schedule.body().get(0)));
        }
        Kernel kernel = found.get();
        List<Node.Store> stores = Trees.all(kernel.reduction().body(), Node.Store.class);
        Optional<Node.Store> moving = stores.stream()
                .filter(store -> !isUpdatedInPlace(store.access(), kernel.reduction()))
                .findFirst();
        if (stores.isEmpty()) {
            return Verdict.of(schedule);
        } else if (moving.isPresent()) {
            return Verdict.refuse(Refusals.about(
                    moving.get(),
                    Message.named("Dependence").text("{Statement} does not update one cell in every iteration")));
        }
        Place place =
                schedule.place().ofEach(schedule.body()).get(kernel.prologue().size());
        return schedule.analyses()
                .orderings(kernel.reduction(), place)
                .then(dependences -> Refusals.unlessAny(
                        schedule.assuming(dependences.assumptions()),
                        dependences,
                        each -> !each.source().access().equals(each.sink().access()),
                        "{Sink} may touch the cell of {Source}"))
                .then(proved -> promoteAll(proved, kernel, stores));
    }

    public static Reason mayNotRun(Node.Loop loop) {
        return Mentions.with(
                Message.named("MayNotRun").text("{Loop} may not run, and then its sum in memory must not be touched"),
                "Loop",
                loop);
    }

    private static boolean isUpdatedInPlace(Access cell, Node.Loop reduction) {
        return cell.isAffine()
                && Loops.areSteadyIn(List.of(reduction), List.of(cell.pointer()))
                && Trees.all(reduction.body(), Node.If.class).stream()
                        .noneMatch(branch -> stores(Trees.all(List.of(branch)), cell));
    }

    private static Verdict<Schedule> promoteAll(Schedule schedule, Kernel original, List<Node.Store> stores) {
        Kernel kernel = original;
        boolean touchedAnyway = true;
        Set<Access> cells = new LinkedHashSet<>();
        for (Node.Store store : stores) {
            if (cells.add(store.access())) {
                touchedAnyway &= isTouchedAnyway(kernel, store.access());
                kernel = promote(kernel, store);
            }
        }
        List<Assumption> running = touchedAnyway
                ? List.of()
                : Trees.all(List.of(original.reduction()), Node.Loop.class).stream()
                        .flatMap(loop -> Loops.running(loop).stream())
                        .toList();
        if (!running.stream()
                .allMatch(test ->
                        Loops.areSteadyIn(schedule.body(), test.condition().operands()))) {
            return Verdict.refuse(mayNotRun(original.reduction()));
        }
        String step = cells.stream()
                .map(cell -> PseudoC.print(cell, new Notation()))
                .collect(joining(
                        ", ",
                        "promote ",
                        " across " + original.reduction().counter().name()));
        return Version.onlyIf(schedule.advanced(step, kernel.statements(), Knowledge.NONE), running);
    }

    /** Whether the new statements do no harm when the loop does not run. */
    private static boolean isTouchedAnyway(Kernel kernel, Access cell) {
        return twinOf(kernel, cell)
                        .map(scalar -> startsAs(kernel, scalar, cell))
                        .orElse(true)
                && (stores(kernel.prologue(), cell) || stores(kernel.epilogue(), cell));
    }

    /** The moved accesses keep the store's type-based aliasing information. */
    private static Kernel promote(Kernel kernel, Node.Store store) {
        Access cell = store.access();
        Scalar sum = new Scalar("sum", cell.type());
        List<Node> body = Trees.rewrite(
                kernel.reduction().body(),
                node -> List.of(
                        node instanceof Node.Memory memory && memory.access().equals(cell)
                                ? inScalar(memory, sum)
                                : node));
        List<Node> finish =
                new ArrayList<>(List.of(new Node.Store(cell, sum, store.origin().anew())));
        twinOf(kernel, cell)
                .ifPresent(scalar ->
                        finish.add(new Node.Copy(scalar, sum, store.origin().placeOnly())));
        return new Kernel(
                Trees.concat(
                        kernel.prologue(),
                        List.of(new Node.Load(sum, cell, store.origin().anew()))),
                kernel.reduction().withBody(body),
                Trees.concat(finish, kernel.epilogue()));
    }

    private static Node inScalar(Node.Memory memory, Scalar sum) {
        return memory instanceof Node.Store store
                ? new Node.Copy(sum, store.value(), store.origin())
                : new Node.Copy(memory.assigned().orElseThrow(), sum, memory.origin());
    }

    /** A scalar that hands the last stored value to the epilogue, and would take a second register for it. */
    private static Optional<Scalar> twinOf(Kernel kernel, Access cell) {
        List<Node> body = kernel.reduction().body();
        return body.get(body.size() - 1) instanceof Node.Store last
                        && last.access().equals(cell)
                        && last.value() instanceof Scalar value
                        && Liveness.of(body).killed().contains(value)
                        && Liveness.of(kernel.epilogue()).exposed().contains(value)
                ? Optional.of(value)
                : Optional.empty();
    }

    /** Whether the scalar holds the cell's value when the loop starts. */
    private static boolean startsAs(Kernel kernel, Scalar scalar, Access cell) {
        List<Node> prologue = kernel.prologue();
        return !prologue.isEmpty()
                && prologue.get(prologue.size() - 1) instanceof Node.Load load
                && load.target().equals(scalar)
                && load.access().equals(cell);
    }

    private static boolean stores(List<Node> nodes, Access cell) {
        return nodes.stream()
                .anyMatch(node ->
                        node instanceof Node.Store store && store.access().equals(cell));
    }
}
