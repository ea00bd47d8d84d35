package dev.loopwright.transform;

import dev.loopwright.analysis.dependence.Dependence;
import dev.loopwright.analysis.dependence.Relation;
import dev.loopwright.analysis.verdict.Mentions;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.PublicApi;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Substitution;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Unrolls a loop over rows into the two loops inside it. Each row's own steps keep their order, and the rows that are
 * left over run as before.
 *
 * <pre>
 * for (i) for (j) {            for (i += 2) for (j) {
 *   s = 0;                       s = 0; t = 0;
 *   for (k) s += x(i);   =&gt;      for (k) { s += x(i); t += x(i + 1); }
 *   c[i][j] = s;                 c[i][j] = s; c[i + 1][j] = t;
 * }                            }
 * </pre>
 *
 * Where a bound of j or k moves with the rows, they share what they have in common, and each does the rest on its own.
 */
@PublicApi
public final class Jam {
    private final Node.Loop rows;
    private final Node.Loop lanes;
    private final Kernel kernel;
    private final Strips blocks;
    private final Polynomial last;

    private Jam(Node.Loop rows, Node.Loop lanes, Kernel kernel, int count) {
        this.rows = rows;
        this.lanes = lanes;
        this.kernel = kernel;
        this.blocks = Strips.of(rows, new Symbol.Counter("block"), count);
        this.last = blocks.first().plus(count - 1);
    }

    public static Verdict<Schedule> apply(Schedule schedule, int count) {
        Node.Loop rows = schedule.loop();
        if (rows.body().size() != 1 || !(rows.body().get(0) instanceof Node.Loop lanes)) {
            return Verdict.refuse(Refusals.workBetween(rows.body().get(0)));
        }
        Optional<Kernel> kernel = Kernel.of(lanes.body());
        if (kernel.isEmpty()) {
            return Verdict.refuse(Refusals.workBetween(lanes.body().get(0)));
        }
        Node.Loop reduction = kernel.get().reduction();
        if (!Loops.isRectangleOrTriangle(lanes, rows.counter())) {
            return Verdict.refuse(Refusals.NOT_A_TRIANGLE);
        } else if (!Loops.hasTrends(reduction, rows.counter())
                || !Collections.disjoint(Trees.scalarsIn(reduction.operands()), Trees.assigned(rows.body()))) {
            return Verdict.refuse(ragged(reduction));
        }
        Jam jam = new Jam(rows, lanes, kernel.get(), count);
        return Loops.withSteadyBounds(schedule, rows)
                .then(steady -> Permute.mayMoveOutermost(steady, lanes.counter()))
                .then(proved -> proved.withRelations((known, relations) -> Refusals.unlessAny(
                        known, relations, jam::breaks, "{Sink} needs {Source} of an earlier row to be finished")))
                .map(proved -> proved.advanced(
                        "jam %s by %d into %s"
                                .formatted(
                                        rows.counter().name(),
                                        count,
                                        reduction.counter().name()),
                        jam.nodes(),
                        Knowledge.NONE));
    }

    public static Reason ragged(Node.Loop reduction) {
        return Mentions.with(
                Message.named("RaggedReduction").text("the rows or lanes do not share their steps of {Loop}"),
                "Loop",
                reduction);
    }

    /** Unrolls a loop into its own body, which changes no order. */
    public static Verdict<Schedule> unroll(Schedule schedule, int count) {
        Node.Loop loop = schedule.loop();
        return Loops.withSteadyBounds(schedule, loop)
                .map(steady -> steady.advanced(
                        "unroll %s by %d".formatted(loop.counter().name(), count),
                        unrolled(loop, count),
                        Knowledge.NONE));
    }

    /** Whole blocks of iterations, and then the rest. The body must leave the bounds alone. */
    public static List<Node> unrolled(Node.Loop loop, int count) {
        Strips blocks = Strips.of(loop, new Symbol.Counter(loop.counter().name()), count);
        return withRest(
                loop,
                blocks,
                IntStream.range(0, count)
                        .mapToObj(step -> Trees.substitute(
                                loop.body(),
                                Substitution.of(loop.counter(), blocks.first().plus(step))))
                        .flatMap(List::stream)
                        .toList());
    }

    private static List<Node> withRest(Node.Loop loop, Strips blocks, List<Node> block) {
        return List.of(blocks.whole(block), loop.withBounds(blocks.endOfWhole(), loop.upper()));
    }

