package dev.loopwright.pass.tile;

import dev.loopwright.analysis.cost.Scenario;
import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.SourceLocation;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.LoopHints;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.transform.Advice;
import dev.loopwright.transform.BestOrder;
import dev.loopwright.transform.Contest;
import dev.loopwright.transform.Permute;
import dev.loopwright.transform.Schedule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One run of the pass over a nest. For each loop it proposes several schedules, and takes the cheapest, or none. */
final class Tile {

    /** Rows that crowd into a few sets of the caches, and data that fits the second. */
    private static final List<Scenario> SCENARIOS =
            List.of(Scenario.LARGE.withSizes(1024), Scenario.LARGE.withSizes(200));

    private static final Scenario SMALL = Scenario.LARGE.withSizes(64);

    private static final Message NO_REUSE = Message.named("NoReuse")
            .text("these loops reuse no data that tiles would keep closer")
            .minor();

    private final Settings settings;
    private final Map<SourceLocation, Reason> refusals = new LinkedHashMap<>();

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
        Schedule done = run.tileIn(nest);
        if (done.saysMoreThan(nest)) {
            return done;
        }
        for (Map.Entry<SourceLocation, Reason> refusal : run.refusals.entrySet()) {
            done = done.missed(refusal.getKey(), refusal.getValue().message().after("loops not tiled: "));
        }
        return run.refusals.isEmpty() ? done.note(start, mayReuse(nest.body()) ? Lanes.NO_TILING : NO_REUSE) : done;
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
        Stream<Schedule> tilings = byPrice(withPreparation(plain), loop)
                .map(each -> Advice.keepOrder(each.schedule()).applied(loop.location(), each.remark()));
        if (settings.ignoreCost()) {
            return tilings.findFirst().orElseGet(() -> here.mapBodies(this::tileIn));
        }
        Schedule inside = here.mapBodies(this::tileIn);

