package dev.loopwright.analysis.lift;

import dev.loopwright.analysis.dependence.Aliasing;
import dev.loopwright.analysis.dependence.Footprints;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.List;
import java.util.Map;

/** Makes sure that the nest overwrites none of the loads that were moved before it. */
record KeptLoads(Region region, Statements statements, Obligations obligations, Aliasing aliasing) {
    /** Pins each load for which that can be neither proved nor tested, and starts over if there is one. */
    void check(List<Invariants.HoistedLoad> loads, List<Node> body, Facts facts) {
        if (loads.isEmpty()) {
            return;
        }
        List<Node.Store> stores = Trees.all(body, Node.Store.class);
        Map<Symbol, Nest.Footprint> written = Footprints.of(
                Trees.rewrite(body, node -> node instanceof Node.Load ? List.of() : List.of(node)), facts);
        boolean revised = false;
        for (Invariants.HoistedLoad hoisted : loads) {
            if (!isKept(hoisted, stores, written, facts)) {
                revised |= region.decisions.pinned.addAll(hoisted.originals());
            }
        }
        if (revised) {
            throw new Decisions.Revised();
        }
    }

    private boolean isKept(
            Invariants.HoistedLoad hoisted, List<Node.Store> stores, Map<Symbol, Nest.Footprint> written, Facts facts) {
        Local value = hoisted.load().value();
        Access access = statements.access(hoisted.load().operand(0), value.type(), 1, facts);
        Nest.Footprint read =
                new Nest.Footprint(access.offset(), access.offset().plus(access.size()), List.of());
        List<Node.Load> originals = hoisted.originals().stream()
                .map(original ->
                        new Node.Load(new Scalar(value.name(), value.type()), access, statements.origin(original)))
                .toList();
        List<Symbol> threats = stores.stream()
                .filter(store -> store.access().base().equals(access.base())
                        ? !isApartByType(store, originals)
                        : originals.stream().anyMatch(load -> aliasing.mayOverlap(store, load)))
                .map(store -> store.access().base())
                .distinct()
                .toList();
        for (Symbol base : threats) {
            Nest.Footprint footprint = written.get(base);
            if (footprint == null) {
                return false;
            }
            if (!base.equals(access.base())) {
                obligations.add(Footprints.apart(Assumption.Kind.BOUND_KEPT, base, footprint, access.base(), read));
            } else if (facts.provesAtLeast(footprint.first(), read.end())
                    || facts.provesAtLeast(read.first(), footprint.end())) {
                obligations.add(footprint.needs());
            } else {
                return false;
            }
        }
        return true;
    }

    private boolean isApartByType(Node.Store store, List<Node.Load> loads) {
        return loads.stream().allMatch(load -> aliasing.differInType(store, load));
    }
}
