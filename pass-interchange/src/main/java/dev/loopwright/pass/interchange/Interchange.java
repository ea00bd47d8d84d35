package dev.loopwright.pass.interchange;

import dev.loopwright.analysis.cost.Sizes;
import dev.loopwright.analysis.flow.Place;
import dev.loopwright.analysis.order.BestOrder;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Polynomial;
import dev.loopwright.pass.PassContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One run of the pass over a nest. */
final class Interchange {
    /** A condition becomes a mask, and a load waits long for a masked store. Such a loop needs more trips to gain. */
    private static final int TRIPS_TO_ONE_UNDER_A_MASK = 3;

    private final PassContext context;
    private final Remarks remarks;
    private final List<Assumption> assumptions = new ArrayList<>();
    private final List<Optional<Polynomial>> innerTrips = new ArrayList<>();

    private Interchange(PassContext context) {
        this.context = context;
        this.remarks = new Remarks(context);
    }

    static Nest run(Nest nest, PassContext context) {
        Interchange run = new Interchange(context);
        List<Node> body = Place.top(nest).mapLoops(nest.body(), run::outermost);
        run.remarks.conclude(nest);
        return nest.withBody(body).assuming(run.assumptions);
    }

    private List<Node> outermost(Node.Loop loop, Place place) {
        innerTrips.clear();
        List<Node> reordered = reorder(loop, place);
        return context.ignoreCost() ? reordered : Sizes.guard(loop, reordered, innerTrips, place);
    }

    private List<Node> reorder(Node.Loop loop, Place place) {
        if (!loop.hints().invitesRestructuring()) {
            remarks.leftAlone(loop);
            return List.of(place.mapInnerLoops(loop, this::reorder));
        }
        BestOrder best = context.analyses().bestOrder(loop, place, context.ignoreCost());
        remarks.on(best, place);
        if (!best.isChange()) {
            return List.of(place.mapInnerLoops(loop, this::reorder));
        }
        assumptions.addAll(best.assumptions());
        return below(
                best.loop(), place.assuming(best.assumptions()), best.band().depth());
    }

    /** Passes the loops of a band that has its order, and goes on with the bands inside. */
    private List<Node> below(Node.Loop loop, Place place, int depth) {
        if (depth > 1) {
            return List.of(place.mapInnerLoops(loop, (inner, within) -> below(inner, within, depth - 1)));
        }
        boolean storesUnderCondition = Trees.all(loop.body(), Node.If.class).stream()
                .anyMatch(
                        branch -> !Trees.all(List.of(branch), Node.Store.class).isEmpty());
        int share = storesUnderCondition ? TRIPS_TO_ONE_UNDER_A_MASK : 1;
        innerTrips.add(Sizes.mostTrips(loop, place).map(trips -> trips.floorDiv(share)));
        return List.of(place.mapInnerLoops(loop, this::reorder));
    }
}
