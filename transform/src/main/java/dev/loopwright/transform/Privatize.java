package dev.loopwright.transform;

import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.PseudoC;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Gives each iteration its own copy of the work rows that it fills before it reads them. The loop runs in strips that
 * fit the memory, and the rows themselves end up with their last contents.
 *
 * <pre>
 *   for (i) {                          for (strip) {
 *     for (j) w[j] = x(i, j);    =&gt;      for (i in strip) { for (j) own[i][j] = x(i, j); for (j) y(own[i][j]); }
 *     for (j) y(w[j]);                   for (j) w[j] = own[last i][j];
 *   }                                  }
 * </pre>
 */
public final class Privatize {
    private final Node.Loop loop;
    private final Map<WorkRow, Symbol.Buffer> buffers = new LinkedHashMap<>();
    private final Layout layout;
    private final int bytesEach;
    private final Polynomial height;

    /**
     * @param multiple what the length of a strip is a multiple of
     * @param sideBySide whether the copies of each element are neighbours; each strip is then just that long
     */
    public record Layout(int bytes, int multiple, boolean sideBySide) {}

    private Privatize(Node.Loop loop, List<WorkRow> rows, Layout layout) {
        this.loop = loop;
        this.layout = layout;
        rows.forEach(row -> buffers.put(row, new Symbol.Buffer("rows")));
        this.bytesEach = layout.bytes / rows.size();
        Polynomial fitting = rows.stream()
                .map(row -> Polynomial.of(longest(row)).floorDiv(row.count()))
                .reduce(Polynomial::min)
                .orElseThrow();
        this.height = layout.sideBySide ? Polynomial.of(layout.multiple) : fitting.times(layout.multiple);
    }

    /** Empty unless there is such a row. A test keeps away those that are too long. */
    public static Optional<Schedule> apply(Schedule schedule, Layout layout) {
        Node.Loop loop = schedule.loop();
        return Optional.of(WorkRow.in(loop, schedule.place().facts()))
                .filter(rows ->
                        !rows.isEmpty() && Trees.scalarsIn(loop.operands()).isEmpty())
                .flatMap(rows -> schedule.analyses()
                        .orderings(loop, schedule.place())
                        .granted()
                        .filter(found -> found.all().stream()
                                .allMatch(each -> rows.stream()
                                        .allMatch(row -> row.holds(each.source()) == row.holds(each.sink()))))
                        .flatMap(found ->
                                new Privatize(loop, rows, layout).expand(schedule.assuming(found.assumptions()))));
    }

    private int longest(WorkRow row) {
        return bytesEach / layout.multiple / row.first().size();
    }

    private Optional<Schedule> expand(Schedule schedule) {
        Node.Loop strips = Node.Loop.of(
                "strip",
                Polynomial.ZERO,
                loop.trips().plus(height).plus(-1).floorDiv(height.max(Polynomial.ONE)),
                loop,
                strip -> List.of());
        Polynomial first = loop.lower().plus(Polynomial.of(strips.counter()).times(height));
        Polynomial count = height.min(loop.upper().minus(first));
        Polynomial copy = Polynomial.of(loop.counter());
        List<Node> body = Trees.rewrite(
                Trees.substitute(loop.body(), Substitution.of(loop.counter(), first.plus(copy))),
                node -> List.of(node instanceof Node.Memory memory ? inCopy(memory, copy) : node));
        Node back = new Node.If(
                Condition.atLeast(first.plus(height), loop.upper()),
                buffers.keySet().stream()
                        .map(row -> copyBack(row, count.plus(-1)))
                        .toList(),
                List.of(),
                loop.origin().placeOnly());
        Node all =
                strips.withBody(List.of(loop.withBounds(Polynomial.ZERO, count).withBody(body), back));
        List<Assumption> tests = new ArrayList<>();
        for (Map.Entry<WorkRow, Symbol.Buffer> each : buffers.entrySet()) {
            WorkRow row = each.getKey();
            Polynomial needed = (layout.sideBySide ? height : loop.trips())
                    .times(row.count())
                    .times(row.first().size());
            all = new Node.Scratch(
                    each.getValue(),
                    bytesEach,
                    needed.min(Polynomial.of(bytesEach)).max(Polynomial.ZERO),
                    List.of(all),
                    loop.origin().placeOnly());
            schedule.analyses().proofs().addFresh(each.getValue(), strips.counter());
            tests.addAll(row.tests());
            tests.addAll(List.of(
                    Version.atLeast(row.count(), 1), Version.atLeast(row.count().negated(), -longest(row))));
        }
        String step = buffers.keySet().stream()
                .map(row -> PseudoC.print(row.first(), new Notation()))
                .collect(Collectors.joining(" and ", "expand the rows at ", ""));
        return Version.onlyIf(schedule.advanced(step, List.of(all), Knowledge.NONE), tests)
                .granted()
                .filter(fitting -> buffers.keySet().stream().allMatch(row -> longest(row) > 0));
    }

    private Node copyBack(WorkRow row, Polynomial copy) {
        Access first = row.first();
        Scalar last = new Scalar("last", first.type());
        return Interior.small(Node.Loop.of("element", Polynomial.ZERO, row.count(), loop, element -> {
            Access cell = new Access(
                    first.base(),
                    first.offset().plus(element.times(first.size())),
                    first.type(),
                    first.size(),
                    first.align());
            return List.of(
                    inCopy(new Node.Load(last, cell, row.origin()), copy),
                    new Node.Store(cell, last, row.origin().anewWith("dbg")));
        }));
    }

    private Node inCopy(Node.Memory memory, Polynomial copy) {
        Access access = memory.access();
        return buffers.entrySet().stream()
                .filter(each -> each.getKey().holds(memory))
                .findFirst()
                .map(each -> {
                    Polynomial within =
                            access.offset().minus(each.getKey().first().offset());
                    Polynomial offset = layout.sideBySide
                            ? within.times(height).plus(copy.times(access.size()))
                            : within.plus(copy.times(each.getKey().count()).times(access.size()));
                    return Loops.moved(
                            memory,
                            new Access(each.getValue(), offset, access.type(), access.size(), access.size()),
                            memory.origin().anewWith("dbg"));
                })
                .orElse(memory);
    }
}
