package dev.loopwright.analysis.dependence;

import dev.loopwright.analysis.solve.Constraints;
import dev.loopwright.ir.symbolic.Condition;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Finds the orders of iterations in which two executions of accesses can touch the same bytes. */
final class DirectionSearch {
    private static final int FARTHEST = 1024;

    /** @param reversed whether the second access is the source */
    record Order(boolean reversed, List<Directions> directions, int leastDistance) {
        int level() {
            return directions.contains(Directions.LESS) ? directions.indexOf(Directions.LESS) : directions.size();
        }
    }

    /** A symbol for each distance, so that the counters can be eliminated once for all questions. */
    private final List<Polynomial> distances = new ArrayList<>();

    private final List<Condition.Sign> definitions = new ArrayList<>();
    private final List<List<Condition.Sign>> shared;

    /**
     * @param distances for each common loop, the second execution's counter minus the first's
     * @param shared for each common loop, what else is equal once both are in one iteration of it
     */
    DirectionSearch(List<Polynomial> distances, List<List<Condition.Sign>> shared) {
        for (Polynomial distance : distances) {
            Polynomial symbol = Polynomial.of(new Symbol.Counter("distance"));
            this.distances.add(symbol);
            definitions.add(Condition.equal(symbol, distance));
        }
        this.shared = shared;
    }

    /** Every order, for accesses about which nothing is known. */
    static List<Order> anyOrder(int loops) {
        List<Order> orders = new ArrayList<>();
        for (int level = 0; level < loops; level++) {
            List<Directions> directions = new ArrayList<>(Collections.nCopies(level, Directions.EQUAL));
            directions.add(Directions.LESS);
            directions.addAll(Collections.nCopies(loops - level - 1, Directions.ANY));
            orders.add(new Order(false, directions, 1));
            orders.add(new Order(true, directions, 1));
        }
        orders.add(new Order(false, Collections.nCopies(loops, Directions.EQUAL), 0));
        return orders;
    }

    List<Order> orders(List<Condition.Sign> meeting) {
        List<Order> orders = new ArrayList<>();
        List<Polynomial> subjects = new ArrayList<>(distances);
        shared.forEach(equalities -> equalities.forEach(equality -> subjects.add(equality.value())));
        Constraints system = Constraints.of(meeting).and(definitions).projectedOn(subjects);
        for (int level = 0; system.maySatisfy(); level++) {
            if (level == distances.size()) {
                orders.add(new Order(false, Collections.nCopies(level, Directions.EQUAL), 0));
                break;
            }
            carried(system, level, false).ifPresent(orders::add);
            carried(system, level, true).ifPresent(orders::add);
            system = system.and(List.of(Condition.equal(distances.get(level), Polynomial.ZERO)))
                    .and(shared.get(level));
        }
        return orders;
    }

    private Optional<Order> carried(Constraints system, int level, boolean reversed) {
        Polynomial distance = distance(level, reversed);
        Constraints carried = system.and(List.of(Condition.less(Polynomial.ZERO, distance)));
        if (!carried.maySatisfy()) {
            return Optional.empty();
        }
        List<Directions> directions = new ArrayList<>(Collections.nCopies(level, Directions.EQUAL));
        directions.add(Directions.LESS);
        for (int inner = level + 1; inner < distances.size(); inner++) {
            Polynomial step = distance(inner, reversed);
            directions.add(new Directions(
                    allows(carried, Condition.less(Polynomial.ZERO, step)),
                    allows(carried, Condition.equal(step, Polynomial.ZERO)),
                    allows(carried, Condition.less(step, Polynomial.ZERO))));
        }
        return Optional.of(new Order(reversed, directions, least(carried, distance)));
    }

    private static int least(Constraints system, Polynomial distance) {
        int least = 1;
        int most = allows(system, Condition.atLeast(Polynomial.ONE, distance)) ? 1 : FARTHEST;
        if (most > 1 && !allows(system, Condition.atLeast(Polynomial.of(FARTHEST), distance))) {
            return FARTHEST;
        }
        while (least < most) {
            int middle = (least + most) / 2;
            if (allows(system, Condition.atLeast(Polynomial.of(middle), distance))) {
                most = middle;
            } else {
                least = middle + 1;
            }
        }
        return least;
    }

    private Polynomial distance(int level, boolean reversed) {
        return reversed ? distances.get(level).negated() : distances.get(level);
    }

    private static boolean allows(Constraints system, Condition.Sign condition) {
        return system.and(List.of(condition)).maySatisfy();
    }
}
