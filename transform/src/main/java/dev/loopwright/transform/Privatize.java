package dev.loopwright.transform;

import dev.loopwright.analysis.solve.Extents;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.analysis.solve.Polyhedron;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.PseudoC;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Gives each iteration its own copy of a work row that it fills before it reads it. The loop runs in strips that fit
 * the memory, and the row itself ends up with its last contents.
 *
 * <pre>
 * for (i) {                      for (strip) {
 *   for (j) w[j] = x(i, j);  =&gt;    for (i in strip) { for (j) own[i][j] = x(i, j); for (j) y(own[i][j]); }
 *   for (j) y(w[j]);               for (j) w[j] = own[last i][j];
 * }                              }
 * </pre>
 */
public final class Privatize {
    private final Node.Loop loop;
    private final Node.Loop filling;
    private final Node.Store cell;
    private final Symbol.Buffer buffer = new Symbol.Buffer("rows");

    private Privatize(Node.Loop loop, Node.Loop filling, Node.Store cell) {
        this.loop = loop;
        this.filling = filling;
        this.cell = cell;
    }

    /**
     * Empty unless there is such a row. A test keeps away those that are too long.
     *
     * @param multiple what the length of a strip is a multiple of
     */
    public static Optional<Schedule> apply(Schedule schedule, int bytes, int multiple) {
        Node.Loop loop = schedule.loop();
        return loop.body().stream()
                .flatMap(node -> node instanceof Node.Loop filling
                                && Extents.isInvariant(filling.trips())
                                && Loops.areSteadyIn(schedule.body(), filling.operands())
                        ? filling.body().stream()
                                .filter(Node.Store.class::isInstance)
                                .map(store -> new Privatize(loop, filling, (Node.Store) store))
                        : Stream.empty())
                .filter(row -> row.isFilledFirst()
                        && row.staysInside(loop.body(), schedule.place().facts().inside(loop))
                        && Trees.scalarsIn(loop.operands()).isEmpty())
                .findFirst()
                .flatMap(row -> schedule.analyses()
                        .orderings(loop, schedule.place())
                        .granted()
                        .filter(found -> found.all().stream()
                                .allMatch(each -> row.isOfRow(each.source()) == row.isOfRow(each.sink())))
                        .flatMap(found -> row.expand(schedule.assuming(found.assumptions()), bytes, multiple)));
    }

    private boolean isOfRow(Node.Memory memory) {
        return memory.access().base().equals(cell.access().base());
    }

    /** The store comes before all other accesses, and its own loop touches no other element. */
    private boolean isFilledFirst() {
        Access access = cell.access();
        return Polyhedron.slope(access.offset(), filling.counter()) == access.size()
                && Integer.bitCount(access.size()) == 1
                && Loops.areSteadyIn(
                        List.of(loop), List.of(new Operand.Index(start().plus(Polynomial.of(access.base())), Type.PTR)))
                && Trees.all(loop.body(), Node.Memory.class).stream()
                        .filter(this::isOfRow)
                        .findFirst()
                        .filter(first -> Trees.same(first, cell))
                        .isPresent()
                && Trees.all(filling.body(), Node.Memory.class).stream()
                        .filter(this::isOfRow)
                        .allMatch(each -> each.access().offset().equals(access.offset())
                                && each.access().size() == access.size());
    }

    private Polynomial start() {
        return cell.access().offset().substitute(filling.counter(), filling.lower());
    }

    private Polynomial length() {
        return filling.trips().times(cell.access().size());
    }

    private boolean staysInside(List<Node> nodes, Facts facts) {
        return nodes.stream()
                .allMatch(node -> node instanceof Node.Memory memory
                        ? !isOfRow(memory)
                                || (memory.access().size() == cell.access().size()
                                        && memory.access()
                                                .offset()
                                                .minus(start())
                                                .dividedBy(Polynomial.of(
                                                        cell.access().size()))
                                                .remainder()
                                                .isZero()
                                        && facts.provesAtLeast(memory.access().offset(), start())
                                        && facts.provesAtLeast(
                                                start().plus(length()),
                                                memory.access()
                                                        .offset()
                                                        .plus(memory.access().size())))
                        : !(node instanceof Node.VectorLoop)
                                && IntStream.range(0, node.bodies().size())
                                        .allMatch(body ->
                                                staysInside(node.bodies().get(body), facts.inside(node, body))));
    }

    private Optional<Schedule> expand(Schedule schedule, int bytes, int multiple) {
        int longest = bytes / multiple / cell.access().size();
        Polynomial height = Polynomial.of(longest).floorDiv(filling.trips()).times(multiple);
        Node.Loop strips = Node.Loop.of("strip", Polynomial.ZERO, Polynomial.ZERO, loop, strip -> List.of());
        Polynomial first = loop.lower().plus(Polynomial.of(strips.counter()).times(height));
        Polynomial count = height.min(loop.upper().minus(first));
        Polynomial row = Polynomial.of(loop.counter());
        List<Node> body = Trees.rewrite(
                Trees.substitute(loop.body(), Substitution.of(loop.counter(), first.plus(row))),
                node -> List.of(node instanceof Node.Memory memory && isOfRow(memory) ? inCopy(memory, row) : node));
        Scalar last = new Scalar("last", cell.access().type());
        Node back = filling.withBody(List.of(
                inCopy(new Node.Load(last, cell.access(), cell.origin()), count.plus(-1)),
                new Node.Store(cell.access(), last, cell.origin().anew())));
        Node all = strips.withBounds(
                        Polynomial.ZERO, loop.trips().plus(height).plus(-1).floorDiv(height.max(Polynomial.ONE)))
                .withBody(List.of(loop.withBounds(Polynomial.ZERO, count).withBody(body), back));
        Node scratch = new Node.Scratch(
                buffer,
                bytes,
                loop.trips().times(length()).min(Polynomial.of(bytes)).max(Polynomial.ZERO),
                List.of(all),
                loop.origin().placeOnly());
        return Version.onlyIf(
                        schedule.advanced(
                                "expand %s into %s"
                                        .formatted(PseudoC.print(cell.access(), new Notation()), buffer.name()),
                                List.of(scratch),
                                Knowledge.NONE),
                        List.of(
                                Version.atLeast(filling.trips(), 1),
                                Version.atLeast(filling.trips().negated(), -longest)))
                .granted()
                .filter(fitting -> longest > 0);
    }

    private Node inCopy(Node.Memory memory, Polynomial row) {
        Access access = memory.access();
        Access own = new Access(
                buffer,
                access.offset().minus(start()).plus(row.times(length())),
                access.type(),
                access.size(),
                access.size());
        return Loops.moved(memory, own, memory.origin().anewWith("dbg"));
    }
}
