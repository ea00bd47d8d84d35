package dev.loopwright.transform;

import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.PublicApi;
import dev.loopwright.ir.Type;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.PseudoC;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Notation;
import dev.loopwright.ir.symbolic.Operand;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Copies an operand into scratch memory, with its lanes side by side, and lets the loops read the copy.
 *
 * <pre>
 * for (p) for (i)                       for (p) {
 *   for (j in strip p)          =&gt;        for (k) for (j in strip p) panel[k][j] = b[j][k];
 *     for (k) s += b[j][k];               for (i) for (j in strip p) for (k) s += panel[k][j];
 *                                       }
 * </pre>
 */
@PublicApi
public final class Pack {
    /**
     * The shape of a copy. The loop over the lanes must have been split into strips.
     *
     * @param steps the counter that picks a row of the copy
     * @param mostSteps the rows of the copy if that loop is not split; a test then keeps longer ones away
     * @param padding the unused elements after each row
     * @param vectors how many vectors wide the loop that fills it is meant to be
     * @param transposedSteps if the operand runs along the steps, how many of them each lane reads at once; 1 for never
     */
    public record Layout(
            Symbol.Counter steps, Symbol.Counter lanes, int mostSteps, int padding, int vectors, int transposedSteps) {}

    private final Node.Load operand;
    private final Layout layout;
    private final Symbol.Buffer buffer = new Symbol.Buffer("packed");

    /** Over all that is copied at once. */
    private final Node.Loop steps;

    private final Node.Loop lanes;

    private final int pitch;

    private Pack(Node.Load operand, Layout layout, Node.Loop steps, Node.Loop lanes, int pitch) {
        this.operand = operand;
        this.layout = layout;
        this.steps = steps;
        this.lanes = lanes;
        this.pitch = pitch;
    }

    /** Makes the copy at the top of the loop with the counter {@code where}. */
    public static Verdict<Schedule> apply(Schedule schedule, Node.Load operand, Symbol.Counter where, Layout layout) {
        List<Node.Loop> holders = Trees.all(schedule.body(), Node.Loop.class).stream()
                .filter(loop -> loop.counter().equals(where))
                .toList();
        Optional<List<Node.Loop>> path = holders.size() != 1
                ? Optional.empty()
                : pathTo(operand, holders.get(0).body());
        if (path.isEmpty() || !canCopy(operand.access(), path.get(), layout, schedule.knowledge())) {
            return Verdict.refuse(Refusals.about(
                    operand,
                    Message.named("UnsupportedAccess").text("{Statement} does not read one whole block in each tile")));
        }
        return schedule.withRelations((known, relations) -> Refusals.unlessAny(
                        known,
                        relations,
                        each -> each.source().access().equals(operand.access())
                                || each.sink().access().equals(operand.access()),
                        "a copy would hide {Source} from {Sink}"))
                .then(proved -> pack(proved, operand, holders.get(0), path.get(), layout));
    }

    /** The loops down to the load, if no condition stands in between. */
    private static Optional<List<Node.Loop>> pathTo(Node.Load operand, List<Node> nodes) {
        if (nodes.contains(operand)) {
            return Optional.of(List.of());
        }
        return nodes.stream()
                .filter(Node.Loop.class::isInstance)
                .map(Node.Loop.class::cast)
                .flatMap(loop -> pathTo(operand, loop.body()).map(rest -> History.concat(List.of(loop), rest)).stream())
                .findFirst();
    }

    /** The copy may read only what the loops read. Strips cover just that, also those of a triangle. */
    private static boolean canCopy(Access access, List<Node.Loop> path, Layout layout, Knowledge knowledge) {
        List<Symbol.Counter> sides = List.of(layout.steps, layout.lanes);
        return access.isAffine()
                && Integer.bitCount(access.size()) == 1
                && access.size() <= Long.BYTES
                && path.stream().filter(loop -> sides.contains(loop.counter())).count() == 2
                && knowledge.stripsOf(side(path, layout.lanes)).isPresent()
                && !side(path, layout.lanes).boundsMention(layout.steps)
                && path.stream()
                        .allMatch(loop -> (sides.contains(loop.counter())
                                        || !access.offset().mentions(loop.counter()))
                                && (loop.counter().equals(layout.lanes)
                                        || Loops.areSteadyIn(List.of(path.get(0)), loop.operands())));
    }

    private static Node.Loop side(List<Node.Loop> path, Symbol.Counter counter) {
        return path.stream()
                .filter(loop -> loop.counter().equals(counter))
                .findFirst()
                .orElseThrow();
    }