        return winner(tilings.toList(), here, loop)
                .filter(tiled -> !inside.saysMoreThan(here) || price(tiled) < price(inside))
                .orElse(inside);
    }

    /** The first that wins its contest for large sizes, or else the best of those that serve only smaller ones. */
    private Optional<Schedule> winner(List<Schedule> tilings, Schedule before, Node.Loop loop) {
        Scenario foremost = scenarios(before).get(0);
        List<Schedule> partial = new ArrayList<>();
        for (Schedule tiled : tilings) {
            Optional<Schedule> guarded = granted(Contest.guard(tiled), loop);
            if (guarded.filter(each -> each.cycles(foremost) < before.cycles(foremost))
                    .isPresent()) {
                return guarded;
            }
            guarded.ifPresent(partial::add);
        }
        return partial.stream().min(Comparator.comparingDouble(each -> price(each) * each.cycles(SMALL)));
    }

    private <T> Optional<T> granted(Verdict<T> verdict, Node.Loop loop) {
        verdict.refusal()
                .filter(reason -> !reason.equals(Lanes.NO_TILING))
                .ifPresent(reason -> refusals.putIfAbsent(loop.location(), reason));
        return verdict.granted();
    }

    /** Whether the statements are only for small sizes, or have their lanes already. */
    private static boolean isSettled(List<Node> nodes) {
        List<Node.Loop> loops = Trees.all(nodes, Node.Loop.class);
        return loops.stream().allMatch(loop -> loop.hints().has(LoopHints.Role.SMALL))
                || loops.stream().anyMatch(loop -> loop.hints().lanes().isPresent())
                || !Trees.all(nodes, Node.VectorLoop.class).isEmpty();
    }

    /** Only tiles of three loops gain enough to pay for moving other work aside. */
    private List<Verdict<Proposal>> withPreparation(Schedule schedule) {
        List<Verdict<Proposal>> all = proposals(schedule);
        Preparation preparation = Preparation.of(schedule.loop());
        if (depthOf(schedule.loop()) > 2) {
            preparation
                    .apply(schedule)
                    .ifPresent(prepared -> all.add(best(
                            prepared.mapLoops(
                                    side -> preparation.isOnTheWay(side.loop()) ? side : BestOrder.everywhere(side)),
                            preparation::isOnTheWay,
                            this::proposals,
                            schedule.loop())));
        }
        return all;
    }

    private static int depthOf(Node.Loop loop) {
        return 1
                + Trees.all(loop.body(), Node.Loop.class).stream()
                        .mapToInt(Tile::depthOf)
                        .max()
                        .orElse(0);
    }

    /** Tiles each of the wanted loops in its cheapest way. */
    private Verdict<Proposal> best(
            Schedule around,
            Predicate<Node> wanted,
            Function<Schedule, List<Verdict<Proposal>>> ways,
            Node.Loop named) {
        List<Message> remark = new ArrayList<>();
        return around.atOutermost(
                        wanted,
                        inner -> byPrice(ways.apply(inner), named)
                                .findFirst()
                                .map(best -> {
                                    remark.add(best.remark());
                                    return Verdict.of(best.schedule());
                                })
                                .orElse(Verdict.refuse(Lanes.NO_TILING)))
                .map(tiled -> new Proposal(tiled, remark.get(0)));
    }

    /** The loop as the rows, as a loop inside or around them, or as the lanes. */
    private List<Verdict<Proposal>> proposals(Schedule schedule) {
        List<Verdict<Proposal>> all = new ArrayList<>(asRows(schedule));
        Node.Loop loop = schedule.loop();
        if (all.stream().allMatch(each -> each.granted().isEmpty())
                && loop.body().size() == 1
                && loop.body().get(0) instanceof Node.Loop inner
                && !inner.boundsMention(loop.counter())) {
            Permute.apply(schedule, List.of(1, 0)).granted().ifPresent(swapped -> {
                all.addAll(asRows(swapped));
                all.add(best(
                        swapped,
                        node -> node instanceof Node.Loop rows && rows.counter().equals(loop.counter()),
                        this::asRows,
                        loop));
            });
        }
        new RowsAsLanes(settings).of(schedule).map(Verdict::of).ifPresent(all::add);
        Target.Caches caches = schedule.analyses().target().caches();
        Verdict<Proposal> row = new SingleRow(settings, caches.second()).of(schedule);
        all.add(row);
        if (row.granted().filter(each -> !each.schedule().tests().isEmpty()).isPresent()) {
            all.add(new SingleRow(settings, caches.first()).of(schedule));
        }
        return all;
    }

    private List<Verdict<Proposal>> asRows(Schedule rows) {
        List<Node> body = rows.loop().body();
        return body.size() == 1 && body.get(0) instanceof Node.Loop lanes && !Trees.hasLoop(lanes.body())
                ? new CacheTiles(settings).of(rows, lanes)
                : RegisterTiles.of(rows, settings);
    }

    /** The legal ones, from the cheapest; without regard to cost, as they come. */
    private Stream<Proposal> byPrice(List<Verdict<Proposal>> proposals, Node.Loop loop) {
        List<Proposal> legal =
                proposals.stream().flatMap(each -> granted(each, loop).stream()).toList();
        return settings.ignoreCost() || legal.size() < 2
                ? legal.stream()
                : legal.stream()
                        .map(each -> Map.entry(each, price(each.schedule())))
                        .sorted(Map.Entry.comparingByValue())
                        .map(Map.Entry::getKey);
    }

    private static double price(Schedule schedule) {
        return Math.exp(scenarios(schedule).stream()
                .mapToDouble(scenario -> Math.log(schedule.cycles(scenario)))
                .average()
                .orElseThrow());
    }

    private static List<Scenario> scenarios(Schedule schedule) {
        return schedule.analyses()
                .costs()
                .typical(schedule.place().nest())
                .map(List::of)
                .orElse(SCENARIOS);
    }
}