    /**
     * In a block, all rows start, then take their shared steps together, and then finish. So a later row may neither start
     * nor share a step before an earlier one has done what it needs.
     */
    private boolean breaks(Dependence dependence) {
        if (!dependence.isCarriedBy(rows.counter())) {
            return false;
        } else if (lanes.boundsMention(rows.counter())) {
            return true;
        }
        Relation relation = dependence.relation();
        Node.Loop shared = sharedSteps();
        Polynomial row = Polynomial.of(rows.counter());
        Polynomial step = Polynomial.of(shared.counter());
        List<Condition.Sign> harmful = new ArrayList<>(List.of(
                Condition.atLeast(relation.atSource(row), blocks.first()),
                Condition.atLeast(last, relation.atSink(row))));
        if (!holds(kernel.epilogue(), dependence.source())) {
            if (!holds(List.of(shared), dependence.source())) {
                return false;
            }
            harmful.add(Condition.atLeast(relation.atSource(step), relation.atSource(shared.lower())));
        }
        if (!holds(kernel.prologue(), dependence.sink())) {
            if (!holds(List.of(shared), dependence.sink())) {
                return false;
            }
            harmful.add(Condition.less(
                    relation.atSink(step), relation.atSink(shared.upper().max(shared.lower()))));
        }
        return relation.allows(harmful);
    }

    private static boolean holds(List<Node> part, Node.Memory access) {
        return Trees.all(part, Node.Memory.class).stream()
                .anyMatch(each -> each.origin().statement() == access.origin().statement());
    }

    private Node.Loop sharedSteps() {
        return Loops.narrowest(kernel.reduction(), rows.counter(), blocks.first(), last);
    }

    private List<Node> nodes() {
        Node.Loop shared = Loops.narrowest(lanes, rows.counter(), blocks.first(), last);
        List<Node> block = new ArrayList<>(List.of(shared.withBody(jammed())));
        if (lanes.boundsMention(rows.counter())) {
            Node.Loop beyond = lanes.lower().mentions(rows.counter())
                    ? lanes.withBounds(lanes.lower(), shared.lower().min(lanes.upper()))
                    : lanes.withBounds(shared.upper().max(lanes.lower()), lanes.upper());
            block.add(
                    lanes.lower().mentions(rows.counter()) ? 0 : 1,
                    rows.withBounds(blocks.first(), last.plus(1)).withBody(List.of(beyond)));
        }
        return withRest(rows, blocks, block);
    }

    private List<Node> jammed() {
        List<Kernel> copies = IntStream.range(0, blocks.size())
                .mapToObj(row -> kernel.forRow(rows.counter(), blocks.first().plus(row)))
                .toList();
        Node.Loop shared = sharedSteps();
        List<Node> nodes = new ArrayList<>();
        copies.forEach(copy -> nodes.addAll(before(shared, copy)));
        nodes.add(shared.withBody(
                zip(copies.stream().map(copy -> copy.reduction().body()).toList())));
        copies.forEach(copy -> nodes.addAll(after(shared, copy)));
        return Units.rejoin(nodes);
    }

    private static List<Node> before(Node.Loop shared, Kernel row) {
        Node.Loop steps = row.reduction();
        return steps.lower().equals(shared.lower())
                ? row.prologue()
                : Trees.concat(
                        row.prologue(),
                        List.of(steps.withBounds(steps.lower(), shared.lower().min(steps.upper()))));
    }

    private static List<Node> after(Node.Loop shared, Kernel row) {
        Node.Loop steps = row.reduction();
        return steps.upper().equals(shared.upper())
                ? row.epilogue()
                : Trees.concat(
                        List.of(steps.withBounds(shared.upper().max(shared.lower()), steps.upper())), row.epilogue());
    }

    /** Row by row up to the next inner loop, which the rows again share. */
    private static List<Node> zip(List<List<Node>> bodies) {
        List<Node> nodes = new ArrayList<>();
        int start = 0;
        for (int end = 0; end < bodies.get(0).size(); end++) {
            if (bodies.get(0).get(end) instanceof Node.Loop inner && isShared(inner, column(bodies, end))) {
                for (List<Node> body : bodies) {
                    nodes.addAll(body.subList(start, end));
                }
                nodes.add(inner.withBody(zip(column(bodies, end).stream()
                        .map(loop -> loop.bodies().get(0))
                        .toList())));
                start = end + 1;
            }
        }
        for (List<Node> body : bodies) {
            nodes.addAll(body.subList(start, body.size()));
        }
        return nodes;
    }

    private static List<Node> column(List<List<Node>> bodies, int position) {
        return bodies.stream().map(body -> body.get(position)).toList();
    }

    private static boolean isShared(Node.Loop inner, List<Node> copies) {
        return copies.stream().allMatch(copy -> copy.operands().equals(inner.operands()));
    }
}
