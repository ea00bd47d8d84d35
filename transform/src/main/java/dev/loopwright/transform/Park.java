package dev.loopwright.transform;

import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.analysis.flow.Liveness;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.PseudoC;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Lets a finished sum rest in the cell that its iteration overwrites anyway, so that the loop can be divided there without
 * scratch memory.
 *
 * <pre>
 * for (k) s += x; c[j] = tanh(s);  =&gt;  for (k) s += x; c[j] = s; t = c[j]; c[j] = tanh(t);
 * </pre>
 */
public final class Park {
    private Park() {}

    /** Parks the sums of the inner loop with that counter. Empty unless each finds a cell. */
    public static Optional<Schedule> apply(Schedule schedule, Symbol.Counter inner) {
        Node.Loop loop = schedule.loop();
        List<Node> body = loop.body();
        int end = (int) body.stream()
                        .takeWhile(node -> !Loops.holds(List.of(node), inner))
                        .count()
                + 1;
        if (end >= body.size()) {
            return Optional.empty();
        }
        List<Node> rest = body.subList(end, body.size());
        Set<Scalar> sums = Liveness.of(rest).exposed();
        sums.retainAll(Trees.assigned(body.subList(end - 1, end)));
        if (sums.isEmpty()
                || !Collections.disjoint(sums, schedule.place().inside(loop, 0).liveAfter())) {
            return Optional.empty();
        }
        return schedule.analyses()
                .orderingsOfAccesses(loop, schedule.place())
                .granted()
                .flatMap(found -> park(schedule.assuming(found.assumptions()), end, sums, cellsIn(loop, end, found)));
    }

    /** The stores whose cells nothing touches between the sum's end and them. */
    private static List<Node.Store> cellsIn(Node.Loop loop, int end, Dependences dependences) {
        int first = accessesBefore(loop, end);
        return IntStream.range(end, loop.body().size())
                .filter(index -> loop.body().get(index) instanceof Node.Store store
                        && store.access().isAffine()
                        && Trees.mentions(store, loop.counter())
                        && dependences.all().stream()
                                .noneMatch(each -> !each.isOutermost()
                                        && each.sinkPosition() == accessesBefore(loop, index)
                                        && each.sourcePosition() >= first))
                .mapToObj(index -> (Node.Store) loop.body().get(index))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private static int accessesBefore(Node.Loop loop, int statement) {
        return Trees.all(loop.body().subList(0, statement), Node.Memory.class).size();
    }

    private static Optional<Schedule> park(Schedule schedule, int end, Set<Scalar> sums, List<Node.Store> cells) {
        Node.Loop loop = schedule.loop();
        List<Node> stores = new ArrayList<>();
        List<Node> loads = new ArrayList<>();
        Map<Scalar, Scalar> reloaded = new HashMap<>();
        StringJoiner step = new StringJoiner(", ", "park in ", "");
        for (Scalar sum : sums) {
            Optional<Node.Store> cell = cells.stream()
                    .filter(store -> store.access().type().equals(sum.type()))
                    .findFirst();
            if (cell.isEmpty()) {
                return Optional.empty();
            }
            cells.remove(cell.get());
            Scalar again = sum.twin();
            reloaded.put(sum, again);
            stores.add(
                    new Node.Store(cell.get().access(), sum, cell.get().origin().anew()));
            loads.add(new Node.Load(
                    again, cell.get().access(), cell.get().origin().anew()));
            step.add(PseudoC.print(cell.get().access(), new Notation()));
        }
        List<Node> rest =
                Trees.substitute(loop.body().subList(end, loop.body().size()), Substitution.ofScalars(reloaded));
        return Optional.of(schedule.advanced(
                step.toString(),
                List.of(loop.withBodies(List.of(Stream.of(loop.body().subList(0, end), stores, loads, rest)
                        .flatMap(List::stream)
                        .toList()))),
                Knowledge.NONE));
    }
}
