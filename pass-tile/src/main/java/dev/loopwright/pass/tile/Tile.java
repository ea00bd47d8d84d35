package dev.loopwright.pass.tile;

import dev.loopwright.analysis.cost.Scenario;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.transform.Advice;
import dev.loopwright.transform.Contest;
import dev.loopwright.transform.Schedule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One run of the pass over a nest. For each loop it proposes several schedules, and takes the cheapest, or none. */
final class Tile {

    private static final Scenario SMALL = Scenario.LARGE.withSizes(64);

    private static final Message NO_REUSE = Message.named("NoReuse")
            .text("these loops reuse no data that tiles would keep closer")
            .minor();

    private final Settings settings;
    private final Refused refusals = new Refused(new LinkedHashMap<>());

    private Tile(Settings settings) {
        this.settings = settings;
    }

    static Schedule run(Schedule nest, Settings settings) {
        SourceLocation start = nest.nest().location();
        if (nest.analyses().savesSpace()) {
            return nest.note(
                    start,
                    Message.named("OptSize")
                            .text("loops not tiled: the function is compiled for size, and tiles multiply its code"));
        }
        // Scratch memory that stays around a tiled loop counts against the same limit.
        Tile run = new Tile(settings.lessScratch(Trees.all(nest.body(), Node.Scratch.class).stream()
                .mapToInt(Node.Scratch::bytes)
                .max()
                .orElse(0)));
        Schedule done = new TimeSteps(run.settings, run.refusals)
                .of(nest)
                .map(tiled -> run.tileIn(tiled.withTestsInPlace()))
                .orElseGet(() -> run.tileIn(nest));
        if (done.saysMoreThan(nest)) {
            return done;
        }
        for (Map.Entry<SourceLocation, Reason> refusal : run.refusals.first().entrySet()) {
            done = done.missed(refusal.getKey(), refusal.getValue().message().after("loops not tiled: "));
        }
        return run.refusals.first().isEmpty()
                ? done.note(start, mayReuse(nest.body()) ? Lanes.NO_TILING : NO_REUSE)
                : done;
    }

    private static boolean mayReuse(List<Node> nest) {
        List<Node.Loop> loops = Trees.all(nest, Node.Loop.class);
        Map<Symbol, Set<Polynomial>> offsets = Trees.all(nest, Node.Memory.class).stream()
                .map(Node.Memory::access)
                .collect(Collectors.groupingBy(Access::base, Collectors.mapping(Access::offset, Collectors.toSet())));
        return loops.stream().anyMatch(loop -> Trees.hasLoop(loop.body()))
                && (offsets.values().stream().anyMatch(all -> all.size() > 1)
                        || !loops.stream().allMatch(Strides::onlyStreams));
    }

    private Schedule tileIn(Schedule statements) {
        return statements.mapOutermost(node -> node instanceof Node.Loop || node instanceof Node.Scratch, this::tile);
    }

    /** Tiles keep in registers what an earlier pass had to expand, so they start from before that. */
    private Schedule tile(Schedule here) {
        Schedule plain = here.beforeExpansions();
        if (!(plain.body().get(0) instanceof Node.Loop loop
                        && loop.invitesRestructuring()
                        && Trees.hasLoop(loop.body()))
                || isSettled(here.body())) {
            return here.mapBodies(this::tileIn);
        }
        Stream<Schedule> tilings = new Proposals(settings, refusals)
                .of(plain, here.body().get(0) instanceof Node.Scratch)
                .map(each -> Advice.keepOrder(each.schedule()).applied(loop.location(), each.remark()));
        if (settings.ignoreCost()) {
            return tilings.findFirst().orElseGet(() -> here.mapBodies(this::tileIn));
        }
        Schedule inside = here.mapBodies(this::tileIn);

        return winner(tilings.toList(), here, loop)
                .filter(tiled -> !inside.saysMoreThan(here) || Ranking.price(tiled) < Ranking.price(inside))
                .orElse(inside);
    }

    /** The first that wins its contest for large sizes, or else the best of those that serve only smaller ones. */
    private Optional<Schedule> winner(List<Schedule> tilings, Schedule before, Node.Loop loop) {
        Scenario foremost = Ranking.scenarios(before).get(0);
        List<Schedule> partial = new ArrayList<>();
        for (Schedule tiled : tilings) {
            Optional<Schedule> guarded = refusals.granted(Contest.guard(tiled), loop);
            if (guarded.filter(each -> each.cycles(foremost) < before.cycles(foremost))
                    .isPresent()) {
                return guarded;
            }
            guarded.ifPresent(partial::add);
        }
        return partial.stream().min(Comparator.comparingDouble(each -> Ranking.price(each) * each.cycles(SMALL)));
    }

    /** Whether the statements are only for small sizes, or have their lanes already. */
    private static boolean isSettled(List<Node> nodes) {
        List<Node.Loop> loops = Trees.all(nodes, Node.Loop.class);
        return loops.stream().allMatch(loop -> loop.hints().has(LoopHints.Role.SMALL))
                || loops.stream().anyMatch(loop -> loop.hints().lanes().isPresent())
                || !Trees.all(nodes, Node.VectorLoop.class).isEmpty();
    }
}
