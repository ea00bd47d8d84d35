package dev.loopwright.transform;

import dev.loopwright.analysis.cost.CostModel;
import dev.loopwright.analysis.dependence.Dependences;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.verdict.Reason;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Searches the orders of a band for the cheapest legal one. */
final class OrderSearch {
    private static final int DEEPEST_EXHAUSTIVE = 4;
    /** The estimate is rough, so a change must promise this much. */
    private static final double WORTH_CHANGING = 0.85;

    private static final double WORTH_PREFERRING = 0.98;
    private static final double CLOSE = 2;

    private final Band band;
    private final Place place;
    private final CostModel costs;
    private final OrderRules rules;
    private final Map<List<Integer>, Double> cycles = new HashMap<>();

    private OrderSearch(Band band, Dependences dependences, Place place, CostModel costs) {
        this.band = band;
        this.place = place.assuming(dependences.assumptions());
        this.costs = costs;
        this.rules = new OrderRules(band, dependences, place);
    }

    /** With {@code insist}, the best order other than the written one is taken, whatever it costs. */
    static BestOrder run(Schedule schedule, boolean insist) {
        Band shape = Band.of(schedule);
        Place place = schedule.place();
        if (shape.depth() == 1) {
            return BestOrder.asWritten(shape, Optional.empty());
        }
        return schedule.analyses()
                .orderings(schedule.loop(), place)
                .fold(
                        dependences -> new OrderSearch(
                                        OrderRules.withoutPinnedLoads(shape, dependences),
                                        dependences,
                                        place,
                                        schedule.analyses().costs())
                                .choose(insist, insist ? Double.MAX_VALUE : flattened(schedule)),
                        refusal -> BestOrder.asWritten(shape, Optional.of(refusal)));
    }

    /** Rows that a profile has found short gain more from being flattened than from any other order. */
    private static double flattened(Schedule band) {
        CostModel costs = band.analyses().costs();
        return costs.typical(band.place().nest())
                .map(sizes -> merged(band).cycles(sizes))
                .orElse(Double.MAX_VALUE);
    }

    private static Schedule merged(Schedule band) {
        int depth = Band.of(band).depth();
        return depth == 1
                ? band
                : Merge.apply(band, depth).granted().orElseGet(() -> band.mapInnerLoops(OrderSearch::merged));
    }

    private BestOrder choose(boolean insist, double flattened) {
        double toBeat = insist ? Double.MAX_VALUE : Math.min(flattened, cycles(band.writtenOrder())) * WORTH_CHANGING;
        Optional<List<Integer>> legal =
                cheapest(order -> rules.objection(order).isEmpty()).filter(order -> cycles(order) < toBeat);
        double reached = legal.map(order -> cycles(order) * WORTH_CHANGING).orElse(toBeat);
        Optional<Reason> hindrance =
                cheapest(order -> true).filter(order -> cycles(order) < reached).flatMap(rules::objection);
        if (legal.isEmpty()) {
            boolean stuck = band.depth() > 1
                    && neighbours(band.writtenOrder()).stream().allMatch(order -> Double.isInfinite(cycles(order)));
            return BestOrder.asWritten(
                    band, stuck ? Optional.of(OrderReasons.BOUNDS) : hindrance.or(this::deceptiveOrder));
        }
        return new BestOrder(band, legal.get(), hindrance);
    }

    /** Speaks up if a legal order looks better at first sight: its inner loop walks along more rows, or has no recurrence. */
    private Optional<Reason> deceptiveOrder() {
        int last = band.depth() - 1;
        List<List<Integer>> legal = neighbours(band.writtenOrder()).stream()
                .filter(order ->
                        Double.isFinite(cycles(order)) && rules.objection(order).isEmpty())
                .toList();
        if (legal.stream().map(order -> order.get(last)).anyMatch(inner -> inSequence(inner) > inSequence(last))) {
            return Optional.of(Contest.wouldLose("in another order"));
        }
        return legal.stream()
                .filter(order -> cycles(order) < cycles(band.writtenOrder()) * CLOSE
                        || (rules.isCarriedBy(last) && !rules.isCarriedBy(order.get(last))))
                .findFirst()
                .map(order -> OrderReasons.NO_GAIN);
    }

    private long inSequence(int level) {
        return Band.inSequence(band.leaf(), band.loops().get(level));
    }

    /** Tries every order of a shallow band; in a deep one, moves one loop at a time while that gains. */
    private Optional<List<Integer>> cheapest(Predicate<List<Integer>> allowed) {
        List<Integer> written = band.writtenOrder();
        List<Integer> best = written;
        List<Integer> start;
        do {
            start = best;
            for (List<Integer> order : band.depth() <= DEEPEST_EXHAUSTIVE ? permutations(written) : neighbours(start)) {
                if (!order.equals(written)
                        && allowed.test(order)
                        && (best.equals(written) || cycles(order) < cycles(best) * WORTH_PREFERRING)) {
                    best = order;
                }
            }
        } while (!best.equals(start));
        return Optional.of(best).filter(order -> !order.equals(written));
    }

    private double cycles(List<Integer> order) {
        return cycles.computeIfAbsent(
                order,
                unused -> band.in(order, place.facts())
                        .map(loop -> costs.cycles(List.of(loop), place))
                        .orElse(Double.POSITIVE_INFINITY));
    }

    private static List<List<Integer>> permutations(List<Integer> items) {
        if (items.size() <= 1) {
            return List.of(items);
        }
        return items.stream()
                .flatMap(first -> permutations(items.stream()
                                .filter(item -> !item.equals(first))
                                .toList())
                        .stream()
                        .map(rest ->
                                Stream.concat(Stream.of(first), rest.stream()).toList()))
                .toList();
    }

    private static List<List<Integer>> neighbours(List<Integer> order) {
        List<List<Integer>> all = new ArrayList<>();
        for (int from = order.size() - 1; from >= 0; from--) {
            for (int to = order.size() - 1; to >= 0; to--) {
                List<Integer> moved = new ArrayList<>(order);
                moved.add(to, moved.remove(from));
                if (from != to) {
                    all.add(moved);
                }
            }
        }
        return all;
    }
}
