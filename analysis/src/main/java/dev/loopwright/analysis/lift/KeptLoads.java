package dev.loopwright.analysis.lift;

import dev.loopwright.analysis.dependence.Aliasing;
import dev.loopwright.analysis.dependence.Footprints;
import dev.loopwright.analysis.solve.Facts;
import dev.loopwright.ir.Instruction;
import dev.loopwright.ir.Local;
import dev.loopwright.ir.nest.Access;
import dev.loopwright.ir.nest.Assumption;
import dev.loopwright.ir.nest.Nest;
import dev.loopwright.ir.nest.Node;
import dev.loopwright.ir.nest.Trees;
import dev.loopwright.ir.symbolic.Scalar;
import dev.loopwright.ir.symbolic.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Makes sure that the nest overwrites none of the loads that were moved before it. */
final class KeptLoads {
    private final Region region;
    private final Statements statements;
    private final Obligations obligations;
    private final Aliasing aliasing;
    private final List<Invariants.HoistedLoad> hoisted;
    private final List<Node.Load> all = new ArrayList<>();
    private final List<Instruction> tested = new ArrayList<>();

    KeptLoads(
            Region region,
            Statements statements,
            Obligations obligations,
            Aliasing aliasing,
            List<Invariants.HoistedLoad> hoisted) {
        this.hoisted = hoisted;
        this.region = region;
        this.statements = statements;
        this.obligations = obligations;
        this.aliasing = aliasing;
    }

    /** The loads as the nest had them. */
    List<Node.Load> all() {
        return all;
    }

    /** Those that only a run-time test shows to be invariant, so that LLVM leaves them in their loops. */
    List<Instruction> tested() {
        return tested;
    }

    /** Returns the body. Pins each load for which that can be neither proved nor tested, and starts over if there is one. */
    List<Node> checkedIn(List<Node> body) {
        boolean revised = false;
        for (Invariants.HoistedLoad each : hoisted) {
            List<Node.Load> originals = originalsOf(each);
            Access access = originals.get(0).access();
            all.addAll(originals);
            tested.addAll(threats(originals, body).isEmpty() ? List.of() : each.originals());
            if (!areKept(
                    originals,
                    new Nest.Footprint(access.offset(), access.offset().plus(access.size()), List.of()),
                    body)) {
                revised |= region.decisions.pinned.addAll(each.originals());
            }
        }
        if (revised) {
            throw new Decisions.Revised();
        }
        return body;
    }

    /** The loads, by the parameters that stand for their values. */
    Map<Symbol, Node.Load> byParameter() {
        return hoisted.stream()
                .collect(Collectors.toMap(
                        each -> new Symbol.Parameter(each.load().value(), false),
                        each -> originalsOf(each).get(0)));
    }

    private List<Node.Load> originalsOf(Invariants.HoistedLoad each) {
        Local value = each.load().value();
        Access access = statements.access(each.load().operand(0), value.type(), 1, obligations.facts());
        return each.originals().stream()
                .map(original -> new Node.Load(Scalar.like(value), access, statements.origin(original)))
                .toList();
    }

    private List<Symbol> threats(List<Node.Load> loads, List<Node> body) {
        return Trees.all(body, Node.Store.class).stream()
                .filter(store ->
                        store.access().base().equals(loads.get(0).access().base())
                                ? !isApartByType(store, loads)
                                : loads.stream().anyMatch(load -> aliasing.mayOverlap(store, load)))
                .map(store -> store.access().base())
                .distinct()
                .toList();
    }

    /** Proves or assumes that no store changes what some loads from one base read. */
    boolean areKept(List<Node.Load> loads, Nest.Footprint read, List<Node> body) {
        Facts facts = obligations.facts();
        Symbol source = loads.get(0).access().base();
        for (Symbol base : threats(loads, body)) {
            Nest.Footprint footprint = Footprints.of(
                            Trees.rewrite(
                                    body,
                                    node -> node instanceof Node.Memory memory
                                                    && !(node instanceof Node.Store
                                                            && memory.access()
                                                                    .base()
                                                                    .equals(base))
                                            ? List.of()
                                            : List.of(node)),
                            facts)
                    .get(base);
            if (footprint == null) {
                return false;
            }
            if (!base.equals(source)) {
                obligations.add(Footprints.apart(Assumption.Kind.BOUND_KEPT, base, footprint, source, read));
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
