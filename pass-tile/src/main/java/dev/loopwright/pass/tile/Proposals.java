package dev.loopwright.pass.tile;

import dev.loopwright.analysis.target.Target;
import dev.loopwright.analysis.verdict.Message;
import dev.loopwright.analysis.verdict.Verdict;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Symbol;
import dev.loopwright.transform.BestOrder;
import dev.loopwright.transform.Permute;
import dev.loopwright.transform.Privatize;
import dev.loopwright.transform.Schedule;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Builds the legal tilings of one loop. */
final class Proposals {
    private static final int TINY_ROWS_BYTES = 1024;
    /** Each takes as much code and time as the nest's main product. */
    private static final int MOST_PRODUCTS_ASIDE = 2;

    private final Settings settings;
    private final Refused refusals;
    private int triedAside;

    Proposals(Settings settings, Refused refusals) {
        this.settings = settings;
        this.refusals = refusals;
    }

    /** From the cheapest on. */
    Stream<Proposal> of(Schedule schedule, boolean wasExpanded) {
        List<Verdict<Proposal>> all = withPreparation(schedule);
        new Sweeps(settings).of(schedule).map(Verdict::of).ifPresent(all::add);
        withOwnRows(schedule).ifPresent(all::add);
        new Lines(settings).of(schedule).ifPresent(all::add);
        if (wasExpanded) {
            new WholeLanes(settings).of(schedule).map(Verdict::of).ifPresent(all::add);
        }
        return byPrice(all, schedule.loop());
    }

    /** Only tiles of three loops gain enough to pay for moving other work aside. */
    private List<Verdict<Proposal>> withPreparation(Schedule schedule) {
        List<Verdict<Proposal>> all = proposals(schedule);
        Preparation preparation = Preparation.of(schedule.loop());
        if (depthOf(schedule.loop()) > 2) {
            preparation
                    .apply(schedule)
                    .ifPresent(prepared -> all.add(prepared(prepared, preparation, schedule.loop())));
        }
        all.addAll(new BulkTiles(settings).of(schedule));
        return all;
    }

    /** Scratch memory moves out around all the loops, unless it would then add to that of another. */
    private Verdict<Proposal> prepared(Schedule prepared, Preparation preparation, Node.Loop named) {
        Schedule sides = prepared.mapLoops(side -> preparation.isOnTheWay(side.loop()) ? side : aside(side));
        Function<Schedule, List<Verdict<Proposal>>> ways =
                main -> Stream.of(proposals(main), new BulkTiles(settings).of(main))
                        .flatMap(List::stream)
                        .toList();
        if (Trees.all(sides.body(), Node.Scratch.class).isEmpty()
                && Trees.all(sides.body(), Node.Loop.class).stream()
                                .filter(loop -> loop.counter().equals(named.counter()) && preparation.isOnTheWay(loop))
                                .count()
                        <= 1) {
            return best(sides, preparation::isOnTheWay, ways, named);
        }
        List<Message> remark = new ArrayList<>();
        Schedule tiled = sides.mapOutermost(
                preparation::isOnTheWay,
                main -> byPrice(ways.apply(main), named)
                        .findFirst()
                        .map(best -> {
                            remark.add(best.remark());
                            return best.schedule();
                        })
                        .orElse(main));
        return remark.isEmpty() ? Verdict.refuse(Lanes.NO_TILING) : Verdict.of(new Proposal(tiled, remark.get(0)));
    }

    /** What was moved aside may hold another product. */
    private Schedule aside(Schedule side) {
        Schedule ordered = BestOrder.everywhere(side);
        return depthOf(side.loop()) <= 2 || triedAside++ >= MOST_PRODUCTS_ASIDE
                ? ordered
                : byPrice(withPreparation(side), side.loop())
                        .findFirst()
                        .map(Proposal::schedule)
                        .filter(tiled -> settings.ignoreCost() || Ranking.price(tiled) < Ranking.price(ordered))
                        .orElse(ordered);
    }

    /** A work row that all iterations use ties them together, unless each has its own. */
    private Optional<Verdict<Proposal>> withOwnRows(Schedule schedule) {
        Node.Loop loop = schedule.loop();
        int bytes = Math.min(settings.scratchBytes() / 2, settings.ignoreCost() ? TINY_ROWS_BYTES : Integer.MAX_VALUE);
        Proposals inner = new Proposals(settings.lessScratch(bytes), refusals);
        return Optional.of(schedule)
                .filter(deep -> depthOf(loop) > 2)
                .flatMap(deep -> Privatize.apply(
                        deep,
                        new Privatize.Layout(
                                bytes, settings.rows() > 0 ? settings.rows() : TileShape.MOST_ROWS, false)))
                .map(own -> inner.best(own, counts(loop.counter()), inner::withPreparation, loop));
    }

    private static Predicate<Node> counts(Symbol.Counter counter) {
        return node -> node instanceof Node.Loop loop && loop.counter().equals(counter);
    }

    private static int depthOf(Node.Loop loop) {
        return 1
                + Trees.all(loop.body(), Node.Loop.class).stream()
                        .mapToInt(Proposals::depthOf)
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
                all.add(best(swapped, counts(loop.counter()), this::asRows, loop));
            });
        }
        for (Contractions.Way way : Contractions.of(schedule)) {
            all.add(best(way.schedule(), counts(way.rows()), this::asRows, loop));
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
        List<Proposal> legal = proposals.stream()
                .flatMap(each -> refusals.granted(each, loop).stream())
                .toList();
        return settings.ignoreCost() || legal.size() < 2
                ? legal.stream()
                : legal.stream()
                        .map(each -> Map.entry(each, Ranking.price(each.schedule())))
                        .sorted(Map.Entry.comparingByValue())
                        .map(Map.Entry::getKey);
    }
}
