package dev.loopwright.pass.tile;

import dev.loopwright.analysis.Analyses;
import dev.loopwright.analysis.cost.Sizes;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.pass.PassContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** One run of the pass over a nest: finds, from the outside in, the loops whose reuse tiles can exploit. */
final class Tile {
    private final PassContext context;
    private final Analyses analyses;
    private final Settings settings;
    private final List<Assumption> assumptions = new ArrayList<>();
    private final Map<SourceLocation, Reason> refusals = new LinkedHashMap<>();
    private boolean applied;

    private Tile(PassContext context, Settings settings) {
        this.context = context;
        this.analyses = context.analyses();
        this.settings = settings;
    }

    static Nest run(Nest nest, PassContext context, Settings settings) {
        if (context.analyses().savesSpace()) {
            context.note(
                    nest.location(),
                    Message.named("OptSize")
                            .text("loops not tiled: the function is compiled for size, and tiles multiply its code"));
            return nest;
        }
        // Scratch memory that stays around a tiled loop counts against the same limit.
        int held = Trees.all(nest.body(), Node.Scratch.class).stream()
                .mapToInt(Node.Scratch::bytes)
                .max()
                .orElse(0);
        Tile run = new Tile(
                context,
                new Settings(
                        settings.rows(),
                        settings.vectors(),
                        settings.depth(),
                        settings.side(),
                        Math.max(0, settings.scratchBytes() - held)));
        List<Node> body = run.tileIn(nest.body(), Place.top(nest));
        if (!run.applied) {
            run.refusals.forEach((location, reason) ->
                    context.missed(location, reason.message().after("loops not tiled: ")));
        }
        if (!run.applied && run.refusals.isEmpty()) {
            context.note(
                    nest.location(),
                    Message.named("NoReuse").text("these loops reuse no data that tiles would keep closer"));
        }
        return nest.withBody(body).assuming(run.assumptions);
    }

    private List<Node> tileIn(List<Node> nodes, Place place) {
        List<Place> places = place.ofEach(nodes);
        List<Node> result = new ArrayList<>();
        for (int i = 0; i < nodes.size(); i++) {
            Node node = nodes.get(i);
            Place here = places.get(i);
            Optional<Node.Loop> loop = node instanceof Node.Scratch scratch
                    ? scratch.standsFor()
                    : node instanceof Node.Loop own ? Optional.of(own) : Optional.empty();
            result.addAll(loop.filter(each ->
                            each.hints().invitesRestructuring() && Trees.hasLoop(each.body()) && !isSettled(node))
                    .flatMap(each -> best(Trees.withoutScratch(each), here))
                    .map(tiling -> adopt(node, tiling, here))
                    .orElseGet(() -> List.of(descend(node, here))));
        }
        return result;
    }

    /** Whether the node is only for small sizes, or has its lanes already. */
    private static boolean isSettled(Node node) {
        return Trees.all(List.of(node), Node.Loop.class).stream()
                        .allMatch(loop -> loop.hints().has(LoopHints.Mark.SMALL))
                || !Trees.all(List.of(node), Node.VectorLoop.class).isEmpty()
                || Trees.all(List.of(node), Node.Loop.class).stream()
                        .anyMatch(loop -> loop.hints().lanes().isPresent());
    }

    private Node descend(Node node, Place place) {
        return node.withBodies(IntStream.range(0, node.bodies().size())
                .mapToObj(body -> tileIn(node.bodies().get(body), place.inside(node, body)))
                .toList());
    }

    private List<Node> adopt(Node before, Tiling tiling, Place place) {
        applied = true;
        assumptions.addAll(tiling.assumptions());
        context.applied(before.location(), tiling.remark());
        return Sizes.guard(before, tiling.nodes(), tiling.conditions(), place.facts());
    }

    /** The loop as the rows; else the loop inside it as the rows, or as a loop around them. */
    private Optional<Tiling> best(Node.Loop loop, Place place) {
        return asRows(loop, place)
                .or(() -> swapped(loop, place))
                .or(() -> RowsAsLanes.of(loop, place, context, settings))
                .or(() -> SingleRow.of(loop, place, context, settings))
                .filter(tiling -> tiling.conditions().stream().noneMatch(place.facts()::refutes));
    }

    private Optional<Tiling> swapped(Node.Loop loop, Place place) {
        Reshaping reshaping = new Reshaping(analyses);
        return reshaping
                .swap(loop, place)
                .flatMap(outer -> asRows(outer, place)
                        .or(() -> asRows((Node.Loop) outer.body().get(0), place.inside(outer, 0))
                                .map(inner -> new Tiling(
                                        List.of(Blocks.part(outer, outer.lower(), outer.upper(), inner.nodes())),
                                        inner.conditions(),
                                        inner.assumptions(),
                                        inner.remark()))))
                .map(tiling -> assuming(tiling, reshaping.assumptions()));
    }

    private Optional<Tiling> asRows(Node.Loop rows, Place place) {
        Reshaping reshaping = new Reshaping(analyses);
        Place inRows = place.inside(rows, 0);
        if (rows.body().size() == 1 && rows.body().get(0) instanceof Node.Loop lanes && !Trees.hasLoop(lanes.body())) {
            boolean suitsLanes = Trees.all(lanes.body(), Node.Store.class).stream()
                    .anyMatch(store -> store.access().isConsecutiveIn(lanes));
            return !suitsLanes
                            || !lanes.hints().invitesRestructuring()
                            || CacheTiles.crosswise(rows, lanes, context.target())
                                    .isEmpty()
                    ? Optional.empty()
                    : granted(
                            Grid.of(rows, lanes, place, analyses)
                                    .map(grid -> CacheTiles.of(grid, place, context, settings)),
                            rows);
        }
        return reshaping
                .gatherLanes(rows.body(), inRows)
                .filter(lanes -> context.target().vectors().isPresent())
                .flatMap(lanes -> Kernel.of(lanes.body(), inRows.inside(lanes, 0), analyses, reshaping.assumptions())
                        .filter(kernel ->
                                !RegisterTiles.sharedLoads(kernel, rows, lanes).isEmpty())
                        .flatMap(kernel -> granted(
                                Grid.of(rows, lanes, place, analyses)
                                        .then(grid -> RegisterTiles.of(grid, kernel, place, context, settings)),
                                rows)))
                .map(tiling -> assuming(tiling, reshaping.assumptions()));
    }

    private Optional<Tiling> granted(Verdict<Tiling> verdict, Node.Loop rows) {
        verdict.refusal().ifPresent(reason -> refusals.putIfAbsent(rows.location(), reason));
        return verdict.granted();
    }

    private static Tiling assuming(Tiling tiling, List<Assumption> more) {
        return new Tiling(
                tiling.nodes(), tiling.conditions(), Assumption.merge(tiling.assumptions(), more), tiling.remark());
    }
}
