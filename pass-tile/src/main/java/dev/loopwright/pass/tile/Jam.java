package dev.loopwright.pass.tile;

import dev.loopwright.analysis.Analyses;
import dev.loopwright.analysis.dependence.Dependence;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.verdict.Mentions;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs the reductions of several rows in one loop. Each row's own steps keep their order. */
final class Jam {
    private Jam() {}

    /** Each row's prologue and first steps, the steps that the rows share, and each row's last steps and epilogue. */
    static List<Node> of(Kernel kernel, Node.Loop rows, Polynomial first, int count) {
        List<Kernel> copies = IntStream.range(0, count)
                .mapToObj(row -> kernel.forRow(rows.counter(), first.plus(row)))
                .toList();
        Node.Loop shared = sharedSteps(kernel, rows, first, count);
        List<Node> nodes = new ArrayList<>();
        copies.forEach(copy -> nodes.addAll(before(shared, copy)));
        nodes.add(shared.withBody(
                zip(copies.stream().map(copy -> copy.reduction().body()).toList())));
        copies.forEach(copy -> nodes.addAll(after(shared, copy)));
        return nodes;
    }

    private static Node.Loop sharedSteps(Kernel kernel, Node.Loop rows, Polynomial first, int count) {
        Node.Loop steps = kernel.reduction();
        Polynomial last = first.plus(count - 1);
        return Blocks.part(
                steps,
                Grid.at(steps.lower(), rows, Grid.rises(steps.lower(), rows) ? last : first),
                Grid.at(steps.upper(), rows, Grid.rises(steps.upper(), rows) ? first : last),
                steps.body());
    }

    private static List<Node> before(Node.Loop shared, Kernel row) {
        Node.Loop steps = row.reduction();
        return steps.lower().equals(shared.lower())
                ? row.prologue()
                : Trees.concat(
                        row.prologue(),
                        List.of(Blocks.part(steps, steps.lower(), shared.lower().min(steps.upper()), steps.body())));
    }

    private static List<Node> after(Node.Loop shared, Kernel row) {
        Node.Loop steps = row.reduction();
        return steps.upper().equals(shared.upper())
                ? row.epilogue()
                : Trees.concat(
                        List.of(Blocks.part(steps, shared.upper().max(shared.lower()), steps.upper(), steps.body())),
                        row.epilogue());
    }

    /** Row by row up to the next inner loop, which the rows again share. The reductions hold no stores. */
    private static List<Node> zip(List<List<Node>> bodies) {
        List<Node> shape = bodies.get(0);
        List<Node> nodes = new ArrayList<>();
        int start = 0;
        for (int end = 0; end <= shape.size(); end++) {
            int position = end;
            if (end == shape.size()
                    || (shape.get(end) instanceof Node.Loop loop
                            && bodies.stream()
                                    .allMatch(body ->
                                            body.get(position).operands().equals(loop.operands())))) {
                for (List<Node> body : bodies) {
                    nodes.addAll(body.subList(start, end));
                }
                if (end < shape.size()) {
                    Node.Loop inner = (Node.Loop) shape.get(end);
                    nodes.add(Blocks.part(
                            inner,
                            inner.lower(),
                            inner.upper(),
                            zip(bodies.stream()
                                    .map(body -> body.get(position).bodies().get(0))
                                    .toList())));
                }
                start = end + 1;
            }
        }
        return nodes;
    }

    /** Why the rows cannot be jammed, if they cannot. Adds what the answer assumes. */
    static Optional<Reason> objection(
            Grid grid, Kernel kernel, int count, Place place, Analyses analyses, List<Assumption> assumptions) {
        Node.Loop rows = grid.rows();
        Node.Loop reduction = kernel.reduction();
        boolean shareable = Stream.of(reduction.lower(), reduction.upper())
                        .allMatch(bound -> bound.stride(rows.counter())
                                .filter(Polynomial::isConstant)
                                .isPresent())
                && !Strides.dependsOn(reduction, grid.lanes())
                && Collections.disjoint(Trees.scalarsIn(reduction.operands()), Trees.assigned(kernel.statements()));
        if (!shareable) {
            return Optional.of(Mentions.with(
                    Message.named("RaggedReduction").text("the rows or lanes do not share their steps of {Loop}"),
                    "Loop",
                    reduction));
        } else if (count == 1 || grid.dependences().carried().isEmpty()) {
            return Optional.empty();
        } else if (grid.isTriangular()) {
            return Optional.of(crossing(grid.dependences().carried().get(0)));
        }
        // One block of rows, still one after the other, with the shared steps apart from the further ones.
        Blocks blocks = Blocks.of("block", rows.lower(), rows.upper(), count);
        Node.Loop shared = sharedSteps(kernel, rows, blocks.first(), count);
        List<Node> early = Trees.concat(before(shared, kernel), List.of(shared));
        List<Node> late = after(shared, kernel);
        Node.Loop block = Blocks.part(
                rows,
                blocks.first(),
                blocks.first().plus(count),
                List.of(grid.lanes().withBody(Trees.concat(early, late))));
        int beforeShared = Trees.all(before(shared, kernel), Node.Memory.class).size();
        int beforeLate = Trees.all(early, Node.Memory.class).size();
        return analyses.dependences(block, place.inside(blocks.whole(List.of(block), rows.origin()), 0))
                .fold(
                        found -> {
                            assumptions.addAll(found.assumptions());
                            return found.carried().stream()
                                    .filter(each ->
                                            each.sourcePosition() >= beforeShared && each.sinkPosition() < beforeLate)
                                    .findFirst()
                                    .map(Jam::crossing);
                        },
                        Optional::of);
    }

    private static Reason crossing(Dependence dependence) {
        return dependence.explain(
                Message.named("Dependence").text("{Sink} needs {Source} of an earlier row to be finished"));
    }
}
