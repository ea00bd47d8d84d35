package dev.loopwright.analysis.order;

import dev.loopwright.analysis.verdict.Reason;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Node;
import java.util.List;
import java.util.Optional;

/**
 * The outcome of the search for a band's order.
 *
 * @param order indices into the band's loops, outermost first; the written order if no other is both legal and better
 * @param loop the band in that order
 * @param assumptions what a changed order relies on
 * @param hindrance what forbids an order that would be better still
 */
public record BestOrder(
        Band band, List<Integer> order, Node.Loop loop, List<Assumption> assumptions, Optional<Reason> hindrance) {
    public boolean isChange() {
        return !order.equals(band.writtenOrder());
    }

    static BestOrder asWritten(Band band, Optional<Reason> hindrance) {
        return new BestOrder(band, band.writtenOrder(), band.loops().get(0), List.of(), hindrance);
    }
}