    private static Verdict<Schedule> pack(
            Schedule schedule, Node.Load operand, Node.Loop holder, List<Node.Loop> path, Layout layout) {
        Knowledge knowledge = schedule.knowledge();
        List<Assumption> tests = new ArrayList<>();
        path.stream()
                .filter(loop -> knowledge.stripsOf(loop).isEmpty())
                .forEach(loop -> tests.addAll(Loops.running(loop)));
        Node.Loop steps = side(path, layout.steps);
        Optional<Strips> depths = knowledge.stripsOf(steps);
        int rows = depths.map(Strips::size).orElse(layout.mostSteps);
        if (depths.isEmpty()) {
            tests.add(Version.atLeast(steps.trips().negated(), -rows));
        }
        if (!tests.stream()
                .allMatch(test ->
                        Loops.areSteadyIn(schedule.body(), test.condition().operands()))) {
            return Verdict.refuse(Refusals.NOT_A_TRIANGLE);
        }
        Strips panel = knowledge.stripsOf(side(path, layout.lanes)).orElseThrow();
        Pack pack = new Pack(
                operand,
                layout,
                steps,
                side(path, layout.lanes).withBounds(panel.first(), panel.end()),
                panel.size() + layout.padding);
        Polynomial extent =
                depths.map(strips -> strips.upper().minus(strips.lower())).orElse(steps.trips());
        boolean steady = Loops.areSteadyIn(schedule.body(), List.of(new Operand.Index(extent, Type.I64)));
        Node scratch = pack.around(
                pack.rewrite(schedule.body(), holder, path.get(path.size() - 1)),
                rows,
                steady ? extent : Polynomial.of(rows));
        Stream.concat(
                        pack.refilling(schedule.body(), holder),
                        Stream.of(holder)
                                .filter(unused ->
                                        pack.reusing(schedule.body(), holder).isEmpty()))
                .forEach(loop -> schedule.analyses().proofs().addFresh(pack.buffer, loop.counter()));
        String step = "pack %s in %s"
                .formatted(
                        PseudoC.print(operand.access(), new Notation()),
                        holder.counter().name());
        return Version.onlyIf(schedule.advanced(step, List.of(scratch), knowledge), tests);
    }

    private Node around(List<Node> body, int mostRows, Polynomial rows) {
        int bytesPerRow = pitch * operand.access().size();
        return new Node.Scratch(
                buffer,
                mostRows * bytesPerRow,
                rows.min(Polynomial.of(mostRows)).max(Polynomial.ZERO).times(bytesPerRow),
                body,
                lanes.origin().placeOnly());
    }

    private List<Node> rewrite(List<Node> nodes, Node.Loop holder, Node.Loop reader) {
        List<Node> fill = whenStale(nodes, holder);
        return Trees.mapEachLoop(
                nodes,
                loop -> loop.counter().equals(holder.counter())
                        ? loop.withBody(Trees.concat(
                                fill,
                                Trees.mapEachLoop(loop.body(), inner -> inner.equals(reader) ? reading(inner) : inner)))
                        : loop);
    }

    private Node.Loop reading(Node.Loop reader) {
        return reader.withBodies(List.of(reader.body().stream()
                .map(node -> node instanceof Node.Load load && load.access().equals(operand.access())
                        ? new Node.Load(load.target(), slot(), load.origin().placeOnly())
                        : node)
                .toList()));
    }

    /** If the holder runs once, and the loop right around it does not move the block, the first copy serves them all. */
    private Optional<Node.Loop> reusing(List<Node> nodes, Node.Loop holder) {
        Node fill = fill();
        return Trees.all(nodes, Node.Loop.class).stream()
                .filter(outer -> outer.body().equals(List.of(holder))
                        && !holder.boundsMention(outer.counter())
                        && Trees.all(List.of(fill)).stream().noneMatch(node -> Trees.mentions(node, outer.counter())))
                .findFirst();
    }

    /** The loops around the holder of which each iteration makes its own copies. */
    private Stream<Node.Loop> refilling(List<Node> nodes, Node.Loop holder) {
        Optional<Node.Loop> reusing = reusing(nodes, holder);
        return Trees.all(nodes, Node.Loop.class).stream()
                .filter(outer -> Trees.all(outer.body()).contains(reusing.orElse(holder)));
    }

    private List<Node> whenStale(List<Node> nodes, Node.Loop holder) {
        Node fill = fill();
        return List.of(reusing(nodes, holder)
                .<Node>map(outer -> new Node.If(
                        Condition.atLeast(
                                holder.trips().plus(-2).max(outer.lower().minus(Polynomial.of(outer.counter()))),
                                Polynomial.ZERO),
                        List.of(fill),
                        List.of(),
                        fill.origin()))
                .orElse(fill));
    }

    private Access slot() {
        Access source = operand.access();
        Polynomial row = Polynomial.of(steps.counter()).minus(steps.lower());
        Polynomial index = row.times(pitch).plus(Polynomial.of(lanes.counter())).minus(lanes.lower());
        return new Access(buffer, index.times(source.size()), source.type(), source.size(), source.size());
    }

    private Node fill() {
        Scalar value = new Scalar("packed", operand.target().type());
        List<Node> copy = List.of(
                new Node.Load(value, operand.access(), operand.origin()),
                new Node.Store(slot(), value, operand.origin().placeOnly()));
        Node.Loop rows = steps.with(LoopHints.Role.TILED);
        return layout.transposedSteps > 1 && operand.access().isConsecutiveIn(steps)
                ? inLanes(Jam.unrolled(rows.withBody(copy), layout.transposedSteps), 1)
                : rows.withBody(List.of(inLanes(copy, layout.vectors)));
    }

    private Node.Loop inLanes(List<Node> body, int vectors) {
        return Advice.inLanes(lanes.withBody(body).with(LoopHints.Role.TILED), vectors);
    }
}
