package dev.loopwright.transform;

import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.ir.PublicApi;
import java.util.List;
import java.util.Optional;

/**
 * The outcome of pricing the orders of a band. Passes that reorder and passes that only prepare for it ask the same
 * question, so it is answered here, and remembered.
 *
 * @param order as {@link Permute} takes it; the written one if no other is both legal and cheaper
 * @param hindrance what forbids an order that would be cheaper still
 */
@PublicApi
public record BestOrder(Band band, List<Integer> order, Optional<Reason> hindrance) {
    /** For the band at the schedule's loop. With {@code insist}, the best that is a change, whatever it costs. */
    public static BestOrder of(Schedule schedule, boolean insist) {
        Place place = schedule.place();
        return schedule.site()
                .orders()
                .computeIfAbsent(
                        List.of(schedule.loop(), place.facts(), place.liveAfter(), insist),
                        unused -> OrderSearch.run(schedule, insist));
    }

    /** The statements with every band in its best order. */
    public static Schedule everywhere(Schedule schedule) {
        return schedule.mapLoops(BestOrder::fromHereDown);
    }

    private static Schedule fromHereDown(Schedule schedule) {
        Schedule ordered =
                schedule.loop().invitesRestructuring() ? of(schedule, false).applyTo(schedule) : schedule;
        return ordered.mapInnerLoops(BestOrder::fromHereDown);
    }

    public boolean isChange() {
        return !order.equals(band.writtenOrder());
    }

    public Schedule applyTo(Schedule schedule) {
        return isChange() ? Permute.apply(schedule, order).granted().orElseThrow() : schedule;
    }

    static BestOrder asWritten(Band band, Optional<Reason> hindrance) {
        return new BestOrder(band, band.writtenOrder(), hindrance);
    }
}
