package dev.loopwright.transform;

import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Origin;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import java.util.List;
import java.util.Optional;

/**
 * Splits a reduction across the independent loops around it. It starts in its first strip, finishes in its last, and in
 * between its scalars rest in scratch memory.
 *
 * <pre>
 * for (i) {                    for (d) for (i) {
 *   s = 0;                       if (d is first) s = 0; else s = partial[i];
 *   for (k) s += x;      =&gt;      for (k in strip d) s += x;
 *   c[i] = s;                    if (d is last) c[i] = s; else partial[i] = s;
 * }                            }
 * </pre>
 */
final class Pauses {
    private Pauses() {}

    /** Each of the passed loops must run over one strip, which bounds the memory. */
    static Verdict<Schedule> split(Schedule schedule, List<Node.Loop> passed, Strips depths) {
        Optional<Kernel> kernel = Kernel.of(passed.get(passed.size() - 1).body());
        List<Strips> grid = passed.stream()
                .flatMap(loop -> schedule.knowledge().stripsOf(loop).stream())
                .toList();
        if (kernel.isEmpty()
                || passed.subList(0, passed.size() - 1).stream()
                        .anyMatch(loop -> loop.body().size() > 1)
                || grid.size() < passed.size()
                || !kernel.get().state().stream()
                        .allMatch(scalar -> Expansion.canHold(scalar.type(), schedule.analyses()))) {
            return Verdict.refuse(
                    Refusals.workBetween(passed.get(passed.size() - 1).body().get(0)));
        } else if (passed.stream().anyMatch(loop -> kernel.get().reduction().boundsMention(loop.counter()))) {
            return Verdict.refuse(Refusals.NOT_A_TRIANGLE);
        } else if (!schedule.place().keepsScalarsInside(schedule.loop())) {
            return Verdict.refuse(Refusals.SCALAR_ESCAPES);
        }
        return schedule.withRelations((known, relations) -> Refusals.unlessAny(
                        known,
                        relations,
                        each -> each.level() < each.levelOf(depths.source()),
                        "{Sink} needs {Source} to be finished"))
                .map(proved -> rewrite(proved, passed, grid, kernel.get(), depths));
    }

    private static Schedule rewrite(
            Schedule schedule, List<Node.Loop> passed, List<Strips> grid, Kernel kernel, Strips depths) {
        Polynomial index = Polynomial.ZERO;
        int capacity = 1;
        for (Strips strips : grid) {
            index = index.times(strips.size()).plus(strips.position());
            capacity *= strips.size();
        }
        Expansion partial = new Expansion("partial", kernel.state(), index, capacity);
        Origin origin = schedule.loop().origin().placeOnly();
        Condition isFirst = Condition.atLeast(Polynomial.ZERO, Polynomial.of(depths.counter()));
        Condition isLast = Condition.atLeast(depths.first().plus(depths.size()), depths.upper());
        List<Node> resumed = List.of(
                new Node.If(isFirst, kernel.prologue(), partial.loadAll(origin), origin),
                kernel.reduction().withBounds(depths.first(), depths.end()),
                new Node.If(isLast, kernel.epilogue(), partial.storeAll(origin), origin));
        Polynomial trips = kernel.reduction().trips();
        // Even a reduction without steps has one strip, in which it is started and finished.
        Polynomial count =
                schedule.place().facts().simplify(trips.max(Polynomial.ONE)).ceilDiv(depths.size());
        // One that fits a strip never pauses, and so needs no memory.
        Polynomial pauses = trips.plus(-depths.size()).min(Polynomial.ONE).max(Polynomial.ZERO);
        Node nest = partial.around(List.of(depths.loop(count, Split.around(passed, resumed))), pauses);
        return Split.recorded(schedule.logging(partial.describe()), depths, passed, List.of(nest));
    }
}
